"""`decktet replay` and `decktet suggest`."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from bot.cli import record_files
from bot.cli.config import Problem
from bot.games import boards
from bot.games.presenter import AnyScene
from bot.games.registry import presenter_for
from bot.play.model.results import ranked
from bot.play.screens.result import ending
from bot.text import clean_name, listed
from render.widgets import Look
from rules import BadRecord, Position, Record


def _each(file: str, as_json: bool, answer: Callable[[Record, Position], str]) -> int:
    status = 0
    for number, text in enumerate(record_files.split(record_files.read_text(file)), 1):
        try:
            record = record_files.parse(text)
            print(answer(record, record.replay()))
        except BadRecord as error:
            status = 1
            if as_json:
                print(json.dumps({"error": str(error)}))
            else:
                print(f"decktet: record {number}: {error}", file=sys.stderr)
    return status


def _state(record: Record, position: Position) -> str:
    outcome = position.outcome
    state = {
        "over": outcome is not None,
        "scores": position.scores,
        "winners": outcome.winners if outcome else [],
        "waiting": position.waiting,
        "legal": {seat: list(position.legal_moves(seat)) for seat in position.waiting},
    }
    if (ended := _scene(record, position).look.ending) and ended.resigned:
        state["resignation"] = {"by": ended.resigned, "winners": ended.winners}
    return json.dumps(state)


def _scene(record: Record, position: Position, board: int | None = None) -> AnyScene:
    names = record.extras.get("names")
    if not isinstance(names, list) or list(map(type, names)) != [str] * record.players:
        names = [f"Seat {seat}" for seat in range(record.players)]
    resigned = _resigned(record)
    over = position.outcome or any(resigned)
    ended = ending(ranked(position, resigned), resigned) if over else None
    return boards.scene_on(position, None, Look([clean_name(name) for name in names], ending=ended), board)


def _resigned(record: Record) -> list[int]:
    """For each seat, 1 if it resigned first, 2 if second, and 0 if it didn't."""
    seats = record.extras.get("resigned")
    order = seats if isinstance(seats, list) else []
    return [order.index(seat) + 1 if seat in order else 0 for seat in range(record.players)]


def _story(record: Record, position: Position) -> str:
    narrator, scene = presenter_for(position.game).narrator, _scene(record, position)
    options = [f"{name} {json.dumps(value)}" for name, value in record.options.items()]
    lines = [
        ", ".join(
            [
                position.game.title,
                "1 player" if record.players == 1 else f"{record.players} players",
                *options,
            ]
        )
    ]
    on_board = partial(boards.on_board, position)
    for played in position.history:
        lines += [on_board(played.board, narrator.tell(scene, each)) for each in played.events]
    for board in range(len(position.boards)):
        shown = _scene(record, position, board)
        lines.append(on_board(board, "\n".join([*narrator.layout(shown), narrator.status(shown)])))
    if scene.look.totals:
        lines.append(f"Totals: {scene.score_line(scene.look.totals)}")
    if ended := scene.look.ending:
        lines.append(boards.verdict(position, scene))
        lines += [f"{scene.who(seat)} resigned." for seat in ended.resigned]
        lines.append(f"Game over. Won by {listed(map(scene.who, ended.winners)) or 'nobody'}.")
    else:
        lines.append(boards.waiting_for(position, scene, listed(map(scene.who, position.waiting))) + ".")
    markdown = "\n".join(filter(None, lines))
    return re.sub(r"(?m)\\(.)|\*\*|^-# |^#+ |\u200b", lambda mark: mark[1] or "", markdown) + "\n"


def replay(args: Namespace) -> int:
    last: list[tuple[Record, Position]] = []

    def answer(record: Record, position: Position) -> str:
        last[:] = [(record, position)]
        return _state(record, position) if args.json else _story(record, position)

    status = _each(args.file, args.json, answer)
    if args.picture and last:
        [(record, position)] = last
        try:
            args.picture.write_bytes(presenter_for(position.game).pictures.draw(_scene(record, position)))
        except OSError as error:
            raise Problem(f"Can't write {args.picture}: {error.strerror}.") from error
    return status


def suggest(args: Namespace) -> int:
    def answer(_: Record, position: Position) -> str:
        if not position.waiting:
            raise BadRecord("the game is over, so there is no move to suggest")
        seat = position.waiting[0]
        return json.dumps({"move": f"{seat} {position.suggest(seat, args.level, args.seed)}"})

    return _each(args.file, True, answer)
