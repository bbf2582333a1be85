"""Quincunx: fill a spread, scoring each card against its neighbours and along its lines."""

import re
from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from rules.cards import CARDS, DECK, Card, Cards, in_order, without
from rules.cells import CELL_NAMES, CELLS, SIDES, Cell, open_after
from rules.dealer import Dealer
from rules.errors import BadSetup
from rules.game import AT_ONCE, Event, Events, Game, Move, Option, Options, Outcome, Setup, replaced
from rules.quincunx.board import (
    SIDE,
    Announced,
    Board,
    Claim,
    Declined,
    Placed,
    RoundEnded,
    Settled,
    Stranded,
    View,
    deal_for,
)
from rules.quincunx.scoring import TOTALS, cost

PLACE, ANNOUNCE, CALL, PASS = "place", "announce", "call", "pass"
_PLACE = {card: {cell: f"{PLACE} {card.code} {name}" for cell, name in CELL_NAMES.items()} for card in DECK}


class State(NamedTuple):
    board: Board
    hands: tuple[Cards, ...]  # empty once the game is over: what was left is in `board.ended`
    pile: Cards
    dealer: Dealer


def placement(card: Card, cell: Cell) -> Move:
    return _PLACE[card][cell]


def _placements(hand: Cards, cells: Sequence[Cell]) -> list[Move]:
    if len(cells) < 2:  # itemgetter gives a tuple only for two or more
        return [_PLACE[card][cell] for card in hand for cell in cells]
    moves: list[Move] = []
    on_cells = itemgetter(*cells)
    for card in hand:
        moves += on_cells(_PLACE[card])
    return moves


def placed_by(words: str) -> tuple[Card, Cell]:
    """The card and cell of a placement, or of a plan for one."""
    code, name = words.split()[-2:]
    return CARDS[code], CELLS[name]


@cache
def _with_every_total(words: str) -> tuple[Move, ...]:
    return tuple(f"{words} {number}" for number in TOTALS)


class Quincunx(Game[State, View]):
    name = "quincunx"
    title = "Quincunx"
    revision = 2
    players = range(1, 5)
    options = (
        Option("rounds", "How many rounds to play; by default, one for each player", None, range(1, 5)),
        Option("blank_slate", "Start from one card and build outwards, up to five by five"),
        Option("excuse", "Add the Excuse, which fills a cell and scores nothing"),
        Option("pawns", "Add the four Pawns (the published rules advise against it)"),
        Option("flush", "Four cards of a suit in a line or a 2×2 box score 10"),
        Option("muggins", "Add up your own plays; opponents can take the points you miss"),
        Option(AT_ONCE, "Play every round side by side, as boards: a slow game takes far fewer days"),
    )
    notation = re.compile(r"place \w+ [a-z]\d+|announce -?\d+|call \w+ -?\d+|pass")

    def settle(self, players: int, options: Options) -> Options:
        settled = {"rounds": players, **options}
        if players == 1:
            for name in ("blank_slate", "muggins", AT_ONCE):
                if settled[name]:
                    raise BadSetup("the option {option} needs two or more players", option=name)
            if settled["rounds"] > 1:
                raise BadSetup("the solitaire has one round, so rounds can only be 1")
        if settled[AT_ONCE] and settled["muggins"]:
            raise BadSetup("at_once and muggins can't go together; turn one of them off")
        return settled

    def start(self, setup: Setup, dealer: Dealer) -> State:
        return _new_round(setup, dealer, 1)

    def start_boards(self, setup: Setup, dealer: Dealer) -> tuple[State, ...]:
        return tuple(_new_round(setup, dealer, board + 1) for board in range(setup.options["rounds"]))

    def waiting(self, state: State) -> tuple[int, ...]:
        return state.board.waiting

    def view(self, state: State, seat: int | None) -> View:
        return View(state.board, seat, () if seat is None else state.hands[seat])

    def legal_moves(self, view: View) -> Sequence[Move]:
        board, seat, hand = view
        claim, awaited = board.claim, seat in board.waiting
        if claim and board.announcing:
            return _with_every_total(ANNOUNCE) if awaited else ()
        moves = []
        if awaited:
            moves = _placements(hand, board.open_cells) or [PASS]
        if claim and seat in claim.callers:
            moves += _with_every_total(f"{CALL} {board.plays[-1].card.code}")
        return moves

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, Events]:
        words = move.split()
        if words[0] == PLACE:
            return _place(state, seat, CARDS[words[1]], CELLS[words[2]])
        if words[0] == ANNOUNCE:
            return _announce(state, seat, int(words[1]))
        return _answer(state, seat, int(words[2]) if words[0] == CALL else None)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.board.scores

    def outcome(self, state: State) -> Outcome | None:
        return Outcome(()) if state.board.over and state.board.empty_cells else super().outcome(state)

    def stopped(self, state: State) -> State:
        """Nobody calls an open claim, and a play that is still to be announced gets its true total."""
        board = state.board
        if not board.claim:
            return state
        if board.announcing:
            board = board._replace(claim=Claim(board.revealed().points, ()))
        return state._replace(board=_settle(board, None)[0])

    def scored(self, event: Event) -> Sequence[tuple[int, int]]:
        if isinstance(event, Settled):
            return event.awards
        return [(event.seat, event.points)] if isinstance(event, Placed) and event.parts else []

    def is_forced(self, state: State, seat: int) -> bool:
        board = state.board
        return not board.claim and board.hand_sizes[seat] == len(board.open_cells) == 1


