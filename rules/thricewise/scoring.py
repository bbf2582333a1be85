"""What a card scores where it lands."""

from functools import cache
from typing import NamedTuple

from rules.cards import Card
from rules.cells import LINES, Cell, Grid

SET, STRAIGHT = "set", "straight"


class Trio(NamedTuple):
    cells: tuple[Cell, Cell, Cell]
    kind: str  # SET, STRAIGHT, or the letter of a flush's suit
    points: int


@cache
def kinds(first: Card, middle: Card, last: Card) -> tuple[tuple[str, int], ...]:
    """Each kind that three cards make as they lie, with its points."""
    found = [suit for suit in first.suits if suit in middle.suits and suit in last.suits]
    rise = middle.value - first.value
    if rise == last.value - middle.value and abs(rise) <= 1:
        found.insert(0, STRAIGHT if rise else SET)
    points = min((card.value for card in (first, middle, last) if card.is_number), default=0)
    return tuple((kind, points) for kind in found)


def trios(grid: Grid, card: Card, cell: Cell, overlaps: bool) -> tuple[Trio, ...]:
    """The trios that score when `card` lands on `cell`."""
    scored: list[Trio] = []
    at = grid.get
    for step in LINES:
        before, after = at(cell - step), at(cell + step)
        line: list[tuple[Cell, tuple[tuple[str, int], ...]]] = []
        if before and (far := at(cell - 2 * step)):
            line.append((cell - step, kinds(far, before, card)))
        if before and after:
            line.append((cell, kinds(before, card, after)))
        if after and (far := at(cell + 2 * step)):
            line.append((cell + step, kinds(card, after, far)))
        found = [Trio((mid - step, mid, mid + step), *kind) for mid, made in line for kind in made]
        if len(found) > 1 and not overlaps:
            found = list({trio.kind: trio for trio in sorted(found, key=lambda t: t.points)}.values())
        scored += found
    return tuple(scored)


def points(grid: Grid, card: Card, cell: Cell, overlaps: bool) -> int:
    return sum(trio.points for trio in trios(grid, card, cell, overlaps))
