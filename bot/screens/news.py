"""What the table and the panel both say about a game."""

from collections.abc import Sequence
from typing import Any

from bot.games.presenter import AnyScene, Narrator, Path, Picture, Scene
from bot.games.registry import presenter_for
from bot.screens.parts import Part, Text, lines
from bot.screens.reasons import why_unrated
from bot.tables import clocks
from bot.tables.model import MadeBy, Moment, Result, Table
from bot.text import listed, ordinal, when
from render.text import counted, signed
from render.widgets import Look


def scene_of(table: Table, seat: int | None) -> AnyScene:
    return Scene(table.position.view(seat), Look(table.names, table.hints))


def narrator(table: Table) -> Narrator[Any]:
    return presenter_for(table.rules).narrator


def title(table: Table, scene: AnyScene) -> str:
    stage = narrator(table).heading(scene) if table.is_open else "Game over"
    if table.day:
        return f"### {table.rules.title} · daily deal {table.day} · {stage}"
    return f"### {table.rules.title} · {stage}"


def picture(table: Table, scene: AnyScene, path: Path = ()) -> Picture:
    return presenter_for(table.rules).picture(scene, path)


def layout(table: Table, scene: AnyScene) -> Text:
    """What the picture shows, in small print."""
    return Text("\n".join(f"-# {line}" for line in narrator(table).layout(scene)), spare=True)


def interlude(table: Table, scene: AnyScene) -> list[Part]:
    shown = presenter_for(table.rules).pictures.interlude(scene) if table.is_open else None
    return [Text(shown.text), shown.picture] if shown else []


def last_move(table: Table, seat: int) -> int:
    """Where in the log the latest move that a seat's player made is; 0 if there is none."""
    numbers = reversed(range(len(table.log)))
    return next((at for at in numbers if table.log[at].seat == seat and table.log[at].by is MadeBy.PLAYER), 0)


def table_start(table: Table) -> int:
    """The table tells what those who must move have missed."""
    latest = {entry.seat: at for at, entry in enumerate(table.log)}
    people = [seat for seat in table.waiting if table.seats[seat].person] or table.waiting
    return min((latest.get(seat, 0) for seat in people), default=max(len(table.log) - len(table.seats), 0))


def news(table: Table, scene: AnyScene, start: int, most: int, own: int | None = None) -> Text:
    """The moves from `start` on in words, or the last `most` of them. Only its owner hears of a plan."""
    told = []
    for entry, played in zip(table.log[start:], table.position.history[start:], strict=True):
        said = "\n".join(filter(None, (narrator(table).tell(scene, event) for event in played.events)))
        if entry.by is MadeBy.STAND_IN:
            said = f"⏰ The stand-in moved for {scene.who(entry.seat)}. {said}".strip()
        elif entry.by is MadeBy.PLAN and entry.seat == own:
            said = f"✏️ As you planned: {said}"
        if said:
            told.append(said)
    return Text("\n".join(f"> {line}" for said in told[-most:] for line in said.splitlines()), spare=True)


def absences(table: Table, scene: AnyScene, moment: Moment) -> str:
    notes = []
    for number, seat in enumerate(table.seats):
        who, prefs = scene.who(number), moment.prefs(seat)
        if seat.resigned:
            notes.append(f"{who} resigned, and a computer has the seat.")
        elif clocks.is_held(table, seat, moment):
            why = "is away" if prefs.is_away(moment.now) else f"missed {clocks.MISSES} moves"
            notes.append(f"{who} {why}, so the stand-in is playing until they take the seat back.")
        elif seat.cancels:
            notes.append(f"{who} asks to cancel this game. Agree under **More**.")
    return "\n".join(f"-# {note}" for note in notes)


def awaited(table: Table, scene: AnyScene, mention: bool) -> str:
    """Who must move, and by when."""
    names, deadlines = [], []
    for number in table.waiting:
        seat = table.seats[number]
        names.append(f"<@{seat.person}>" if mention and seat.person else scene.who(number))
        deadlines.append(seat.wait.deadline if seat.wait and not table.posting.paused_at else None)
    due = sorted(set(filter(None, deadlines)))
    if due and due[-1] - due[0] > 60:  # each has a deadline of their own
        names = [f"{name} ({when(at)})" if at else name for name, at in zip(names, deadlines, strict=True)]
        due = []
    waiting = narrator(table).waiting_for(scene, listed(names))
    return f"{waiting}, due {when(due[0])}." if due else f"{waiting}."


def _result_line(table: Table, scene: AnyScene, result: Result) -> str:
    line = f"{ordinal(result.place)} {scene.who(result.seat)} · {counted(result.score, 'point')}"
    if table.seats[result.seat].resigned:
        line += " · resigned"
    if result.rating_before is not None and result.rating_after is not None:
        line += f" · rating {result.rating_after} ({signed(result.rating_after - result.rating_before)})"
    return line


def _personal_best(result: Result) -> str:
    if result.won and (result.best_before is None or result.score > result.best_before):
        return "🎉 A new personal best!"
    if result.best_before is None:
        return "Win a deal to set a personal best."
    return f"Your personal best is {result.best_before}."


def _winners(winners: Sequence[str]) -> str:
    if not winners:
        return "### Nobody wins"
    return f"### 🏆 {winners[0]} wins" if len(winners) == 1 else f"### 🏆 {listed(winners)} win"


def result(table: Table, scene: AnyScene) -> Text:
    outcome = table.position.outcome
    verdict = narrator(table).verdict(scene, outcome) if outcome else ""
    if len(table.seats) == 1:
        [own] = table.results
        score = counted(own.score, "point")
        return lines(
            f"### 🏆 Won with {score}" if own.won else f"### Lost with {score}", verdict, _personal_best(own)
        )
    return lines(
        _winners([scene.who(each.seat) for each in table.results if each.won]),
        *(_result_line(table, scene, each) for each in sorted(table.results, key=lambda each: each.place)),
        verdict,
        f"-# {why_unrated(table)}" if table.unrated else "",
    )