class FirstQuincunx(Quincunx):
    """Before muggins had a price for announcing too much."""

    revision = 1


def unseen(view: View) -> Cards:
    board = view.board
    shown = board.ended.hands if board.over and board.ended else ()
    seen = {*board.grid.values(), *view.hand}.union(*shown)
    return tuple(card for card in board.deal.deck if card not in seen)


def _new_round(setup: Setup, dealer: Dealer, number: int, ended: RoundEnded | None = None) -> State:
    deal, players = deal_for(setup), setup.players
    scores = ended.scores if ended else (0,) * players
    deck = dealer.shuffle(f"round:{number}", deal.deck)
    grid, deck = dict(zip(deal.first, deck, strict=False)), deck[len(deal.first) :]
    hands = tuple([in_order(deck[seat * deal.hand : (seat + 1) * deal.hand]) for seat in range(players)])
    pile = deck[players * deal.hand :]
    if deal.floats:
        open_cells = open_after(grid, (), deal.first[0], SIDES, SIDE)
    else:
        open_cells = tuple([cell for cell in deal.area if cell not in grid])
    board = Board(
        setup=setup,
        deal=deal,
        round=number,
        grid=grid,
        open_cells=open_cells,
        scores=scores,
        hand_sizes=(deal.hand,) * players,
        pile_size=len(pile),
        plays=(),
        waiting=((number - 1) % players,),
        ended=ended,
    )
    return State(board, hands, pile, dealer)


def _place(state: State, seat: int, card: Card, cell: Cell) -> tuple[State, Events]:
    board, hands, pile, dealer = state
    events: Events = ()
    if board.claim:
        board, events = _settle(board, None)
    placed = board.placing(seat, card, cell)
    hand = without(hands[seat], card)
    if placed.drew:
        hand, pile = in_order(hand + pile[: placed.drew]), pile[placed.drew :]
    grid = {**board.grid, cell: card}
    if board.deal.floats:
        open_cells = open_after(grid, board.open_cells, cell, SIDES, SIDE)
    else:
        open_cells = without(board.open_cells, cell)
    claim, next_seat = None, (seat + 1) % len(hands)
    if board.setup.options["muggins"]:
        placed, claim, next_seat = placed.unscored(), Claim(None, ()), seat
    board = board._replace(
        grid=grid,
        open_cells=open_cells,
        scores=replaced(board.scores, seat, board.scores[seat] + placed.points),
        hand_sizes=replaced(board.hand_sizes, seat, len(hand)),
        pile_size=len(pile),
        plays=(*board.plays, placed),
        waiting=(next_seat,),
        claim=claim,
    )
    state, events = State(board, replaced(hands, seat, hand), pile, dealer), (*events, placed)
    return (state, events) if claim else _move_on(state, events)


def _move_on(state: State, events: Events) -> tuple[State, Events]:
    """End the round or the solitaire, if it is time to."""
    board, hands, pile, dealer = state
    if board.open_cells and any(hands):
        return state, events
    if board.open_cells:
        return state._replace(board=board._replace(waiting=())), (*events, Stranded(board.empty_cells))
    scores = tuple([score - cost(hand) for score, hand in zip(board.scores, hands, strict=True)])
    ended = RoundEnded(board.round, board.grid, board.plays[-1], hands, scores)
    if board.round < board.setup.options["rounds"] and not board.setup.at_once:
        return _new_round(board.setup, dealer, board.round + 1, ended), (*events, ended)
    board = board._replace(scores=scores, hand_sizes=(0,) * len(hands), waiting=(), ended=ended)
    return State(board, ((),) * len(hands), pile, dealer), (*events, ended)


def _open_to(board: Board, claim: Claim) -> Board:
    """Calls hold up nobody, except after a round's last card."""
    return board._replace(claim=claim, waiting=(board.turn,) if board.open_cells else claim.callers)


def _announce(state: State, seat: int, points: int) -> tuple[State, Events]:
    opponents = tuple(each for each in range(len(state.hands)) if each != seat)
    board = _open_to(state.board, Claim(points, opponents))
    return state._replace(board=board), (Announced(seat, board.plays[-1].card, points),)


def _answer(state: State, seat: int, called: int | None) -> tuple[State, Events]:
    """A call, or with None a pass."""
    board, claim = state.board, state.board.claim
    assert claim
    if called == board.revealed().points:
        board, events = _settle(board, seat)
        return _move_on(state._replace(board=board), events)
    declined = Declined(seat, board.plays[-1].card, called is not None)
    if callers := tuple(each for each in claim.callers if each != seat):
        return state._replace(board=_open_to(board, claim._replace(callers=callers))), (declined,)
    board, events = _settle(board, None)
    return _move_on(state._replace(board=board), (declined, *events))


def _settle(board: Board, caller: int | None) -> tuple[Board, Events]:
    assert board.claim and board.claim.announced is not None
    settled, scores = board.settling(board.claim.announced, caller), board.scores
    for seat, points in settled.awards:
        scores = replaced(scores, seat, scores[seat] + points)
    return board._replace(scores=scores, plays=(*board.plays[:-1], settled.placed), claim=None), (settled,)
