"""Looking back over a finished game with the hard computer."""

from collections.abc import Collection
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


def costliest(record: Record, numbers: Collection[int], count: int = 3) -> list[Mistake]:
    """The worst of some moves, each judged only on what its player knew at the time."""
    positions = list(record.positions())
    history, mistakes = positions[-1].history, []
    for number in numbers:
        position, played = positions[number], history[number]
        board, move = position.split(played.move)
        view = position.view(played.seat, board)
        if len(position.game.legal_moves(view)) > 1:
            worth = position.rules.computer.weigh(view, Random(number), also=move)
            better = max(worth, key=lambda each: worth[each])
            mistakes.append(Mistake(number, move, better, worth[better] - worth[move]))
    return sorted(
        (mistake for mistake in mistakes if mistake.cost >= _NOISE), key=lambda mistake: -mistake.cost
    )[:count]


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
