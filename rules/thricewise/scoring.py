"""What a card scores where it lands."""

from functools import cache
from typing import NamedTuple

from rules.cards import Card
from rules.cells import LINES, Cell, Grid

SET, STRAIGHT = "set", "straight"
Kinds = tuple[tuple[str, int], ...]


class Trio(NamedTuple):
    cells: tuple[Cell, Cell, Cell]
    kind: str  # SET, STRAIGHT, or the letter of a flush's suit
    points: int


@cache
def kinds(first: Card, middle: Card, last: Card) -> Kinds:
    """Each kind that three cards make as they lie, with its points."""
    found = [suit for suit in first.suits if suit in middle.suits and suit in last.suits]
    rise = middle.value - first.value
    if rise == last.value - middle.value and abs(rise) <= 1:
        found.insert(0, STRAIGHT if rise else SET)
    points = min((card.value for card in (first, middle, last) if card.is_number), default=0)
    return tuple((kind, points) for kind in found)


def trios(grid: Grid, card: Card, cell: Cell, overlaps: bool) -> tuple[Trio, ...]:
    """The trios that score when `card` lands on `cell`."""
    scored: tuple[Trio, ...] = ()
    at = grid.get
    for step in LINES:
        before, after = at(cell - step), at(cell + step)
        line: tuple[Trio, ...] = ()
        if before and (far := at(cell - 2 * step)) and (made := kinds(far, before, card)):
            line += _around(cell - step, step, made)
        if before and after and (made := kinds(before, card, after)):
            line += _around(cell, step, made)
        if after and (far := at(cell + 2 * step)) and (made := kinds(card, after, far)):
            line += _around(cell + step, step, made)
        if line:
            scored += line if overlaps or len(line) == 1 else _best_of_each_kind(line)
    return scored


@cache
def _around(middle: Cell, step: int, made: Kinds) -> tuple[Trio, ...]:
    return tuple(Trio((middle - step, middle, middle + step), *kind) for kind in made)


def _best_of_each_kind(line: tuple[Trio, ...]) -> tuple[Trio, ...]:
    return tuple({trio.kind: trio for trio in sorted(line, key=lambda trio: trio.points)}.values())


def points(grid: Grid, card: Card, cell: Cell, overlaps: bool) -> int:
    return sum(trio.points for trio in trios(grid, card, cell, overlaps))
