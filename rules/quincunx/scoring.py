"""What a card scores where it lands, and what it costs if it never does."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from rules.cards import ACE, CARDS, CROWN, DECK, EXCUSE, PAWN, Card
from rules.cells import DOWN, LINES, RIGHT, SIDES, Cell, Grid

SUM, ACE_SUM, DRAW, PAIR = "sum", "ace sum", "draw", "pair"
TRIPLE, STRAIGHT, POWER, FLUSH, BOX = "three of a kind", "straight", "power play", "flush", "flush box"
PAIR_POINTS, TRIPLE_POINTS, STRAIGHT_POINTS, FLUSH_POINTS = 5, 30, 20, 10

# No play scores less than −9 on four sides, or more than 13 on four sides with two threes of a kind,
# four straights, a full power play and eight flushes.
TOTALS = range(-40, 321)

COSTS = {card: {ACE: 15, PAWN: 10}.get(card.rank, card.value) for card in DECK}
PARTNERS = {
    card: CARDS[(CROWN if card.rank == ACE else ACE) + card.suits]
    for card in DECK
    if card.rank in (ACE, CROWN)
}

_BOX = (0, RIGHT, DOWN, DOWN + RIGHT)
# Every four cells through the new card that could be a flush, as (kind, which line or box, steps).
FLUSH_SHAPES = (
    *((FLUSH, step, tuple((at - back) * step for at in range(4))) for step in LINES for back in range(4)),
    *((BOX, corner, tuple(step - corner for step in _BOX)) for corner in _BOX),
)


class Style(NamedTuple):
    """The parts of a setup that change scoring."""

    pawns: bool
    flush: bool
    diagonals: bool  # whether straights and threes of a kind count on them

    @property
    def run_lines(self) -> tuple[int, ...]:
        return LINES if self.diagonals else (RIGHT, DOWN)


class Part(NamedTuple):
    kind: str
    steps: tuple[int, ...]  # from the new card: to the neighbour, or to each cell of the line or box
    points: int
    neighbour: Card | None = None

    def cells(self, origin: Cell) -> list[Cell]:
        return [origin + step for step in self.steps]


Parts = tuple[Part, ...]
Score = tuple[Parts, int, int]  # the parts, their points and their draws


def cost(hand: Iterable[Card]) -> int:
    return sum([COSTS[card] for card in hand])


def pips(card: Card) -> int:
    """What a card counts against a neighbour."""
    return 1 if card.rank == PAWN else card.value


def _sum(card: Card, neighbour: Card) -> tuple[str, int]:
    both = pips(card) + pips(neighbour)
    if both in (11, 20):
        return DRAW, 0
    if both >= 10:
        return SUM, both - 10
    if 1 in (pips(card), pips(neighbour)) and set(card.suits) & set(neighbour.suits):
        return ACE_SUM, both
    return SUM, -both


def _beside(card: Card, neighbour: Card, step: int) -> Score:
    if EXCUSE in (card, neighbour):
        return (), 0, 0
    kind, points = _sum(card, neighbour)
    made = [(kind, points), (PAIR, PAIR_POINTS)] if card.rank == neighbour.rank else [(kind, points)]
    parts = tuple(Part(kind, (step,), points, neighbour) for kind, points in made)
    return parts, sum(part.points for part in parts), int(kind == DRAW)


@cache
def beside(card: Card) -> dict[int, dict[Card, Score]]:
    """By side and by neighbour, what a card makes: their sum, and any pair."""
    return {step: {other: _beside(card, other, step) for other in DECK} for step in SIDES}


@cache
def heights(pawns: bool) -> dict[Card | None, int]:
    """Each card's place in rank order. A gap and the Excuse stand too far off to join anything."""
    above_nine = {PAWN: 10, CROWN: 11 if pawns else 10}
    return {None: -9, **{card: above_nine.get(card.rank, card.value) or -9 for card in DECK}}


def runs(grid: Grid, card: Card, cell: Cell, step: int, pawns: bool) -> Iterator[Part]:
    """The three of a kind and the straight, at most one of each, that a card makes along one line."""
    at, height = grid.get, heights(pawns)
    own = height[card]
    if own < 0:  # the Excuse
        return
    for kind, rises, points in ((TRIPLE, (0,), TRIPLE_POINTS), (STRAIGHT, (1, -1), STRAIGHT_POINTS)):
        for rise in rises:
            back = on = 1
            while height[at(cell - back * step)] == own - back * rise:
                back += 1
            while height[at(cell + on * step)] == own + on * rise:
                on += 1
            if back + on > 3:
                yield Part(kind, tuple(range((1 - back) * step, on * step, step)), points)
                break


def power(grid: Grid, suit: str) -> int:
    return sum([card.value for card in grid.values() if suit in card.suits and card.is_number])


def unpaired(run: Part) -> list[int]:
    """The sides on which a three of a kind takes the place of a pair."""
    return [step for step in run.steps if step in SIDES] if run.kind == TRIPLE else []


def _flushes(grid: Grid, card: Card, cell: Cell) -> Iterable[Part]:
    found = {}
    for kind, which, steps in FLUSH_SHAPES:
        others = [grid[cell + step].suits for step in steps if step and cell + step in grid]
        if len(others) == 3 and set(card.suits).intersection(*others):
            found[kind, which] = Part(kind, steps, FLUSH_POINTS)
    return found.values()


def score(grid: Grid, card: Card, cell: Cell, style: Style) -> Score:
    """Everything that `card` makes by landing on `cell`, neighbours first."""
    pawns, flush, _ = style
    at, height, partner = grid.get, heights(pawns), PARTNERS.get(card)
    parts: Parts = ()
    extras: list[Part] = []
    points = draws = 0
    for step, against in beside(card).items():
        if neighbour := at(cell + step):
            made, gain, draw = against[neighbour]
            parts, points, draws = parts + made, points + gain, draws + draw
            if neighbour is partner:
                extras.append(Part(POWER, (step,), power(grid, card.suits), neighbour))
    own = height[card]
    for step in style.run_lines:
        # Any run has two even steps of rank next to the card. Few lines pass this cheap test.
        back, on = height[at(cell - step)] - own, height[at(cell + step)] - own
        if (-2 < back < 2 and (on == -back or height[at(cell - 2 * step)] - own == 2 * back)) or (
            -2 < on < 2 and height[at(cell + 2 * step)] - own == 2 * on
        ):
            extras += runs(grid, card, cell, step, pawns)
    if flush:
        extras += _flushes(grid, card, cell)
    if extras:
        lost = [(PAIR, step) for part in extras for step in unpaired(part)]
        parts = (*[part for part in parts if (part.kind, part.steps[0]) not in lost], *extras)
        points = sum([part.points for part in parts])
    return parts, points, draws
