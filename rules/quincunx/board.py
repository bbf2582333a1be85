"""What lies face up in Quincunx, and the events that change it."""

from functools import cache
from typing import NamedTuple

from rules.cards import BASIC_DECK, EXCUSE, PAWNS, Card, Cards, in_order
from rules.cells import Cell, Grid, cell_at, cells
from rules.game import Setup
from rules.quincunx.scoring import Parts, Style, cost, score

SIDE = 5
MOST_PENALTY = 10  # for announcing too much


class Deal(NamedTuple):
    """How every round of a game begins."""

    deck: Cards
    first: tuple[Cell, ...]  # the cells that start face up
    area: tuple[Cell, ...]  # every cell that could come to hold a card
    hand: int
    cells: int  # in a full spread
    floats: bool
    style: Style


@cache
def _deal(players: int, excuse: bool, pawns: bool, flush: bool, floats: bool) -> Deal:
    deck = list(BASIC_DECK)
    if excuse:
        deck.append(EXCUSE)
    if pawns:
        deck += PAWNS
    if floats:
        first, hand, side, reach = "e5", 24 // players, SIDE, 2 * SIDE - 1
    elif players == 1:
        first, hand, side, reach = "a1 d1 a4 d4", 8, 4, 4
    else:
        first = "a1 e1 a5 e5" if players == 3 else "a1 e1 a5 e5 c3"
        hand, side, reach = {2: 10, 3: 7, 4: 6}[players], SIDE, SIDE
    area = tuple(cell_at(column, row) for row in range(reach) for column in range(reach))
    return Deal(
        deck=in_order(deck),
        first=cells(first),
        area=area,
        hand=hand,
        cells=side * side,
        floats=floats,
        style=Style(pawns, flush, diagonals=players > 1),
    )


def deal_for(setup: Setup) -> Deal:
    switches = (bool(setup.options[name]) for name in ("excuse", "pawns", "flush", "blank_slate"))
    return _deal(setup.players, *switches)


class Placed(NamedTuple):
    """A play. With muggins it is `unscored` until it is settled."""

    seat: int
    card: Card
    cell: Cell
    drew: int  # fewer than its draws if the pile ran out
    parts: Parts = ()
    points: int = 0

    def unscored(self) -> "Placed":
        return Placed(self.seat, self.card, self.cell, self.drew)


class Announced(NamedTuple):
    seat: int
    card: Card
    points: int


class Declined(NamedTuple):
    """A pass, or a wrong call. Its number is left out: it would help the other opponents."""

    seat: int
    card: Card
    called: bool


class Settled(NamedTuple):
    """A muggins play, once nobody can call it any more."""

    placed: Placed
    announced: int
    caller: int | None  # who named the true total
    penalty: int = 0

    @property
    def kept(self) -> int:
        return min(self.announced, self.placed.points) - self.penalty

    @property
    def shortfall(self) -> int:
        return max(self.placed.points - self.announced, 0)

    @property
    def awards(self) -> list[tuple[int, int]]:
        taken = [] if self.caller is None else [(self.caller, self.shortfall)]
        return [(self.placed.seat, self.kept), *taken]


class RoundEnded(NamedTuple):
    round: int
    grid: Grid
    last: Placed
    hands: tuple[Cards, ...]  # by seat, the cards left over
    scores: tuple[int, ...]  # after paying for them

    @property
    def costs(self) -> tuple[int, ...]:
        return tuple(map(cost, self.hands))


class Stranded(NamedTuple):
    """The solitaire is lost: the hand ran out."""

    empty_cells: int


class Claim(NamedTuple):
    """The latest muggins play, while it is unsettled. No score includes it: that would give it away."""

    announced: int | None
    callers: tuple[int, ...]  # the opponents who may still call


class Board(NamedTuple):
    """Everything that lies face up."""

    setup: Setup
    deal: Deal
    round: int  # from 1
    grid: Grid
    open_cells: tuple[Cell, ...]
    scores: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    pile_size: int
    plays: tuple[Placed, ...]  # this round's
    waiting: tuple[int, ...]
    claim: Claim | None = None
    ended: RoundEnded | None = None  # the latest round to end

    @property
    def over(self) -> bool:
        return not self.waiting

    @property
    def announcing(self) -> bool:
        return self.claim is not None and self.claim.announced is None

    @property
    def has_penalty(self) -> bool:
        return self.setup.revision >= 2

    @property
    def turn(self) -> int:
        """The seat that places the next card."""
        return (self.round - 1 + len(self.plays)) % self.setup.players

    @property
    def empty_cells(self) -> int:
        return self.deal.cells - len(self.grid)

    @property
    def draws_needed(self) -> int:
        """In the solitaire, to have a card for every empty cell."""
        return max(0, self.empty_cells - self.hand_sizes[0])

    def plays_left(self, seat: int) -> int:
        players = self.setup.players
        return len(range((seat - self.turn) % players, self.empty_cells, players))

    def placing(self, seat: int, card: Card, cell: Cell) -> Placed:
        """What a placement would do, without making it."""
        parts, points, draws = score(self.grid, card, cell, self.deal.style)
        return Placed(seat, card, cell, drew=min(draws, self.pile_size), parts=parts, points=points)

    def revealed(self) -> Placed:
        """The latest play with its parts, which anyone at the table can work out."""
        last = self.plays[-1]
        before = {cell: card for cell, card in self.grid.items() if cell != last.cell}
        parts, points, _ = score(before, last.card, last.cell, self.deal.style)
        return last._replace(parts=parts, points=points)

    def settling(self, announced: int, caller: int | None = None) -> Settled:
        """What the latest play comes to, if this is announced for it."""
        placed = self.revealed()
        excess = max(announced - placed.points, 0) if self.has_penalty else 0
        return Settled(placed, announced, caller, penalty=min(excess, MOST_PENALTY))


class View(NamedTuple):
    board: Board
    seat: int | None
    hand: Cards
