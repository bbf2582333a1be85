"""What every card would score on every empty cell, kept up to date as a search places cards.

A cell's scores are one big number with a byte for each card, so a single addition updates them all.
What goes into the bytes comes from `scoring`, through cached tables.
"""

from collections.abc import Callable, Iterable
from functools import cache

from rules.cards import DECK, SUITS, Card
from rules.cells import DOWN, RIGHT, SIDES, Cell, open_after
from rules.quincunx.board import SIDE, Deal
from rules.quincunx.scoring import (
    BOX,
    FLUSH_POINTS,
    FLUSH_SHAPES,
    PAIR_POINTS,
    PARTNERS,
    beside,
    heights,
    power,
    runs,
    unpaired,
)

Row = int  # a byte for each card of the deck
WIDTH = len(DECK)
ZERO = 40  # the byte for no points, so that no score is below 1
ONE = {card: 1 << 8 * card.order for card in DECK}
_GAP = heights(False)[None]


def row_of(worth: Callable[[Card], int]) -> Row:
    return sum(worth(card) * ONE[card] for card in DECK)


def mask_of(cards: Iterable[Card]) -> Row:
    return 255 * sum([ONE[card] for card in cards])


_ALL = mask_of(DECK)
_BLANK = row_of(lambda card: ZERO)
_SHOWING = {suit: sum(ONE[card] for card in DECK if suit in card.suits) for suit in SUITS}


@cache
def _beside(neighbour: Card) -> tuple[Row, Row]:
    """Each card's points, and its draws, from one neighbour."""
    made = {card: beside(card)[RIGHT][neighbour] for card in DECK}
    return row_of(lambda card: made[card][1]), row_of(lambda card: made[card][2])


@cache
def _by_height(pawns: bool) -> dict[int, list[Card]]:
    height = heights(pawns)
    return {each: [card for card in DECK if height[card] == each] for each in height.values()}


@cache
def _along(pawns: bool, sideways: bool, *line: int) -> Row:
    """Each card's points from runs, in the middle of four heights in a line."""
    cards = _by_height(pawns)
    grid = {cell: cards[height][0] for cell, height in zip((-2, -1, 1, 2), line, strict=True)}
    row = 0
    for height in cards.keys() & {near + rise for near in line[1:3] for rise in (-1, 0, 1)}:
        for run in runs(grid, cards[height][0], 0, RIGHT, pawns):
            lost = PAIR_POINTS * len(unpaired(run)) if sideways else 0
            row += (run.points - lost) * sum(ONE[card] for card in cards[height])
    return row


