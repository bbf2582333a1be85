"""The last turns of two players, who by then know each other's hands, worked out in full."""

from collections.abc import Sequence
from itertools import product
from math import exp, inf
from typing import NamedTuple

from rules.cards import Card, Cards, without
from rules.cells import Cell, Grid
from rules.game import replaced
from rules.thricewise.game import View, placing_order, unseen
from rules.thricewise.growth import opened
from rules.thricewise.scoring import points

_MOST_CARDS = 6  # still to be placed
_SOFTNESS = 2  # in points: how far a rival is expected to stray from their safest pick
ME, RIVAL = 0, 1


class Ending(NamedTuple):
    """Each pair has mine first."""

    grid: Grid
    open_cells: tuple[Cell, ...]
    overlaps: bool
    hands: tuple[Cards, ...]
    face_up: tuple[Cards, ...]
    order: tuple[int, ...]

    def revealing(self, *picks: Card) -> "Ending":
        return self._replace(
            hands=tuple([without(hand, pick) for hand, pick in zip(self.hands, picks, strict=True)]),
            face_up=tuple([(*cards, pick) for cards, pick in zip(self.face_up, picks, strict=True)]),
            order=placing_order((picks[ME].value, picks[RIVAL].value)),
        )

    def placing(self, card: Card, cell: Cell, floor: float = -inf, ceiling: float = inf) -> float:
        """My lead from this placing on."""
        mover, grid = self.order[0], {**self.grid, cell: card}
        gain = points(self.grid, card, cell, self.overlaps) * (1 if mover == ME else -1)
        left = without(self.face_up[mover], card)
        after = self._replace(
            grid=grid,
            open_cells=opened(grid, self.open_cells, cell),
            face_up=replaced(self.face_up, mover, left),
            order=self.order if left else self.order[1:],
        )
        return gain + after.lead(floor - gain, ceiling - gain)

    def lead(self, floor: float = -inf, ceiling: float = inf) -> float:
        """With best play. Beyond the floor or ceiling it needn't be exact, as nobody would come this way."""
        if not self.order:
            return self._picking() if self.hands[ME] else 0
        mover = self.order[0]
        for card, cell in product(self.face_up[mover], self.open_cells):
            found = self.placing(card, cell, floor, ceiling)
            floor, ceiling = (max(floor, found), ceiling) if mover == ME else (floor, min(ceiling, found))
            if floor >= ceiling:
                break
        return floor if mover == ME else ceiling

    def table(self) -> list[list[float]]:
        """My lead, by my pick and then by the rival's."""
        return [
            [self.revealing(mine, theirs).lead() for theirs in self.hands[RIVAL]] for mine in self.hands[ME]
        ]

    def _picking(self) -> float:
        """Halfway between having to pick first and picking second."""
        table = self.table()
        first = max(min(row) for row in table)
        second: float = min(max(column) for column in zip(*table, strict=True))
        return (first + second) / 2

    def placings(self, among: Sequence[tuple[Card, Cell]]) -> dict[tuple[Card, Cell], float]:
        return {each: self.placing(*each) for each in among or product(self.face_up[ME], self.open_cells)}

    def picks(self, among: Sequence[Card]) -> dict[Card, float]:
        table = self.table()
        chances = [exp(-max(column) / _SOFTNESS) for column in zip(*table, strict=True)]
        return {
            card: sum(lead * chance for lead, chance in zip(row, chances, strict=True)) / sum(chances)
            for card, row in zip(self.hands[ME], table, strict=True)
            if card in among
        }


def ending_of(view: View) -> Ending | None:
    """If the game is near enough to its end."""
    board, seat, hidden = view.board, view.seat or 0, unseen(view)
    cards = len(view.hand) + len(hidden) + sum(map(len, board.face_up))
    if board.setup.players > 2 or len(hidden) > len(view.hand) or cards > _MOST_CARDS:
        return None
    return Ending(
        board.grid,
        board.open_cells,
        board.overlaps,
        hands=(view.hand, hidden),
        face_up=(board.face_up[seat], board.face_up[1 - seat]),
        order=tuple(ME if each == seat else RIVAL for each in board.order),
    )
