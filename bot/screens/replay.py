"""A finished game again: its replay, animation and record."""

import json
from dataclasses import replace
from functools import partial

from bot.games.boards import scene_on
from bot.games.presenter import Picture
from bot.games.registry import presenter_for
from bot.screens import news, origins
from bot.screens.controls import control
from bot.screens.parts import Attachment, Button, Row, Screen, Text, lines, screen
from bot.screens.result import replay_buttons, result
from bot.tables.model import Table
from bot.tables.results import is_between_people
from render.animation import gif
from render.widgets import Look
from rules.record import Record

_FRAMES = 150  # a longer game skips evenly
_JUMP = 10


def table_after(table: Table, number: int) -> Table:
    """The table as it was after some moves."""
    results = table.results if number == len(table.log) else ()
    table = replace(table, log=table.log[:number], results=results, hints=True)
    return replace(table, replayed=table.record().replay())


def described(table: Table, number: int) -> str:
    """The move that was made after this many."""
    entry = table.log[number]
    board, move = table.position.split(entry.move)
    before = news.scene_of(table_after(table, number), entry.seat, board)
    return presenter_for(table.rules).prompts.describe(before, move)


def past_screen(table: Table, is_manager: bool = False) -> Screen:
    scene = news.scene_of(table, None)
    heading = Text(f"### {table.title}, game {table.id}")
    picture = presenter_for(table.rules).picture(scene)
    buttons = [*replay_buttons(table), *origins.looking_back(table)]
    if is_manager and is_between_people(table):
        buttons.append(Button("Void", control("void", table.id), "danger"))
    return screen(heading, picture, Text(result(table, scene)), Row(buttons))


def replay_screen(table: Table, number: int) -> Screen:
    presenter, last = presenter_for(table.rules), len(table.log)
    number = min(number, last)
    then = table_after(table, number)
    scene, played = news.scene_of(then, None), ""
    if number:
        played = f"{scene.who(then.log[-1].seat)}: {described(table, number - 1)}"
    hands = [
        f"{scene.who(seat)} holds {presenter.narrator.hands(then.position.view(seat)) or 'nothing'}"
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
    keeping = [
        Button("Result", control("past", table.id)),
        Button("Animation", control("film", table.id)),
        Button("Export", control("export", table.id)),
    ]
    told = news.account(then, scene, max(number - 1, 0))
    return screen(
        lines(f"### {table.short_title} {table.id} · move {number} of {last}", *told or [played]),
        presenter.picture(scene),
        lines(*(f"-# {line}" for line in hands)),
        Row(near),
        Row(list(buttons.values())),
        Row(keeping),
    )


def animate(record: Record, look: Look) -> bytes:
    """Slow: for a worker process."""
    shown = [each for each in record.positions() if not each.history or each.history[-1].events]
    count = min(len(shown), _FRAMES)
    shown = [shown[at * (len(shown) - 1) // max(count - 1, 1)] for at in range(count)]
    pictures = presenter_for(shown[0].game).pictures
    looks = [look._replace(ending=None)] * (len(shown) - 1) + [look]  # only the last frame knows the ending
    return gif(
        (pictures.draw(scene_on(each, None, look)) for each, look in zip(shown, looks, strict=True)), 0.9
    )


def animation_screen(table: Table, data: bytes) -> Screen:
    title = f"{table.title}, game {table.id}, from start to finish"
    return screen(
        Text(f"{title}. Save it to post it anywhere."), Picture(partial(bytes, data), f"Animation of {title}")
    )


def export_screen(table: Table) -> Screen:
    order = sorted((seat.resigned, number) for number, seat in enumerate(table.seats) if seat.resigned)
    resigned = [number for _, number in order]
    extras: dict[str, object] = {"names": table.names}
    if resigned:
        extras["resigned"] = resigned
    record = replace(table.record(), extras=extras)
    name = f"{table.game}-{table.id}.json"
    content = json.dumps(record.to_json(), ensure_ascii=False) + "\n"
    return screen(
        Text(f"The whole game as a record. `decktet replay {name}` reads it."),
        Attachment(name, content.encode()),
    )
