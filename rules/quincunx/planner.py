"""Queueing a play for the player's next turn."""

from collections.abc import Sequence
from enum import StrEnum

from rules.game import Move
from rules.planner import PLAN, Plan, Planner
from rules.quincunx.board import View
from rules.quincunx.game import placed_by, placement


class Dropped(StrEnum):
    TAKEN = "taken"
    OUT_OF_BOUNDS = "out of bounds"
    SCORES_LESS = "scores less"
    OTHER_DRAWS = "other draws"


class QuincunxPlanner(Planner[View]):
    """A queued play holds for this round, while its cell is open, it scores no less and draws as many."""

    def offers(self, view: View) -> Sequence[str]:
        board, seat, hand = view
        # With muggins it would save no wait, as the total must be announced, and would cost a call.
        if seat is None or seat in board.waiting or board.setup.options["muggins"]:
            return ()
        if not board.plays_left(seat):
            return ()
        return [f"{PLAN} {placement(card, cell)}" for card in hand for cell in board.open_cells]

    def make(self, view: View, words: str) -> Plan:
        placed = view.board.placing(0, *placed_by(words))
        return Plan("next", words, f"{view.board.round} {placed.points} {placed.drew}")

    def holds(self, view: View, plan: Plan) -> bool:
        board, (card, cell) = view.board, placed_by(plan.words)
        number, points, drew = map(int, plan.premise.split())
        if number != board.round or card not in view.hand or cell not in board.open_cells:
            return False
        placed = board.placing(0, card, cell)
        return placed.points >= points and placed.drew == drew

    def why_dropped(self, view: View, plan: Plan) -> str:
        board, (card, cell) = view.board, placed_by(plan.words)
        number, points, _ = map(int, plan.premise.split())
        if number != board.round or card not in view.hand:
            return ""
        if cell not in board.open_cells:
            return Dropped.TAKEN if cell in board.grid else Dropped.OUT_OF_BOUNDS
        return Dropped.SCORES_LESS if board.placing(0, card, cell).points < points else Dropped.OTHER_DRAWS

    def follow(self, view: View, plan: Plan) -> Move | None:
        return placement(*placed_by(plan.words))
