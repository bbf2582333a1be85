"""What the table and the panel both say about a game."""

from collections.abc import Collection
from functools import partial

from bot.screens.parts import Part, Text, lines, when
from bot.tables import clocks
from bot.tables.model import PLANNED, PLAYER, STAND_IN, Moment, Result, Table
from bot.wording.base import AnyScene, Figure, Path, Scene
from bot.wording.registry import WORDINGS
from bot.wording.words import counted, listed, ordinal
from render.text import signed
from render.widgets import Look


def scene_of(table: Table, seat: int | None) -> AnyScene:
    return Scene(table.position.view(seat), Look(table.names, table.hints))


def title(table: Table, scene: AnyScene) -> str:
    stage = WORDINGS[table.game].heading(scene) if table.is_open else "Game over"
    return f"### {table.rules.title} · {f'daily deal {table.day} · ' if table.day else ''}{stage}"


def figure(table: Table, scene: AnyScene, path: Path = ()) -> Figure:
    wording = WORDINGS[table.game]
    return Figure(partial(wording.picture, scene, path), wording.alt(scene))


def layout(table: Table, scene: AnyScene) -> Text:
    """What the picture shows, in small print."""
    return Text("\n".join(f"-# {line}" for line in WORDINGS[table.game].layout(scene)), spare=True)


def interlude(table: Table, scene: AnyScene) -> list[Part]:
    shown = WORDINGS[table.game].interlude(scene) if table.is_open else None
    return [Text(shown.text), shown.figure] if shown else []


def last_move(table: Table, seat: int, makers: Collection[str] = (PLAYER,)) -> int:
    """Where in the log a seat's latest move by one of these makers is; 0 if there is none."""
    numbers = reversed(range(len(table.log)))
    return next((at for at in numbers if table.log[at].seat == seat and table.log[at].by in makers), 0)


def table_start(table: Table) -> int:
    """The table tells what those who must move have missed."""
    latest = {entry.seat: at for at, entry in enumerate(table.log)}
    people = [seat for seat in table.waiting if table.seats[seat].person] or table.waiting
    return min((latest.get(seat, 0) for seat in people), default=max(len(table.log) - len(table.seats), 0))


def news(table: Table, scene: AnyScene, start: int, most: int, own: int | None = None) -> Text:
    """The moves from `start` on in words, or the last `most` of them. Only its owner hears of a plan."""
    told = []
    for entry, played in zip(table.log[start:], table.position.history[start:], strict=True):
        said = "\n".join(filter(None, (WORDINGS[table.game].tell(scene, event) for event in played.events)))
        if entry.by == STAND_IN:
            said = f"⏰ The stand-in moved for {scene.who(entry.seat)}. {said}".strip()
        elif entry.by == PLANNED and entry.seat == own:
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
    by = f", due {when(due[0])}" if due else ""
    if due and due[-1] - due[0] > 60:
        by, names = (
            "",
            [f"{name} ({when(at)})" if at else name for name, at in zip(names, deadlines, strict=True)],
        )
    return f"Waiting for {listed(names)} to {WORDINGS[table.game].asks(scene)}{by}."


def _result_line(table: Table, scene: AnyScene, result: Result) -> str:
    line = f"{ordinal(result.place)} {scene.who(result.seat)} · {counted(result.score, 'point')}"
    if table.seats[result.seat].resigned:
        line += " · resigned"
    if result.rating_before is not None and result.rating_after is not None:
        line += f" · rating {result.rating_after} ({signed(result.rating_after - result.rating_before)})"
    return line


def result(table: Table, scene: AnyScene) -> Text:
    outcome = table.position.outcome
    verdict = WORDINGS[table.game].verdict(scene, outcome) if outcome else ""
    winners = [scene.who(each.seat) for each in table.results if each.won]
    if len(table.seats) == 1:
        score = counted(table.results[0].score, "point")
        return lines(f"### {'🏆 Won' if winners else 'Lost'} with {score}", verdict, table.note)
    return lines(
        f"### 🏆 {listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
        if winners
        else "### Nobody wins",
        *(_result_line(table, scene, each) for each in sorted(table.results, key=lambda each: each.place)),
        verdict,
        table.note and f"-# {table.note}",
    )
