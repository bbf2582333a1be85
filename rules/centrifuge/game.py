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
from rules.game import AT_ONCE, Event, Events, Game, Move, Option, Options, Setup, replaced

TARGET, HANDS, MOST_BOARDS = 10, 6, 6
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
        Option("target", f"The score that ends the game; by default {TARGET}", None, range(1, 51)),
        Option(
            "hands",
            f"The most hands to play; by default {HANDS}, or with at_once one a position",
            None,
            range(1, 21),
        ),
        Option("teams", "4 or 6 players: one partner collects their suit while the other avoids theirs"),
        Option("cancellation", "With teams or two players: partners pool the cards they take"),
        Option("both_teams", "Two players: your left hand is your opponent's negative partner"),
        Option(AT_ONCE, "Play every hand side by side, as boards: a slow game takes far fewer days"),
    )
    notation = re.compile(r"play \w+")

    def settle(self, players: int, options: Options) -> Options:
        if options["teams"] and players == 2:
            raise BadSetup("two players each hold a whole team already; turn teams off, or seat 4 or 6")
        if options["teams"] and players not in (4, 6):
            raise BadSetup(
                "teams needs 4 or 6 players, not {players}; add a player or turn teams off", players=players
            )
        if options["both_teams"] and players != 2:
            raise BadSetup(
                "both_teams is for 2 players, not {players}; turn it off or seat only two", players=players
            )
        if options["both_teams"] and options["cancellation"]:
            raise BadSetup("both_teams and cancellation can't go together; turn one of them off")
        if options["cancellation"] and players != 2 and not options["teams"]:
            raise BadSetup("cancellation needs partners; turn it off, seat 2, or seat 4 or 6 with teams on")
        if not options[AT_ONCE]:
            return {"target": TARGET, "hands": HANDS, **options}
        if "target" in options:
            raise BadSetup("with at_once every hand is played, so there is no target; leave one of them out")
        if options.get("hands", 0) > MOST_BOARDS:
            raise BadSetup(
                "with at_once, hands can be 1 to {most}, not {hands}",
                most=MOST_BOARDS,
                hands=options["hands"],
            )
        return {"hands": seating_for(Setup(players, options), 1).positions, **options}

    def teams(self, setup: Setup) -> tuple[tuple[int, ...], ...]:
        seating = seating_for(setup, 1)
        return tuple(tuple(seating.seats_of(side)) for side in range(seating.sides))

    def start(self, setup: Setup, dealer: Dealer) -> State:
        return _deal(setup, dealer, 1)

    def start_boards(self, setup: Setup, dealer: Dealer) -> tuple[State, ...]:
        return tuple(_deal(setup, dealer, board + 1) for board in range(setup.options["hands"]))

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

    def standing(self, state: State) -> tuple[int, ...]:
        board, seating, scores = state.board, state.board.seating, self.scores(state)
        if board.over or not board.tricks:
            return scores
        so_far = tally(board.hand, seating, board.tricks, state.aces[: seating.positions])
        return tuple(score + so_far.points(seating.side(seat)) for seat, score in enumerate(scores))

    def scored(self, event: Event) -> Sequence[tuple[int, int]]:
        if not isinstance(event, Scored):
            return []
        seating = event.tally.seating
        return [(seat, event.tally.points(seating.side(seat))) for seat in range(seating.players)]

    def is_forced(self, state: State, seat: int) -> bool:
        return state.board.cards_left(state.board.trick.turn) == 1


def _deal(setup: Setup, dealer: Dealer, hand: int, last: Scored | None = None) -> State:
    seating = seating_for(setup, hand)
    positions, size = seating.positions, seating.tricks
    pack = dealer.shuffle(f"deal:{hand}", PACK)
    hands = tuple([in_order(pack[each * size : (each + 1) * size]) for each in range(positions)])
    board = Board(
        setup=setup,
        seating=seating,
        hand=hand,
        scores=last.scores if last else (0,) * seating.sides,
        tally=last.tally if last else None,
        closing=bool(last and last.tied),
        tricks=(),
        trick=Trick(positions, leader=(hand - 1) % positions),
    )
    return State(board, hands, dealer.shuffle(f"aces:{hand}", ACES), pack[positions * size :], dealer)


def _score(state: State) -> tuple[State, Scored]:
    board = state.board
    options = board.setup.options
    result = tally(board.hand, board.seating, board.tricks, state.aces[: board.seating.positions])
    scores = tuple([score + result.points(side) for side, score in enumerate(board.scores)])
    at_once = board.setup.at_once
    closing = at_once or board.closing or max(scores) >= options["target"] or board.hand >= options["hands"]
    if at_once or (closing and scores.count(max(scores)) == 1):
        board = board._replace(scores=scores, tally=result, closing=True)
        return state._replace(board=board), Scored(result, scores, tied=False)
    scored = Scored(result, scores, tied=closing)
    return _deal(board.setup, state.dealer, board.hand + 1, scored), scored
