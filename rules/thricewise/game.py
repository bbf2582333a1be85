"""Thricewise: pick in secret, then place in rank order on a floating grid."""

import re
from collections.abc import Sequence
from functools import cache
from operator import add
from random import Random
from typing import NamedTuple

from rules.cards import BASIC_DECK, Card, Cards, in_order, without
from rules.cells import CELL_NAMES, Cell, Grid, cells
from rules.dealer import Dealer
from rules.game import Event, Events, Game, Move, Option, Setup, replaced
from rules.thricewise.growth import opened
from rules.thricewise.scoring import Trio, trios

HAND = 3
_PICK = {card: f"pick {card.code}" for card in BASIC_DECK}
_PLACE = {
    card: {cell: f"place {card.code} {name}" for cell, name in CELL_NAMES.items()} for card in BASIC_DECK
}
_PICKED = {move: card for card, move in _PICK.items()}
_PLACED = {move: (card, cell) for card, moves in _PLACE.items() for cell, move in moves.items()}


class Revealed(NamedTuple):
    turn: int
    picks: Cards  # by seat
    order: tuple[int, ...]  # who places; everyone else tied
    earlier: tuple[Cards, ...]  # by seat, the cards deferred before this turn


class Placed(NamedTuple):
    seat: int
    card: Card
    cell: Cell
    trios: tuple[Trio, ...]

    @property
    def points(self) -> int:
        return sum([trio.points for trio in self.trios])


class Board(NamedTuple):
    """Everything that lies face up."""

    setup: Setup
    turn: int  # from 1
    grid: Grid
    open_cells: tuple[Cell, ...]
    face_up: tuple[Cards, ...]  # by seat: deferred cards, and a revealed pick until it is placed
    order: tuple[int, ...]  # seats still to place this turn; empty while picking
    scores: tuple[int, ...]
    placed: tuple[Placed, ...]  # in the latest turn that had any placing
    past: tuple[tuple[Grid, Cards], ...] = ()  # each turn's picks by seat, with the grid they were picked for

    @property
    def turns(self) -> int:
        players = self.setup.players
        return (len(BASIC_DECK) - len(_first_cells(players))) // players

    @property
    def over(self) -> bool:
        return self.turn > self.turns

    @property
    def overlaps(self) -> bool:
        return bool(self.setup.options["overlaps"])

    def placing(self, seat: int, card: Card, cell: Cell) -> Placed:
        """What a placement would score, without making it."""
        return Placed(seat, card, cell, trios(self.grid, card, cell, self.overlaps))


class State(NamedTuple):
    board: Board
    hands: tuple[Cards, ...]  # a pick stays in its hand until the reveal
    picks: tuple[Card | None, ...]
    picked: tuple[bool, ...]  # the public side of `picks`
    pile: Cards


class View(NamedTuple):
    board: Board
    seat: int | None
    hand: Cards
    pick: Card | None
    picked: tuple[bool, ...]
    hand_size: int  # the same for every seat


def _first_cells(players: int) -> tuple[Cell, ...]:
    return cells("e5 f5 g5 e6 f6 g6" if players % 2 else "e5 f5 e6 f6")


def picking(card: Card) -> Move:
    return _PICK[card]


def placement(card: Card, cell: Cell) -> Move:
    return _PLACE[card][cell]


