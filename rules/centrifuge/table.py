"""What lies on the table, and what each seat knows of it."""

from typing import NamedTuple

from rules.cards import Card, Cards
from rules.centrifuge.scoring import Seating, Tally, counting, piles
from rules.centrifuge.tricks import Trick
from rules.game import Setup


class Board(NamedTuple):
    """Everything that everyone has seen."""

    setup: Setup
    seating: Seating
    hand: int  # from 1
    scores: tuple[int, ...]  # by side
    tally: Tally | None  # of the latest hand to have ended
    closing: bool  # the target or the last hand was reached, so a sole leader wins
    tricks: tuple[Trick, ...]  # finished in this hand
    trick: Trick

    @property
    def over(self) -> bool:
        return len(self.tricks) == self.seating.tricks

    def has_played(self, position: int) -> bool:
        """Whether a position has a card in the current trick."""
        return self.trick.place(position) < len(self.trick.cards)

    def cards_left(self, position: int) -> int:
        left = self.seating.tricks - len(self.tricks)
        return left - 1 if self.has_played(position) else left


class Holding(NamedTuple):
    position: int
    ace: Card
    cards: Cards


class View(NamedTuple):
    board: Board
    seat: int | None
    holdings: tuple[Holding, ...]  # two with two players, none for a spectator

    @property
    def awaited(self) -> bool:
        board = self.board
        return board.seating.seat(board.trick.turn) == self.seat and not board.over

    @property
    def shown(self) -> Holding | None:
        """The one hand that a person may look at: the next to play, if the trick stays as it is."""
        board = self.board
        if board.over or not self.holdings:
            return None
        if len(self.holdings) == 1:
            return self.holdings[0]
        due = [holding for holding in self.holdings if not board.has_played(holding.position)]
        first = board.trick.turn if due else board.trick.next_leader
        return min(due or self.holdings, key=lambda each: (each.position - first) % board.seating.positions)

    def count(self, holding: Holding) -> int:
        return len(counting(piles(self.board.seating, self.board.tricks)[holding.position], holding.ace))
