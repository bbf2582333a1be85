"""Thricewise: pick in secret, then place in rank order on a floating grid."""

import re
from collections.abc import Sequence
from functools import cache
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
PICKED = {move: card for card, move in _PICK.items()}
PLACED = {move: (card, cell) for card, moves in _PLACE.items() for cell, move in moves.items()}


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
    scores: tuple[int, ...]
    order: tuple[int, ...] = ()  # seats still to place this turn; empty while picking
    placed: tuple[Placed, ...] = ()  # in the latest turn that had any placing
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
    pile: Cards


class View(NamedTuple):
    board: Board
    picked: tuple[bool, ...]  # by seat
    hand_size: int  # the same for every seat
    seat: int | None = None
    hand: Cards = ()
    pick: Card | None = None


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
        board = Board(
            setup, turn=1, grid=grid, open_cells=open_cells, face_up=((),) * players, scores=(0,) * players
        )
        hands = tuple(in_order(deck[seat * HAND : (seat + 1) * HAND]) for seat in range(players))
        return State(board, hands, picks=(None,) * players, pile=deck[players * HAND :])

    def waiting(self, state: State) -> tuple[int, ...]:
        if order := state.board.order:
            return order[:1]
        if state.board.over:
            return ()
        return tuple(seat for seat, pick in enumerate(state.picks) if pick is None)

    def view(self, state: State, seat: int | None) -> View:
        picked, hand_size = tuple(pick is not None for pick in state.picks), len(state.hands[0])
        if seat is None:
            return View(state.board, picked, hand_size)
        return View(state.board, picked, hand_size, seat=seat, hand=state.hands[seat], pick=state.picks[seat])

    def legal_moves(self, view: View) -> Sequence[Move]:
        board = view.board
        if not board.order:
            return [_PICK[card] for card in view.hand]
        if view.seat != board.order[0]:
            return ()
        return [_PLACE[card][cell] for card in board.face_up[board.order[0]] for cell in board.open_cells]

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, Events]:
        if move in PICKED:
            return _pick(state, seat, PICKED[move])
        card, cell = PLACED[move]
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


def unseen(view: View) -> Cards:
    seen = {*view.board.grid.values(), *view.hand}.union(*view.board.face_up)
    return tuple(card for card in BASIC_DECK if card not in seen)


@cache
def placing_order(ranks: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that place, given the rank that each picked."""
    return tuple(ranks.index(rank) for rank in sorted(ranks) if ranks.count(rank) == 1)


def _pick(state: State, seat: int, card: Card) -> tuple[State, Events]:
    board, picks = state.board, replaced(state.picks, seat, card)
    if None in picks:
        return state._replace(picks=picks), ()
    shown = tuple(filter(None, picks))
    order = placing_order(tuple(pick.value for pick in shown))
    revealed = Revealed(board.turn, shown, order, earlier=board.face_up)
    board = board._replace(
        face_up=tuple((*cards, pick) for cards, pick in zip(board.face_up, shown, strict=True)),
        order=order,
        placed=() if order else board.placed,
        past=(*board.past, (board.grid, shown)),
    )
    hands = tuple(without(hand, pick) for hand, pick in zip(state.hands, shown, strict=True))
    state = State(board, hands, picks=(None,) * len(picks), pile=state.pile)
    return (state if order else _next_turn(state)), (revealed,)


def _place(state: State, seat: int, card: Card, cell: Cell) -> tuple[State, Events]:
    board = state.board
    placed = board.placing(seat, card, cell)
    grid, left = {**board.grid, cell: card}, without(board.face_up[seat], card)
    board = board._replace(
        grid=grid,
        open_cells=opened(grid, board.open_cells, cell),
        face_up=replaced(board.face_up, seat, left),
        order=board.order if left else board.order[1:],
        scores=replaced(board.scores, seat, board.scores[seat] + placed.points),
        placed=(*board.placed, placed),
    )
    state = state._replace(board=board)
    return (state if board.order else _next_turn(state)), (placed,)


def _next_turn(state: State) -> State:
    hands, pile = state.hands, state.pile
    if len(pile) >= len(hands):
        hands = tuple(in_order((*hand, card)) for hand, card in zip(hands, pile, strict=False))
        pile = pile[len(hands) :]
    return state._replace(board=state.board._replace(turn=state.board.turn + 1), hands=hands, pile=pile)
