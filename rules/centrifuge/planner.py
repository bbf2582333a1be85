"""Queueing a card for this trick or the next lead, and playing a lone legal card unasked."""

from collections.abc import Sequence

from rules.cards import CARDS, Card
from rules.centrifuge.game import PLAY
from rules.centrifuge.table import View
from rules.centrifuge.tricks import judge, playable
from rules.game import Move
from rules.planner import PLAN, Plan, Planner

QUEUE, LEAD, ONLY = "queue", "lead", "only"


def would_take(view: View, card: Card) -> bool:
    """Whether a card would be taking the trick if it were played next."""
    cards = view.board.trick.cards
    return judge((*cards, card)).best == len(cards)


def _moment(view: View, tricks_ahead: int = 0) -> str:
    return f"{view.board.hand}.{len(view.board.tricks) + tricks_ahead}"


def _premise(view: View, card: Card) -> str:
    return f"{_moment(view)} {'takes' if would_take(view, card) else 'ducks'}"


class CentrifugePlanner(Planner[View]):
    """A queued card holds while it would still take the trick, or still not; a lead, until another leads."""

    def offers(self, view: View) -> Sequence[str]:
        board, shown = view.board, view.shown
        if not shown or view.awaited:
            return ()
        trick, plans = board.trick, []
        if trick.cards and len(shown.cards) > 1:
            ranks = [card.value for card in trick.cards]
            if not board.has_played(shown.position):
                plans = [f"{PLAN} {QUEUE} {card.code}" for card in playable(shown.cards, trick.cards)]
            elif ranks[trick.place(shown.position)] in (min(ranks), max(ranks)):  # or it can't win
                plans = [f"{PLAN} {LEAD} {card.code}" for card in shown.cards]
        return [*plans, f"{PLAN} {ONLY}"]

    def make(self, view: View, words: str) -> Plan:
        _, kind, *code = words.split()
        if kind == ONLY:
            return Plan(ONLY, words, standing=True)
        return Plan(kind, words, _moment(view, 1) if kind == LEAD else _premise(view, CARDS[code[0]]))

    def holds(self, view: View, plan: Plan) -> bool:
        board, shown = view.board, view.shown
        if not shown or plan.slot == ONLY:
            return shown is not None
        card = CARDS[plan.words.split()[-1]]
        if card not in shown.cards:
            return False
        if plan.slot == QUEUE:
            return not board.has_played(shown.position) and _premise(view, card) == plan.premise
        leading = board.trick.leader == shown.position and not board.trick.cards
        return plan.premise == _moment(view, 0 if leading else 1)

    def follow(self, view: View, plan: Plan) -> Move | None:
        if plan.slot != ONLY:
            return PLAY[CARDS[plan.words.split()[-1]]]
        legal = playable(view.shown.cards, view.board.trick.cards) if view.shown else ()
        return PLAY[legal[0]] if len(legal) == 1 else None

    def is_tell(self, move: Move) -> bool:
        # An instant play would suggest that no other card could follow.
        return True
