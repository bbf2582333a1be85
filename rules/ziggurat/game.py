"""Ziggurat Demolition Throwdown: wizards knock down each other's towers of pyramids."""

import re
from collections.abc import Sequence

from rules.cards import in_order
from rules.dealer import Dealer
from rules.game import Event, Events, Game, Move, Option, Outcome, Setup
from rules.ziggurat import moves, turn
from rules.ziggurat.combat import NEEDS
from rules.ziggurat.state import HAND, Attack, Board, Hit, State, View, deck
from rules.ziggurat.towers import FIRST_TOWERS, GREEN, SIZES, ways_to_use


class Ziggurat(Game[State, View]):
    name = "ziggurat"
    title = "Ziggurat Demolition Throwdown"
    players = range(2, 6)
    options = (
        Option("pawns", "Play with the four Pawns", True),
        Option("courts", "Play with the four Courts", True),
        Option("tens", "Pawns and Courts count 10 in attack and can't be played in defence"),
        Option("knockout", "How many lost towers put a player out", 5, range(4, 6)),
    )
    notation = re.compile(
        r"draw|take|change [a-z]+|crumble \d+|remodel \w+(\+\w+){2}( \d+ [a-z]+)?"
        r"|(attack \w+ \d+\.\d+( excuse)?|defend \w+(\+\w+)*)( green \d+)?"
    )

    @property
    def short_title(self) -> str:
        return "Ziggurat"

    def start(self, setup: Setup, dealer: Dealer) -> State:
        players = setup.players
        cards = dealer.shuffle("deal", deck(setup))
        hands = tuple(in_order(cards[seat * HAND : (seat + 1) * HAND]) for seat in range(players))
        pile = cards[players * HAND :]
        board = Board(
            setup,
            turn=1,
            active=0,
            tasks=(),
            towers=(FIRST_TOWERS,) * players,
            scrapyard=((GREEN,) * players,) * len(SIZES),
            points=(0,) * players,
            discards=(),
            pile_size=len(pile),
            reshuffles=0,
            back_of=dict.fromkeys(deck(setup), 0),  # in deck order: the shuffled order is a secret
            backs=((0,) * HAND,) * players,
            recent=(),
        )
        return State(board, hands, pile, dealer)

    def waiting(self, state: State) -> tuple[int, ...]:
        seat = state.board.awaited
        return () if seat is None else (seat,)

    def view(self, state: State, seat: int | None) -> View:
        return View(state.board, seat, () if seat is None else state.hands[seat])

    def legal_moves(self, view: View) -> Sequence[Move]:
        return moves.legal_moves(view)

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, Events]:
        return turn.apply(state, seat, move)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.board.scores

    def standing(self, state: State) -> tuple[int, ...]:
        return tuple(points + state.board.pips(seat) for seat, points in enumerate(state.board.points))

    def outcome(self, state: State) -> Outcome | None:
        if state.board.active is not None:
            return None
        winner = state.board.winner
        return Outcome(() if winner is None else (winner,))

    def scored(self, event: Event) -> Sequence[tuple[int, int]]:
        return [(event.seat, event.points)] if isinstance(event, Hit) and event.points else []

    def is_forced(self, state: State, seat: int) -> bool:
        board = state.board
        if board.tasks:
            return not isinstance(board.task, Attack) and len(moves.legal_moves(View(board, seat, ()))) == 1
        armed = any(ways_to_use(board.towers[seat], needed) for needed in NEEDS.values())
        return board.hand_size(seat) < (1 if armed else 3)