class Thricewise(Game[State, View]):
    name = "thricewise"
    title = "Thricewise"
    players = range(2, 6)
    options = (Option("overlaps", "Every trio scores, also overlapping ones of one kind in one line"),)
    notation = re.compile(r"pick \w+|place \w+ [a-z]\d+")

    def start(self, setup: Setup, dealer: Dealer) -> State:
        players = setup.players
        first = _first_cells(players)
        deck = dealer.shuffle("deal", BASIC_DECK)
        grid, deck = dict(zip(first, deck, strict=False)), deck[len(first) :]
        open_cells: tuple[Cell, ...] = ()
        for cell in first:
            open_cells = opened(grid, open_cells, cell)
        board = Board(setup, 1, grid, open_cells, ((),) * players, (), (0,) * players, ())
        hands = tuple(in_order(deck[seat * HAND : (seat + 1) * HAND]) for seat in range(players))
        return State(board, hands, (None,) * players, (False,) * players, deck[players * HAND :])

    def waiting(self, state: State) -> tuple[int, ...]:
        if order := state.board.order:
            return order[:1]
        return _yet_to_pick(state.picked) if state.hands[0] else ()

    def view(self, state: State, seat: int | None) -> View:
        board, hands, picks, picked, _ = state
        if seat is None:
            return View(board, None, (), None, picked, len(hands[0]))
        return View(board, seat, hands[seat], picks[seat], picked, len(hands[0]))

    def legal_moves(self, view: View) -> Sequence[Move]:
        board = view.board
        if not board.order:
            return [_PICK[card] for card in view.hand]
        if view.seat != board.order[0]:
            return ()
        moves: list[Move] = []
        for card in board.face_up[board.order[0]]:
            onto = _PLACE[card]
            for cell in board.open_cells:
                moves.append(onto[cell])
        return moves

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, Events]:
        if move in _PICKED:
            return _pick(state, seat, _PICKED[move])
        card, cell = _PLACED[move]
        return _place(state, seat, card, cell)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.board.scores

    def scored(self, event: Event) -> Sequence[tuple[int, int]]:
        return [(event.seat, event.points)] if isinstance(event, Placed) else []

    def is_forced(self, state: State, seat: int) -> bool:
        board = state.board
        if board.order:
            return len(board.face_up[seat]) == len(board.open_cells) == 1
        return len(state.hands[seat]) == 1

    def sample(self, view: View, rng: Random) -> State:
        pile = list(unseen(view))
        rng.shuffle(pile)
        hands: list[Cards] = []
        picks: list[Card | None] = []
        for seat, picked in enumerate(view.picked):
            if seat == view.seat:
                hands.append(view.hand)
                picks.append(view.pick)
            else:
                hands.append(in_order([pile.pop() for _ in range(view.hand_size)]))
                picks.append(rng.choice(hands[seat]) if picked else None)
        return State(view.board, tuple(hands), tuple(picks), view.picked, tuple(pile))


def unseen(view: View) -> Cards:
    seen = {*view.board.grid.values(), *view.hand}.union(*view.board.face_up)
    return tuple(card for card in BASIC_DECK if card not in seen)


@cache
def placing_order(ranks: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that place, given the rank that each picked."""
    return tuple(ranks.index(rank) for rank in sorted(ranks) if ranks.count(rank) == 1)


@cache
def _yet_to_pick(picked: tuple[bool, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, done in enumerate(picked) if not done)


# Boards are built field by field below, since `_replace` takes several times as long.


def _pick(state: State, seat: int, card: Card) -> tuple[State, Events]:
    board, hands, picks, picked, pile = state
    picks, picked = replaced(picks, seat, card), replaced(picked, seat, True)
    if not all(picked):
        return State(board, hands, picks, picked, pile), ()
    setup, turn, grid, open_cells, earlier, _, scores, placed, past = board
    shown = tuple(filter(None, picks))
    order = placing_order(tuple([pick.value for pick in shown]))
    revealed = Revealed(turn, shown, order, earlier)
    face_up = tuple(map(add, earlier, zip(shown)))
    hands = tuple(map(without, hands, shown))
    if order:
        placed = ()
    else:
        turn, (hands, pile) = turn + 1, _draw(hands, pile)
    board = Board(setup, turn, grid, open_cells, face_up, order, scores, placed, (*past, (grid, shown)))
    return State(board, hands, (None,) * len(picks), (False,) * len(picks), pile), (revealed,)


def _place(state: State, seat: int, card: Card, cell: Cell) -> tuple[State, Events]:
    board, hands, picks, picked, pile = state
    setup, turn, grid, open_cells, face_up, order, scores, placed, past = board
    event = board.placing(seat, card, cell)
    if event.trios:
        scores = replaced(scores, seat, scores[seat] + event.points)
    grid = {**grid, cell: card}
    open_cells = opened(grid, open_cells, cell)
    face_up = replaced(face_up, seat, without(face_up[seat], card))
    if not face_up[seat]:
        order = order[1:]
    if not order:
        turn, (hands, pile) = turn + 1, _draw(hands, pile)
    board = Board(setup, turn, grid, open_cells, face_up, order, scores, (*placed, event), past)
    return State(board, hands, picks, picked, pile), (event,)


def _draw(hands: tuple[Cards, ...], pile: Cards) -> tuple[tuple[Cards, ...], Cards]:
    if len(pile) < len(hands):
        return hands, pile
    return tuple(map(in_order, map(add, hands, zip(pile)))), pile[len(hands) :]
