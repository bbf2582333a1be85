"""A finished game again: its replay, review, animation and record."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.screens import news
from bot.screens.controls import control
from bot.screens.parts import Attachment, Button, Part, Row, Screen, Text, lines, say, screen
from bot.screens.table import reliving_buttons
from bot.tables.model import Table
from bot.wording.base import Figure, Scene
from bot.wording.registry import WORDINGS
from render.animation import gif
from render.widgets import Look
from rules.record import Record
from rules.review import Lapse

_FRAMES = 150  # a longer game skips evenly
_JUMP = 10


def _at(table: Table, number: int) -> Table:
    """The table as it was after some moves."""
    table = replace(table, log=table.log[:number], hints=True)
    return replace(table, replayed=table.record().replay())


def past_screen(table: Table) -> Screen:
    scene = news.scene_of(table, None)
    heading = Text(f"### {table.rules.title}, game {table.id}")
    return screen(heading, news.figure(table, scene), news.result(table, scene), Row(reliving_buttons(table)))


def replay_screen(table: Table, number: int) -> Screen:
    wording, last = WORDINGS[table.game], len(table.log)
    number = min(number, last)
    then = _at(table, number)
    scene, played = news.scene_of(then, None), ""
    if number:
        seat, move = then.log[-1][:2]
        played = f"{scene.who(seat)}: {wording.describe(news.scene_of(_at(table, number - 1), seat), move)}"
    hands = [
        f"{scene.who(seat)} holds {wording.hands(then.position.view(seat)) or 'nothing'}"
        for seat in range(len(table.seats))
    ]
    moves = {
        "First": 0,
        f"−{_JUMP}": number - _JUMP,
        "Previous": number - 1,
        "Next": number + 1,
        f"+{_JUMP}": number + _JUMP,
        "Last": last,
    }
    buttons = {
        label: Button(
            label,
            control("replay", table.id, max(min(to, last), 0), at),
            "primary" if abs(to - number) == 1 else "secondary",
        )
        for at, (label, to) in enumerate(moves.items())
        if max(min(to, last), 0) != number
    }
    near = [buttons.pop(label) for label in ("Previous", "Next") if label in buttons]
    return screen(
        lines(f"### {table.rules.title}, game {table.id} · move {number} of {last}", played),
        news.news(then, scene, max(number - 1, 0), 1),
        news.figure(then, scene),
        lines(wording.status(scene), *hands),
        Row(near),
        Row([*buttons.values(), Button("Result", control("past", table.id))]),
        news.layout(then, scene),
    )


def review_screen(table: Table, seat: int, lapses: Sequence[Lapse], page: int) -> Screen:
    if not lapses:
        return say("The hard computer found nothing to improve in your moves. Well played!")
    page = min(page, len(lapses) - 1)
    wording, lapse = WORDINGS[table.game], lapses[page]
    then = _at(table, lapse.number)
    scene = news.scene_of(then, seat)
    cost = round(lapse.cost, 1 if lapse.cost < 10 else 0)
    parts: list[Part] = []
    for label, move in (("You chose", lapse.played), ("The computer prefers", lapse.better)):
        # A preview is a question, and then what the move would do.
        effect = wording.preview(scene, move).partition("\n")[2]
        parts.append(lines(f"**{label}:** {wording.describe(scene, move)}", effect))
        parts.append(news.figure(then, scene, wording.steps(scene.view, move)))
    return screen(
        lines(
            f"### Review · costly decision {page + 1} of {len(lapses)}",
            f"{wording.heading(scene)}. Knowing only what you knew, the hard computer reckons that this cost "
            f"about **{cost:g} points**, counting what was likely to follow.",
        ),
        *parts,
        Row(
            [
                Button(f"Decision {at + 1}", control("review", table.id, at))
                for at in range(len(lapses))
                if at != page
            ]
        ),
    )


def animate(record: Record, names: Sequence[str]) -> bytes:
    """Slow: for a worker process."""
    shown = [each for each in record.positions() if not each.history or each.history[-1].events]
    count = min(len(shown), _FRAMES)
    shown = [shown[at * (len(shown) - 1) // max(count - 1, 1)] for at in range(count)]
    return gif((WORDINGS[record.game].picture(Scene(each.view(None), Look(names))) for each in shown), 0.9)


def film_screen(table: Table, gif: bytes) -> Screen:
    title = f"{table.rules.title}, game {table.id}, from start to finish"
    return screen(
        Text(f"{title}. Save it to post it anywhere."), Figure(partial(bytes, gif), f"Animation of {title}")
    )


def export_screen(table: Table) -> Screen:
    resigned = [number for number, seat in enumerate(table.seats) if seat.resigned]
    record = replace(
        table.record(), extras={"names": table.names, **({"resigned": resigned} if resigned else {})}
    )
    name = f"{table.game}-{table.id}.json"
    content = json.dumps(record.to_json(), ensure_ascii=False) + "\n"
    return screen(
        Text(f"The whole game as a record. `decktet replay {name}` reads it."),
        Attachment(name, content.encode()),
    )
