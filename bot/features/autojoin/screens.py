"""A standing challenge's own screen, and its entry in /games."""

from collections.abc import Sequence

from bot.chat.parts import Button, Row, Screen, Section, control, lines, say, screen
from bot.features.autojoin.model import IDLE, MOST, Autojoin, Pause
from bot.play.model.pace import Pace
from bot.play.screens.reasons import MOVE_TIMES
from bot.text import escaped, listed
from bot.times import DAY
from render.text import counted
from rules.game import AnyGame
from rules.registry import GAMES

WHY = {
    Pause.HOLIDAY: "until your holiday is over",
    Pause.SEAT_LOST: "as you missed your moves in a game",
    Pause.IDLE: f"as I haven't heard from you for {IDLE // DAY} days",
    Pause.LEFT: "as you left the server",
    Pause.NO_CHANNEL: "as one of us can no longer use its channel",
}


def _wish(each: Autojoin) -> str:
    return f"{counted(each.games, 'game')} of {GAMES[each.game].short_title}"


def autojoin_screen(game: AnyGame, guild: int, own: Autojoin | None, others: int, pace: Pace) -> Screen:
    """`others` is how many more people in the server have asked for this game."""
    state = "It is off. Choose how many games to be kept in."
    if own and own.paused_for:
        state = f"Your {_wish(own)}: paused, {WHY[own.paused_for]}."
    elif own:
        state = f"I'll keep you in **{_wish(own)}**, in <#{own.channel}>."
    company = (
        f"{counted(others, 'other')} here {'has' if others == 1 else 'have'} it on."
        if others
        else "Nobody else here has it on yet."
    )
    how = f"-# When two people have room, I start a rated game within the hour, with {MOVE_TIMES[pace]}."
    choices = [(counted(count, "game"), count) for count in range(1, MOST + 1)]
    choices = [each for each in choices if not own or own.paused_for or each[1] != own.games]
    buttons = [Button(label, control("autojoin", guild, game.name, count)) for label, count in choices]
    if own:
        buttons.append(Button("Turn off", control("autojoin", guild, game.name, 0), "danger"))
    return screen(lines(f"### {game.short_title} autojoin", state, company, how), Row(buttons))


def resumed(own: Sequence[Autojoin]) -> Screen:
    when = " once your holiday is over" if any(each.paused_for for each in own) else ""
    return say(f"I'll keep you in {listed(map(_wish, own))}{when}. `/games` turns that off.")


def games_entry(each: Autojoin, server: str) -> Section:
    where = escaped(server) if server else f"<#{each.channel}>"
    state = (
        f"paused, {WHY[each.paused_for]}"
        if each.paused_for
        else f"keeping you in {counted(each.games, 'game')}"
    )
    button = Button("Turn off", control("autojoin", each.guild, each.game, 0))
    if each.paused_for:
        button = Button("Change", control("autojoin", each.guild, each.game))
    return Section(f"**{GAMES[each.game].short_title} autojoin** in {where}\n{state}", button)
