"""Centrifuge: a trick's total decides whether its highest or its lowest card wins."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.cards import ACES, Cards, in_order, without
from rules.centrifuge.scoring import Tally, seating_for, tally
from rules.centrifuge.table import Board, Holding, View
from rules.centrifuge.tricks import PACK, Trick, playable
from rules.dealer import Dealer
from rules.errors import BadSetup
from rules.game import Event, Events, Game, Move, Option, Options, Setup, replaced

PLAY = {card: f"play {card.code}" for card in PACK}
CARD_OF = {move: card for card, move in PLAY.items()}


class Played(NamedTuple):
    trick: Trick  # ending with the card just played


class Scored(NamedTuple):
    tally: Tally
    scores: tuple[int, ...]  # by side, with this hand's points
    tied: bool  # the game would be over but for a tie for the lead


class State(NamedTuple):
    board: Board
    hands: tuple[Cards, ...]  # by position
    aces: Cards  # by position, then the spare ones
    spare: Cards
    dealer: Dealer


class Centrifuge(Game[State, View]):
    name = "centrifuge"
    title = "Centrifuge"
    players = range(2, 7)
    options = (
        Option("target", "The score that ends the game", 10, range(1, 51)),
        Option("hands", "The game also ends after this many hands", 6, range(1, 21)),
        Option("teams", "4 or 6 players: one partner collects their suit while the other avoids theirs"),
        Option("cancellation", "With teams or two players: partners pool the cards they take"),
        Option("both_teams", "Two players: your left hand is your opponent's negative partner"),
    )
    notation = re.compile(r"play \w+")

    def settle(self, players: int, options: Options) -> Options:
        if options["teams"] and players == 2:
            raise BadSetup("two players each hold a whole team already; turn teams off, or seat 4 or 6")
        if options["teams"] and players not in (4, 6):
            raise BadSetup(f"teams needs 4 or 6 players, not {players}; add a player or turn teams off")
        if options["both_teams"] and players != 2:
            raise BadSetup(f"both_teams is for 2 players, not {players}; turn it off or seat only two")
        if options["both_teams"] and options["cancellation"]:
            raise BadSetup("both_teams and cancellation can't go together; turn one of them off")
        if options["cancellation"] and players != 2 and not options["teams"]:
            raise BadSetup("cancellation needs partners; turn it off, seat 2, or seat 4 or 6 with teams on")
        return options

    def teams(self, setup: Setup) -> tuple[tuple[int, ...], ...]:
        seating = seating_for(setup, 1)
        return tuple(tuple(seating.seats_of(side)) for side in range(seating.sides))

    def start(self, setup: Setup, dealer: Dealer) -> State:
        return _deal(setup, dealer, scores=(0,) * seating_for(setup, 1).sides, last=None, closing=False)

    def waiting(self, state: State) -> tuple[int, ...]:
        board = state.board
        turn = board.trick.turn
        return (board.seating.seat(turn),) if state.hands[turn] else ()

    def view(self, state: State, seat: int | None) -> View:
        board, hands, aces, _, _ = state
        if seat is None:
            return View(board, None, ())
        holding = Holding(seat, aces[seat], hands[seat])
        if board.setup.players > 2:
            return View(board, seat, (holding,))
        return View(board, seat, (holding, Holding(seat + 2, aces[seat + 2], hands[seat + 2])))

    def legal_moves(self, view: View) -> Sequence[Move]:
        trick = view.board.trick
        turn = trick.turn
        for position, _, cards in view.holdings:
            if position == turn:
                return [PLAY[card] for card in playable(cards, trick.cards)]
        return ()

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, Events]:
        board, card = state.board, CARD_OF[move]
        turn, trick = board.trick.turn, board.trick.adding(card)
        if trick.complete:
            board = board._replace(
                tricks=(*board.tricks, trick), trick=Trick(trick.positions, trick.next_leader)
            )
        else:
            board = board._replace(trick=trick)
        hands = replaced(state.hands, turn, without(state.hands[turn], card))
        state, played = state._replace(board=board, hands=hands), Played(trick)
        if any(hands):
            return state, (played,)
        state, scored = _score(state)
        return state, (played, scored)

    def scores(self, state: State) -> tuple[int, ...]:
        board = state.board
        return tuple(board.scores[board.seating.side(seat)] for seat in range(board.setup.players))

    def scored(self, event: Event) -> Sequence[tuple[int, int]]:
        if not isinstance(event, Scored):
            return []
        seating = event.tally.seating
        return [(seat, event.tally.points(seating.side(seat))) for seat in range(seating.players)]

    def is_forced(self, state: State, seat: int) -> bool:
        return state.board.cards_left(state.board.trick.turn) == 1


def _deal(setup: Setup, dealer: Dealer, scores: tuple[int, ...], last: Tally | None, closing: bool) -> State:
    hand = last.hand + 1 if last else 1
    seating = seating_for(setup, hand)
    positions, size = seating.positions, seating.tricks
    pack = dealer.shuffle(f"deal:{hand}", PACK)
    hands = tuple([in_order(pack[each * size : (each + 1) * size]) for each in range(positions)])
    board = Board(
        setup=setup,
        seating=seating,
        hand=hand,
        scores=scores,
        tally=last,
        closing=closing,
        tricks=(),
        trick=Trick(positions, leader=(hand - 1) % positions),
    )
    return State(board, hands, dealer.shuffle(f"aces:{hand}", ACES), pack[positions * size :], dealer)


def _score(state: State) -> tuple[State, Scored]:
    board = state.board
    options = board.setup.options
    result = tally(board.hand, board.seating, board.tricks, state.aces[: board.seating.positions])
    scores = tuple([score + result.points(side) for side, score in enumerate(board.scores)])
    closing = board.closing or max(scores) >= options["target"] or board.hand >= options["hands"]
    if closing and scores.count(max(scores)) == 1:
        board = board._replace(scores=scores, tally=result, closing=True)
        return state._replace(board=board), Scored(result, scores, False)
    return _deal(board.setup, state.dealer, scores, result, closing), Scored(result, scores, closing)
