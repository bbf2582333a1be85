"""A race's table and result, and its entry in /games."""

from collections.abc import Iterable, Sequence

from bot.chat.parts import Button, Picture, Row, Screen, Section, Text, control, lines, say, screen
from bot.features.races import model
from bot.features.races.model import Race, Racer
from bot.play.model.attempts import is_solitaire, margin_words, own_moves
from bot.play.model.table import Table
from bot.play.screens.standings import standings
from bot.play.screens.turns import described, turns
from bot.text import escaped, listed, short_name, when
from render import standings as drawn
from render.text import counted, signed

_NAMED = 3  # of those who tied


def join_button(race: Race, label: str = "Join") -> Button:
    return Button(label, control("racejoin", race.id), "success")


def play_button(race: Race, label: str = "Play") -> Button:
    return Button(label, control("race", race.id), "primary")


def decline_button(race: Race) -> Button:
    return Button("Decline", control("racedecline", race.id))


def _names(race: Race, users: Iterable[int]) -> list[str]:
    return [escaped(short_name(race.names[user])) for user in users]


def _progress(race: Race, with_finished: bool = True) -> list[str]:
    groups = {
        "✅ Finished": [each.user for each in race.racers if each.has_finished and with_finished],
        "⏳ Playing": [each.user for each in race.racers if each.is_playing],
        "🏳️ Gave up": [each.user for each in race.racers if not (each.is_playing or each.has_finished)],
        "✉️ Invited": list(race.invited),
    }
    return [f"{what}: {', '.join(_names(race, users))}" for what, users in groups.items() if users]


def _ends(race: Race) -> str:
    if len(race.racers) == 1 and not race.invite_only:
        return f"Open to anyone. It ends {when(race.ends_at)} at the latest."
    return f"It ends when all have finished, or {when(race.ends_at)}."


def table_screen(race: Race) -> Screen:
    """While it runs. It has no score, since its readers can still play."""
    how = "as a solitaire" if is_solitaire(race.game) else "against the computer"
    aim = f"The same cards for all, played in private {how}. The best score wins."
    buttons = [join_button(race)] if race.has_room or race.invited else []
    buttons += [play_button(race), *([decline_button(race)] if race.invited else [])]
    return screen(
        lines(f"### {race.rules.short_title} race", aim),
        lines(*_progress(race), f"-# About ten minutes, and unrated. {_ends(race)}"),
        Row([*buttons, Button("Rules", control("rules", race.game))]),
    )


def opening_notice(race: Race) -> str:
    aim = "" if is_solitaire(race.game) else " Your score is your lead over the best computer."
    return f"One attempt, ending {when(race.ends_at)}.{aim}"


def _entry(race: Race, racer: Racer) -> drawn.Entry:
    figures = ["–", "–"]
    if racer.margin is not None:
        score = margin_words(race.game, racer.margin)
        score += " (lost)" if is_solitaire(race.game) and not racer.won else ""
        figures = ["–" if race.par is None else signed(racer.margin - race.par), score]
    has_medal = race.is_over and race.is_contest and racer.has_finished
    return drawn.Entry(
        race.place(racer), racer.name, racer.username, figures, has_medal, not racer.has_finished
    )


def _picture(race: Race) -> Picture:
    out = [each for each in race.racers if race.is_over and not each.has_finished]
    entries = [_entry(race, each) for each in (*race.ranking, *out)]
    return standings(["Vs hard", "Score"], [drawn.Section("", entries)])


def _par(race: Race) -> str:
    return "" if race.par is None else f"The hard computer made {margin_words(race.game, race.par)}."


def so_far_screen(race: Race) -> Screen:
    """Only for someone whose own attempt is over."""
    said = lines(_par(race), *_progress(race, with_finished=False), f"-# {_ends(race)}")
    return screen(
        Text(f"### {race.rules.short_title} race · so far"), _picture(race) if race.ranking else None, said
    )


def _verdict(race: Race) -> str:
    names = [f"**{name}**" for name in _names(race, (each.user for each in race.winners))]
    if len(names) > _NAMED:
        names[_NAMED - 1 :] = [counted(len(names) - _NAMED + 1, "other")]
    if not names:
        return "Nobody else joined."
    return f"🏆 {names[0]} wins!" if len(names) == 1 else f"🏆 {listed(names)} tie!"


def _parting(race: Race, leaders: Sequence[Table]) -> list[str]:
    if len(leaders) < 2 or any(each.is_broken for each in leaders):
        return []
    names = [f"**{name}**" for name in _names(race, (each.user for each in race.ranking[:2]))]
    if (count := model.parting(*leaders)) is None:
        return [f"{listed(names)} made the same moves throughout."]
    at = own_moves(leaders[0])[count]  # the same in both, since the computers answer alike
    moves = (
        f"{name}: {described(table, own_moves(table)[count])}"
        for name, table in zip(names, leaders, strict=True)
    )
    return [f"The first two parted at {turns(leaders[0])[at].words.lower()}.", *moves]


def result_screen(race: Race, leaders: Sequence[Table]) -> Screen:
    title, buttons = (
        f"### {race.rules.short_title} race",
        [Button("Rematch", control("raceagain", race.id), "primary")],
    )
    if not race.ranking:
        return say(f"{title}\nIt is over, and nobody finished.", *buttons)
    if len(leaders) > 1:
        buttons.append(Button("Beside the winner", control("alongside", race.id)))
    else:
        buttons.append(Button("Replay", control("replay", leaders[0].id, 0, "first")))
    said = lines(f"{_verdict(race)} {_par(race)}".strip(), *_parting(race, leaders))
    return screen(Text(f"{title} · result"), _picture(race), said, Row(buttons))


def games_entry(race: Race, user: int, server: str) -> Section:
    others = _names(race, (each.user for each in race.racers))
    who = listed(others if len(others) <= _NAMED else [others[0], counted(len(others) - 1, "other")])
    where = f" in {escaped(server)}" if server else ""
    state = "**you're invited**" if user in race.invited else "open to join"
    words = f"**{race.rules.short_title} race** with {who}{where}\n{state}, ends {when(race.ends_at)}"
    return Section(
        words, join_button(race)._replace(style="success" if user in race.invited else "secondary")
    )
