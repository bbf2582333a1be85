"""Looking back over a finished game with the hard computer."""

from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import NamedTuple

from rules.game import Move
from rules.record import Record

_NOISE = 0.25  # points; a smaller difference is within the error of a search


class Mistake(NamedTuple):
    number: int  # of moves made before it
    played: Move  # both are without their board
    better: Move
    cost: float  # in points, by the computer's estimate


def judge(record: Record, number: int) -> Mistake | None:
    """One move, on what its player knew at the time."""
    before, after = islice(record.positions(), number, number + 2)
    seat, (board, move) = after.history[-1].seat, before.split(after.history[-1].move)
    view = before.view(seat, board)
    if len(before.game.legal_moves(view)) == 1:
        return None
    worth = before.rules.computer.weigh(view, Random(number), also=move)
    better = max(worth, key=lambda each: worth[each])
    cost = worth[better] - worth[move]
    return Mistake(number, move, better, cost) if cost >= _NOISE else None


def costliest(judged: Iterable[Mistake | None], count: int = 3) -> list[Mistake]:
    return sorted(filter(None, judged), key=lambda mistake: -mistake.cost)[:count]


def final_choices(record: Record, seat: int) -> list[int]:
    """Where a seat's moves stand in a record, less any that it replaced, as with a changed pick."""
    kept: list[int] = []
    positions = list(record.positions())
    history = positions[-1].history
    for number, played in enumerate(history):
        if played.seat == seat:
            if kept and seat not in positions[number].waiting and not history[kept[-1]].events:
                kept.pop()
            kept.append(number)
    return kept
