"""Queueing a card for this trick or the next lead, and playing a lone legal card unasked."""

from collections.abc import Sequence
from enum import StrEnum

from rules.cards import CARDS, Card
from rules.centrifuge.game import PLAY
from rules.centrifuge.table import View
from rules.centrifuge.tricks import judge, playable
from rules.game import Move
from rules.planner import PLAN, Plan, Planner

QUEUE, LEAD, ONLY = "queue", "lead", "only"


class Dropped(StrEnum):
    WOULD_TAKE = "would take"
    WOULD_NOT_TAKE = "would not take"
    NOT_LEADING = "not leading"
    OTHER_HAND = "other hand"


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

    def why_dropped(self, view: View, plan: Plan) -> str:
        board, card = view.board, CARDS.get(plan.words.split()[-1])
        holding = next((each for each in view.holdings if card in each.cards), None)
        if card is None or holding is None:
            return ""
        if plan.slot == QUEUE:
            if not plan.premise.startswith(f"{_moment(view)} ") or board.has_played(holding.position):
                return ""
            return Dropped.WOULD_TAKE if would_take(view, card) else Dropped.WOULD_NOT_TAKE
        if plan.premise != _moment(view):  # the trick is still being played
            return Dropped.OTHER_HAND
        return "" if board.trick.leader == holding.position else Dropped.NOT_LEADING

    def follow(self, view: View, plan: Plan) -> Move | None:
        if plan.slot != ONLY:
            return PLAY[CARDS[plan.words.split()[-1]]]
        legal = playable(view.shown.cards, view.board.trick.cards) if view.shown else ()
        return PLAY[legal[0]] if len(legal) == 1 else None

    def is_tell(self, move: Move) -> bool:
        # An instant play would suggest that no other card could follow.
        return True
