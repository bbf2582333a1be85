"""What every card would score on every open cell, kept up to date as a search lays cards.

A cell's points are packed into one integer, a byte for each card, so that one addition updates them all.
"""

from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from rules.cards import BASIC_DECK, DECK, Card
from rules.cells import LINES, SIDES_AND_CORNERS, Cell, Grid
from rules.thricewise.growth import opened
from rules.thricewise.scoring import kinds, points

_LANES = len(DECK)
Slot = Card | None


class Outlook(NamedTuple):
    grid: Grid
    overlaps: bool
    packed: dict[Cell, int]  # for each open cell, in reading order
    table: bytes  # the same, end to end
    unplaced: int  # a mask of the cards that aren't on the grid

    @staticmethod
    def of(grid: Grid, overlaps: bool) -> "Outlook":
        cells: tuple[Cell, ...] = ()
        for cell in grid:
            cells = opened(grid, cells, cell)
        at = grid.get
        packed = {
            cell: sum(
                _line(at(cell - 2 * step), at(cell - step), at(cell + step), at(cell + 2 * step), overlaps)
                for step in LINES
            )
            for cell in cells
        }
        unplaced = ~sum([_lane(card) for card in grid.values()])
        return Outlook(grid, overlaps, packed, _joined(packed), unplaced)

    def points(self, card: Card) -> bytes:
        """What a card would score on each open cell, in reading order."""
        return self.table[card.order :: _LANES]

    def best(self, card: Card) -> int:
        return max(self.points(card))

    def points_at(self, card: Card, cell: Cell) -> int:
        return self.packed[cell] >> 8 * card.order & 255

    def richest(self) -> tuple[Cell, int]:
        """The cell where the cards off the grid would score most, all told, and that total."""
        totals = {
            cell: sum((lanes & self.unplaced).to_bytes(_LANES, "little"))
            for cell, lanes in self.packed.items()
        }
        return max(totals.items(), key=itemgetter(1))

    def after(self, card: Card, cell: Cell) -> "Outlook":
        grid, overlaps = {**self.grid, cell: card}, self.overlaps
        at, old = grid.get, self.packed.get
        packed = {each: old(each, 0) for each in opened(grid, self.packed, cell)}
        for step in SIDES_AND_CORNERS:
            # In each direction only the first empty cell gains, and only if it is one or two away.
            if (empty := cell + step) in packed:
                behind, near, far = at(cell - step), at(empty + step), at(empty + 2 * step)
                if behind or near:
                    was = _line(None, None, near, far, overlaps)
                    packed[empty] += _line(behind, card, near, far, overlaps) - was
            elif (between := at(empty)) and (empty := empty + step) in packed:
                near, far = at(empty + step), at(empty + 2 * step)
                was = _line(None, between, near, far, overlaps)
                packed[empty] += _line(card, between, near, far, overlaps) - was
        return Outlook(grid, overlaps, packed, _joined(packed), self.unplaced & ~_lane(card))


def _lane(card: Card) -> int:
    return 255 << 8 * card.order


def _joined(packed: dict[Cell, int]) -> bytes:
    return b"".join([lanes.to_bytes(_LANES, "little") for lanes in packed.values()])


@lru_cache(maxsize=1 << 15)
def _line(first: Slot, second: Slot, fourth: Slot, fifth: Slot, overlaps: bool) -> int:
    """Packed points for the gap in the middle of five cells in a line."""
    left, left_cards = _pair(first, second, False)
    middle, middle_cards = _pair(second, fourth, True)
    right, right_cards = _pair(fifth, fourth, False)
    packed = left + middle + right
    # A card that makes two trios in the line may not score both, so the rules are asked.
    if twice := (left_cards & right_cards) | (middle_cards & (left_cards | right_cards)):
        row = {cell: card for cell, card in enumerate((first, second, None, fourth, fifth)) if card}
        for card in twice:
            shift = 8 * card.order
            packed += (points(row, card, 2, overlaps) - (packed >> shift & 255)) << shift
    return packed


@cache
def _pair(one: Slot, other: Slot, between: bool) -> tuple[int, frozenset[Card]]:
    """Packed points for a third card between or after two others, and the cards that score there."""
    if not (one and other):
        return 0, frozenset()
    made = {
        card: sum(worth for _, worth in found)
        for card in BASIC_DECK
        if card not in (one, other)
        and (found := kinds(one, card, other) if between else kinds(one, other, card))
    }
    return sum(worth << 8 * card.order for card, worth in made.items()), frozenset(made)
