"""Thricewise: pick in secret, then place in rank order on a floating grid."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rules.cards import BASIC_DECK, CARDS, Card, Cards, in_order, without
from rules.cells import CELL_NAMES, CELLS, SIDES_AND_CORNERS, Cell, Grid, cells, open_after
from rules.dealer import Dealer
from rules.game import Event, Events, Game, Move, Option, Setup, replaced
from rules.thricewise.scoring import Trio, trios

HAND, LIMIT = 3, 6
_PICK = {card: f"pick {card.code}" for card in BASIC_DECK}
_PLACE = {
    card: {cell: f"place {card.code} {name}" for cell, name in CELL_NAMES.items()} for card in BASIC_DECK
}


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
        return sum(trio.points for trio in self.trios)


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

    @property
    def turns(self) -> int:
        players = self.setup.players
        return (len(BASIC_DECK) - len(_first_cells(players))) // players

    @property
    def over(self) -> bool:
        return self.turn > self.turns

    def placing(self, seat: int, card: Card, cell: Cell) -> Placed:
        """What a placement would score, without making it."""
        return Placed(seat, card, cell, trios(self.grid, card, cell, bool(self.setup.options["overlaps"])))


class State(NamedTuple):
    board: Board
    hands: tuple[Cards, ...]  # a pick stays in its hand until the reveal
    picks: tuple[Card | None, ...]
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
            open_cells = open_after(grid, open_cells, cell, SIDES_AND_CORNERS, LIMIT)
        board = Board(setup, 1, grid, open_cells, ((),) * players, (), (0,) * players, ())
        hands = tuple(in_order(deck[seat * HAND : (seat + 1) * HAND]) for seat in range(players))
        return State(board, hands, (None,) * players, deck[players * HAND :])

    def waiting(self, state: State) -> tuple[int, ...]:
        if state.board.order:
            return state.board.order[:1]
        if not state.hands[0]:
            return ()
        return tuple([seat for seat, pick in enumerate(state.picks) if pick is None])

    def view(self, state: State, seat: int | None) -> View:
        board, hands, picks, _ = state
        picked = tuple([pick is not None for pick in picks])
        if seat is None:
            return View(board, None, (), None, picked, len(hands[0]))
        return View(board, seat, hands[seat], picks[seat], picked, len(hands[0]))

    def legal_moves(self, view: View) -> Sequence[Move]:
        board = view.board
        if not board.order:
            return [_PICK[card] for card in view.hand]
        if view.seat != board.order[0]:
            return ()
        return [_PLACE[card][cell] for card in board.face_up[board.order[0]] for cell in board.open_cells]

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, Events]:
        words = move.split()
        if words[0] == "pick":
            return _pick(state, seat, CARDS[words[1]])
        return _place(state, seat, CARDS[words[1]], CELLS[words[2]])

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
        return State(view.board, tuple(hands), tuple(picks), tuple(pile))


def unseen(view: View) -> Cards:
    seen = {*view.board.grid.values(), *view.hand}.union(*view.board.face_up)
    return tuple(card for card in BASIC_DECK if card not in seen)


def _pick(state: State, seat: int, card: Card) -> tuple[State, Events]:
    board, hands, picks, pile = state
    picks = replaced(picks, seat, card)
    shown = tuple([pick for pick in picks if pick])
    if len(shown) < len(picks):
        return State(board, hands, picks, pile), ()
    ranks = [pick.value for pick in shown]
    order = tuple([ranks.index(rank) for rank in sorted(ranks) if ranks.count(rank) == 1])
    face_up = tuple([(*cards, pick) for cards, pick in zip(board.face_up, shown, strict=True)])
    revealed = Revealed(board.turn, shown, order, board.face_up)
    board = board._replace(face_up=face_up, order=order, placed=() if order else board.placed)
    state = State(board, tuple(map(without, hands, shown)), (None,) * len(picks), pile)
    return state if order else _next_turn(state), (revealed,)


def _place(state: State, seat: int, card: Card, cell: Cell) -> tuple[State, Events]:
    board = state.board
    placed = board.placing(seat, card, cell)
    grid = {**board.grid, cell: card}
    left = without(board.face_up[seat], card)
    board = Board(
        board.setup,
        board.turn,
        grid,
        open_after(grid, board.open_cells, cell, SIDES_AND_CORNERS, LIMIT),
        replaced(board.face_up, seat, left),
        board.order if left else board.order[1:],
        replaced(board.scores, seat, board.scores[seat] + placed.points),
        (*board.placed, placed),
    )
    state = State(board, state.hands, state.picks, state.pile)
    return state if board.order else _next_turn(state), (placed,)


def _next_turn(state: State) -> State:
    board, hands, picks, pile = state
    if len(pile) >= len(hands):
        hands = tuple([in_order((*hand, card)) for hand, card in zip(hands, pile, strict=False)])
        pile = pile[len(hands) :]
    return State(board._replace(turn=board.turn + 1), hands, picks, pile)
