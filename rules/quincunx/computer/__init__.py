"""The Quincunx computer player."""

from collections.abc import Sequence
from random import Random

from rules.computer import Computer, Weights, Worth
from rules.game import Move
from rules.quincunx.board import View
from rules.quincunx.computer.search import Search
from rules.quincunx.computer.weights import WEIGHTS
from rules.quincunx.game import ANNOUNCE, CALL, PASS, PLACE, placed_by, placement
from rules.quincunx.scoring import score


def _call(view: View) -> dict[Move, int]:
    """The right call with what it takes, if there is a shortfall that this seat can take."""
    board, claim = view.board, view.board.claim
    if not claim or claim.announced is None or view.seat not in claim.callers:
        return {}
    played = board.revealed()
    shortfall = played.points - claim.announced
    return {f"{CALL} {played.card.code} {played.points}": shortfall} if shortfall > 0 else {}


def _without_call(view: View) -> dict[Move, int]:
    grid, style = view.board.grid, view.board.deal.style
    return {
        placement(card, cell): score(grid, card, cell, style)[1]
        for card in view.hand
        for cell in view.board.open_cells
    } or {PASS: 0}


class QuincunxComputer(Computer[View]):
    slips = 0.33
    strong_moves = 6
    costly = 8

    def __init__(self, weights: Weights = WEIGHTS) -> None:
        self._weights = weights

    def greedy(self, view: View) -> Worth:
        if view.board.announcing:
            points = view.board.revealed().points
            return {f"{ANNOUNCE} {points}": points}
        return _call(view) or _without_call(view)

    def easy(self, view: View, rng: Random) -> Move:
        """With muggins a slip also overlooks a shortfall, or one part of its own score."""
        if view.board.announcing and rng.random() < self.slips / 2:
            played = view.board.revealed()
            overlooked = rng.choice([part.points for part in played.parts if part.points > 0] or [0])
            return f"{ANNOUNCE} {played.points - overlooked}"
        if view.board.claim and _call(view) and rng.random() < self.slips:
            view = view._replace(board=view.board._replace(claim=None))
        return super().easy(view, rng)

    def weigh(self, view: View, rng: Random, among: Sequence[Move] = (), effort: float = 1) -> Worth:
        board = view.board
        if board.announcing:
            return {move: board.settling(int(move.split()[1])).kept for move in among or self.greedy(view)}
        worth: dict[Move, float] = {}
        if view.seat in board.waiting and board.open_cells:
            plays = [placed_by(move) for move in among if move.startswith(PLACE)]
            found = Search(view, rng, self._weights).weigh(plays, effort)
            worth = {placement(*play): lead for play, lead in found.items()}
        elif view.seat in board.waiting:
            worth = {PASS: 0}
        # A call costs no turn: it is worth the best play, and whatever it takes on top.
        top = max(worth.values(), default=0)
        worth.update({move: top + shortfall for move, shortfall in _call(view).items()})
        return {move: worth.get(move, top) for move in among} or worth
