"""Queueing a play for the player's next turn, and a fallback for when its cell is taken."""

from collections.abc import Sequence
from enum import StrEnum

from rules.cards import without
from rules.game import Move
from rules.planner import PLAN, Plan, Planner, Plans, Revised
from rules.quincunx.board import View
from rules.quincunx.game import PLACE, placed_by, placement

NEXT, FALLBACK = "next", "else"
ELSEWHERE = "elsewhere"  # the standing order to move a queued card whose cell is taken


class Dropped(StrEnum):
    TAKEN = "taken"
    OUT_OF_BOUNDS = "out of bounds"
    SCORES_LESS = "scores less"
    OTHER_DRAWS = "other draws"
    FELL_BACK = "fell back"
    MOVED = "moved"


def _in_slot(plans: Plans, slot: str) -> Plan | None:
    return next((plan for plan in plans if plan.slot == slot), None)


class QuincunxPlanner(Planner[View]):
    """A queued play holds for this round, while its cell is open, it scores no less and draws as many."""

    usual_order = f"{PLAN} {ELSEWHERE}"

    def offers(self, view: View, plans: Plans = ()) -> Sequence[str]:
        board, seat, hand = view
        # With muggins it would save no wait, as the total must be announced, and would cost a call.
        if seat is None or seat in board.waiting or board.setup.options["muggins"]:
            return ()
        if not board.plays_left(seat):
            return ()
        offers = [f"{PLAN} {placement(card, cell)}" for card in hand for cell in board.open_cells]
        if first := _in_slot(plans, NEXT):
            others = without(board.open_cells, placed_by(first.words)[1])
            offers += [f"{PLAN} {FALLBACK} {placement(card, cell)}" for card in hand for cell in others]
        return [*offers, self.usual_order]

    def asks(self, view: View, plans: Plans) -> Sequence[str]:
        return [] if _in_slot(plans, NEXT) else [f"{PLAN} {PLACE}"]

    def make(self, view: View, words: str, plans: Plans = ()) -> Plan:
        if words == self.usual_order:
            return Plan(ELSEWHERE, words, standing=True)
        placed = view.board.placing(0, *placed_by(words))
        slot = FALLBACK if words.split()[1] == FALLBACK else NEXT
        return Plan(slot, words, f"{view.board.round} {placed.points} {placed.drew}")

    def holds(self, view: View, plan: Plan) -> bool:
        if plan.standing:
            return True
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

    def follow(self, view: View, plan: Plan, plans: Plans = ()) -> Move | None:
        return placement(*placed_by(plan.words)) if plan.slot == NEXT else None

    def revised(self, view: View, plans: Plans) -> Revised:
        queued, why = self._queue_now(view, plans)
        return Revised((*queued, *(plan for plan in plans if plan.standing)), why)

    def _queue_now(self, view: View, plans: Plans) -> Revised:
        """The fallback takes the first play's place if that loses its cell, and otherwise goes with it."""
        first, fallback = _in_slot(plans, NEXT), _in_slot(plans, FALLBACK)
        if not first:
            return Revised(())
        card, cell = placed_by(first.words)
        if fallback and (not self.holds(view, fallback) or placed_by(fallback.words)[1] == cell):
            fallback = None
        if self.holds(view, first):
            return Revised((first, fallback) if fallback else (first,))
        if (why := self.why_dropped(view, first)) not in (Dropped.TAKEN, Dropped.OUT_OF_BOUNDS):
            return Revised((), why)
        if fallback:
            words = fallback.words.replace(f" {FALLBACK}", "")
            return Revised((fallback._replace(slot=NEXT, words=words),), Dropped.FELL_BACK)
        if _in_slot(plans, ELSEWHERE) and view.board.open_cells:
            tries = (view.board.placing(0, card, each) for each in view.board.open_cells)
            best = max(tries, key=lambda placed: (placed.points, placed.drew))
            return Revised((self.make(view, f"{PLAN} {placement(card, best.cell)}"),), Dropped.MOVED)
        return Revised((), why)
