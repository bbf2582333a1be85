"""A race's table and result, and its entry in /games."""

from collections.abc import Iterable, Sequence

from bot.chat.parts import Button, Picture, Row, Screen, Section, Text, control, lines, say, screen
from bot.features.races import model
from bot.features.races.model import Race, Racer
from bot.play.model.attempts import is_solitaire, margin_words, own_moves
from bot.play.model.table import Table
from bot.play.screens.standings import standings
from bot.play.screens.turns import described, turns
from bot.text import and_others, escaped, labelled, listed, short_name, when
from render import standings as drawn
from render.language import lazy, lowered, tr
from render.text import signed

_NAMED = 3  # of those who tied


def join_button(race: Race, label: str = "") -> Button:
    return Button(label or tr("Join"), control("racejoin", race.id), "success")


def play_button(race: Race, label: str = "") -> Button:
    return Button(label or tr("Play"), control("race", race.id), "primary")


def decline_button(race: Race) -> Button:
    return Button(tr("Decline"), control("racedecline", race.id))


def _names(race: Race, users: Iterable[int]) -> list[str]:
    return [escaped(short_name(race.names[user])) for user in users]


def _progress(race: Race, with_finished: bool = True) -> list[str]:
    groups = {
        lazy("✅ Finished: {names}"): [
            each.user for each in race.racers if each.has_finished and with_finished
        ],
        lazy("⏳ Playing: {names}"): [each.user for each in race.racers if each.is_playing],
        lazy("🏳️ Gave up: {names}"): [
            each.user for each in race.racers if not (each.is_playing or each.has_finished)
        ],
        lazy("✉️ Invited: {names}"): list(race.invited),
    }
    return [what(names=", ".join(_names(race, users))) for what, users in groups.items() if users]


def _ends(race: Race) -> str:
    if len(race.racers) == 1 and not race.invite_only:
        return tr("Open to anyone. It ends {when} at the latest.", when=when(race.ends_at))
    return tr("It ends when all have finished, or {when}.", when=when(race.ends_at))


def table_screen(race: Race) -> Screen:
    """While it runs. It has no score, since its readers can still play."""
    aim = tr("The same cards for all, played in private against the computer. The best score wins.")
    if is_solitaire(race.game):
        aim = tr("The same cards for all, played in private as a solitaire. The best score wins.")
    buttons = [join_button(race)] if race.has_room or race.invited else []
    buttons += [play_button(race), *([decline_button(race)] if race.invited else [])]
    return screen(
        lines("### " + tr("{game} race", game=race.rules.short_title), aim),
        lines(*_progress(race), tr("-# About ten minutes, and unrated.") + f" {_ends(race)}"),
        Row([*buttons, Button(tr("Rules"), control("rules", race.game))]),
    )


def opening_notice(race: Race) -> str:
    said = tr("One attempt, ending {when}.", when=when(race.ends_at))
    return (
        said
        if is_solitaire(race.game)
        else said + " " + tr("Your score is your lead over the best computer.")
    )


def _entry(race: Race, racer: Racer) -> drawn.Entry:
    figures = ["–", "–"]
    if racer.margin is not None:
        score = margin_words(race.game, racer.margin)
        score = tr("{score} (lost)", score=score) if is_solitaire(race.game) and not racer.won else score
        figures = ["–" if race.par is None else signed(racer.margin - race.par), score]
    has_medal = race.is_over and race.is_contest and racer.has_finished
    return drawn.Entry(
        race.place(racer), racer.name, racer.username, figures, has_medal, not racer.has_finished
    )


def _picture(race: Race) -> Picture:
    out = [each for each in race.racers if race.is_over and not each.has_finished]
    entries = [_entry(race, each) for each in (*race.ranking, *out)]
    return standings([tr("Vs hard"), tr("Score")], [drawn.Section("", entries)])


def _par(race: Race) -> str:
    return (
        ""
        if race.par is None
        else tr("The hard computer made {score}.", score=margin_words(race.game, race.par))
    )


def so_far_screen(race: Race) -> Screen:
    """Only for someone whose own attempt is over."""
    said = lines(_par(race), *_progress(race, with_finished=False), f"-# {_ends(race)}")
    return screen(
        Text(tr("### {game} race · so far", game=race.rules.short_title)),
        _picture(race) if race.ranking else None,
        said,
    )


def _verdict(race: Race) -> str:
    names = [f"**{name}**" for name in _names(race, (each.user for each in race.winners))]
    if not names:
        return tr("Nobody else joined.")
    some = and_others(names, _NAMED - (len(names) > _NAMED))
    return tr("🏆 {name} wins!", name=names[0]) if len(names) == 1 else tr("🏆 {names} tie!", names=some)


def _parting(race: Race, leaders: Sequence[Table]) -> list[str]:
    if len(leaders) < 2 or any(each.is_broken for each in leaders):
        return []
    names = [f"**{name}**" for name in _names(race, (each.user for each in race.ranking[:2]))]
    if (count := model.parting(*leaders)) is None:
        return [tr("{names} made the same moves throughout.", names=listed(names))]
    at = own_moves(leaders[0])[count]  # the same in both, since the computers answer alike
    moves = (
        labelled(name, described(table, own_moves(table)[count]))
        for name, table in zip(names, leaders, strict=True)
    )
    turn = lowered(turns(leaders[0])[at].words)
    return [tr("The first two parted at {turn}.", turn=turn), *moves]


def result_screen(race: Race, leaders: Sequence[Table]) -> Screen:
    title, buttons = (
        "### " + tr("{game} race", game=race.rules.short_title),
        [Button(tr("Rematch"), control("raceagain", race.id), "primary")],
    )
    if not race.ranking:
        return say(f"{title}\n" + tr("It is over, and nobody finished."), *buttons)
    if len(leaders) > 1:
        buttons.append(Button(tr("Beside the winner"), control("alongside", race.id)))
    else:
        buttons.append(Button(tr("Replay"), control("replay", leaders[0].id, 0, "first")))
    said = lines(f"{_verdict(race)} {_par(race)}".strip(), *_parting(race, leaders))
    return screen(
        Text(tr("### {game} race · result", game=race.rules.short_title)), _picture(race), said, Row(buttons)
    )


def games_entry(race: Race, user: int, server: str) -> Section:
    others = _names(race, (each.user for each in race.racers))
    names = and_others(others, _NAMED if len(others) <= _NAMED else 1)
    where = " " + tr("in {server}", server=escaped(server)) if server else ""
    state = tr("**you're invited**") if user in race.invited else tr("open to join")
    words = (
        tr("**{game} race** with {names}", game=race.rules.short_title, names=names)
        + f"{where}\n"
        + tr("{state}, ends {when}", state=state, when=when(race.ends_at))
    )
    return Section(
        words, join_button(race)._replace(style="success" if user in race.invited else "secondary")
    )