class Chart:
    __slots__ = ("_counted", "_heights", "_partners", "deal", "draws", "grid", "open_cells", "points")

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.grid: dict[Cell, Card] = {}
        self.open_cells = [] if deal.floats else list(deal.area)
        self.points = dict.fromkeys(deal.area, _BLANK)  # by empty cell
        self.draws = dict.fromkeys(deal.area, 0)
        self._heights = [_GAP] * (14 * DOWN)  # by cell, with room for walking off any edge
        self._counted: dict[object, Row] = {}  # what each line and box has added to a cell so far
        self._partners: dict[str, tuple[Cell, Row]] = {}  # by suit: a lone Ace or Crown, and who it awaits

    def copy(self) -> "Chart":
        twin = Chart.__new__(Chart)
        twin.deal, twin.grid, twin.open_cells = self.deal, self.grid.copy(), self.open_cells.copy()
        twin.points, twin.draws, twin._heights = self.points.copy(), self.draws.copy(), self._heights.copy()
        twin._counted, twin._partners = self._counted.copy(), self._partners.copy()
        return twin

    def worth(self, card: Card, cell: Cell) -> tuple[int, int]:
        """A placement's points and draws."""
        shift = 8 * card.order
        return (self.points[cell] >> shift & 255) - ZERO, self.draws[cell] >> shift & 255

    def best(self, hand: Row, bonus: Row = 0, per_draw: int = 0) -> tuple[Card, Cell]:
        """The placement from a `mask_of` cards that scores most, counting any extras."""
        points, draws = self.points, self.draws
        if bonus or per_draw:
            rows = [points[cell] + bonus + per_draw * draws[cell] for cell in self.open_cells]
        else:
            rows = [points[cell] for cell in self.open_cells]
        flat = b"".join([(row & hand).to_bytes(WIDTH, "little") for row in rows])
        at, order = divmod(flat.index(max(flat.translate(None, b"\0"))), WIDTH)
        return DECK[order], self.open_cells[at]

    def tops(self, cards: Iterable[Card]) -> list[int]:
        """Each card's points on its best cell."""
        points = self.points
        flat = b"".join([(points[cell] & _ALL).to_bytes(WIDTH, "little") for cell in self.open_cells])
        return [max(flat[card.order :: WIDTH], default=ZERO) - ZERO for card in cards]

    def cell_tops(self, hand: Row) -> list[int]:
        """Each open cell's points with the best of a `mask_of` cards."""
        return [max((self.points[cell] & hand).to_bytes(WIDTH, "little")) - ZERO for cell in self.open_cells]

    def points_on(self, cell: Cell, cards: Iterable[Card]) -> list[int]:
        row = (self.points[cell] & _ALL).to_bytes(WIDTH, "little")
        return [row[card.order] - ZERO for card in cards]

    def place(self, card: Card, cell: Cell) -> None:
        points, style = self.points, self.deal.style
        self.grid[cell] = card
        del points[cell]
        if self.deal.floats:
            self.open_cells = list(open_after(self.grid, self.open_cells, cell, SIDES, SIDE))
        else:
            self.open_cells.remove(cell)
        gain, draw = _beside(card)
        for step in SIDES:
            if cell + step in points:
                points[cell + step] += gain
                self.draws[cell + step] += draw
        self._count_runs(card, cell)
        self._count_power(card, cell)
        if style.flush:
            self._count_flushes(cell)

    def _count_runs(self, card: Card, cell: Cell) -> None:
        points, counted, at = self.points, self._counted, self._heights
        pawns = self.deal.style.pawns
        at[cell] = heights(pawns)[card]
        for step in self.deal.style.run_lines:
            for way in (step, -step):
                gap = cell + way
                if gap not in points:
                    gap += way
                    if gap not in points:
                        continue
                line = at[gap - 2 * step], at[gap - step], at[gap + step], at[gap + 2 * step]
                if row := _along(pawns, step in SIDES, *line):
                    points[gap] += row - counted.get((gap, step), 0)
                    counted[gap, step] = row

    def _count_power(self, card: Card, cell: Cell) -> None:
        if card.is_number:
            for suit in card.suits:
                if suit in self._partners:
                    self._add_power(suit, card.value)
        elif card in PARTNERS and not self._partners.pop(card.suits, None):
            self._partners[card.suits] = cell, ONE[PARTNERS[card]]
            self._add_power(card.suits, power(self.grid, card.suits))

    def _add_power(self, suit: str, gain: int) -> None:
        cell, partner = self._partners[suit]
        for step in SIDES:
            if cell + step in self.points:
                self.points[cell + step] += gain * partner

    def _count_flushes(self, cell: Cell) -> None:
        grid = self.grid
        for which, shape in _shapes_within(cell, self.deal.area[-1]):
            gaps = [each for each in shape if each not in grid]
            if len(gaps) == 1:
                first, second, third = [grid[each].suits for each in shape if each in grid]
                for suit in first:
                    if suit in second and suit in third:
                        before = self._counted.get(key := (gaps[0], which), 0)
                        self._counted[key] = before | _SHOWING[suit]
                        self.points[gaps[0]] += FLUSH_POINTS * (self._counted[key] - before)


@cache
def _shapes_within(cell: Cell, corner: Cell) -> list[tuple[object, list[Cell]]]:
    """The flush shapes through a cell that fit from a1 to `corner`, each after its line or box."""
    return [
        ((kind, cell + steps[0] if kind == BOX else which), [cell + step for step in steps])
        for kind, which, steps in FLUSH_SHAPES
        if all(0 <= cell + step <= corner and (cell + step) % DOWN <= corner % DOWN for step in steps)
    ]
