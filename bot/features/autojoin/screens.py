"""A standing challenge's own screen, and its entry in /games."""

from collections.abc import Sequence

from bot.chat.parts import Button, Row, Screen, Section, control, lines, say, screen
from bot.features.autojoin.model import IDLE, MOST, Autojoin, Pause
from bot.play.model.pace import Pace
from bot.play.screens.reasons import MOVE_TIMES
from bot.text import escaped, listed
from bot.times import DAY
from render.language import lazy, tr, trn
from rules.game import AnyGame
from rules.registry import GAMES

WHY = {
    Pause.HOLIDAY: lazy("until your holiday is over"),
    Pause.SEAT_LOST: lazy("as you missed your moves in a game"),
    Pause.IDLE: lazy("as I haven't heard from you for {days} days", days=IDLE // DAY),
    Pause.LEFT: lazy("as you left the server"),
    Pause.NO_CHANNEL: lazy("as one of us can no longer use its channel"),
}


def _wish(each: Autojoin) -> str:
    return trn(
        "{count} game of {game}", "{count} games of {game}", each.games, game=GAMES[each.game].short_title
    )


def autojoin_screen(game: AnyGame, guild: int, own: Autojoin | None, others: int, pace: Pace) -> Screen:
    """`others` is how many more people in the server have asked for this game."""
    state = tr("It is off. Choose how many games to be kept in.")
    if own and own.paused_for:
        state = trn(
            "Your {count} game of {game}: paused, {why}.",
            "Your {count} games of {game}: paused, {why}.",
            own.games,
            game=game.short_title,
            why=WHY[own.paused_for],
        )
    elif own:
        games, channel = _wish(own), f"<#{own.channel}>"
        state = tr("I'll keep you in **{games}**, in {channel}.", games=games, channel=channel)
    company = (
        trn("{count} other here has it on.", "{count} others here have it on.", others)
        if others
        else tr("Nobody else here has it on yet.")
    )
    how = tr(
        "-# When two people have room, I start a rated game within the hour, with {move_time}.",
        move_time=MOVE_TIMES[pace],
    )
    choices = [(trn("{count} game", "{count} games", count), count) for count in range(1, MOST + 1)]
    choices = [each for each in choices if not own or own.paused_for or each[1] != own.games]
    buttons = [Button(label, control("autojoin", guild, game.name, count)) for label, count in choices]
    if own:
        buttons.append(Button(tr("Turn off"), control("autojoin", guild, game.name, 0), "danger"))
    return screen(lines(tr("### {game} autojoin", game=game.short_title), state, company, how), Row(buttons))


def resumed(own: Sequence[Autojoin]) -> Screen:
    games = listed(map(_wish, own))
    if any(each.paused_for for each in own):
        return say(
            tr("I'll keep you in {games} once your holiday is over. `/games` turns that off.", games=games)
        )
    return say(tr("I'll keep you in {games}. `/games` turns that off.", games=games))


def games_entry(each: Autojoin, server: str) -> Section:
    where = escaped(server) if server else f"<#{each.channel}>"
    state = (
        tr("paused, {why}", why=WHY[each.paused_for])
        if each.paused_for
        else trn("keeping you in {count} game", "keeping you in {count} games", each.games)
    )
    button = Button(tr("Turn off"), control("autojoin", each.guild, each.game, 0))
    if each.paused_for:
        button = Button(tr("Change"), control("autojoin", each.guild, each.game))
    return Section(
        tr("**{game} autojoin** in {where}", game=GAMES[each.game].short_title, where=where) + f"\n{state}",
        button,
    )
