"""Queueing a card for this trick or the next, and playing a lone legal card unasked."""

from collections.abc import Sequence
from enum import StrEnum

from rules.cards import CARDS, Card
from rules.centrifuge.game import PLAY
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import judge, playable
from rules.game import Move
from rules.planner import PLAN, Plan, Planner, Plans, Revised

QUEUE, LEAD, NEXT, ONLY = "queue", "lead", "next", "only"


class Dropped(StrEnum):
    WOULD_TAKE = "would take"
    WOULD_NOT_TAKE = "would not take"
    NOT_LEADING = "not leading"
    OTHER_HAND = "other hand"
    MUST_FOLLOW = "must follow"


def would_take(view: View, card: Card) -> bool:
    """Whether a card would be taking the trick if it were played next."""
    cards = view.board.trick.cards
    return judge((*cards, card)).best == len(cards)


def _moment(view: View, tricks_ahead: int = 0) -> str:
    return f"{view.board.hand}.{len(view.board.tricks) + tricks_ahead}"


def _premise(view: View, card: Card) -> str:
    return f"{_moment(view)} {'takes' if would_take(view, card) else 'ducks'}"


def _next_turn(view: View) -> str:
    """Changes only when the viewer plays a card."""
    return f"{view.board.hand}/{sum(len(holding.cards) for holding in view.holdings)}"


def _allowed(view: View, holding: Holding) -> Sequence[Card]:
    """What a hand may play next, as far as is known yet."""
    board = view.board
    return playable(holding.cards, () if board.has_played(holding.position) else board.trick.cards)


class CentrifugePlanner(Planner[View]):
    """One card is queued at a time.

    For this trick, it holds while it would still take the trick, or still not. For a trick whose lead is
    still to come, it holds if it may be played; a queued lead, only if its hand leads.
    """

    usual_order = f"{PLAN} {ONLY}"

    def offers(self, view: View, plans: Plans = ()) -> Sequence[str]:
        board, shown = view.board, view.shown
        if not shown or view.awaited:
            return ()
        trick, kinds = board.trick, [NEXT]
        if trick.cards and not board.has_played(shown.position):
            kinds = [QUEUE]
        elif trick.cards:
            ranks = [card.value for card in trick.cards]
            if ranks[trick.place(shown.position)] in (min(ranks), max(ranks)):  # or it can't win
                kinds.append(LEAD)
        cards = _allowed(view, shown) if len(shown.cards) > 1 else ()
        return [*(f"{PLAN} {kind} {card.code}" for kind in kinds for card in cards), f"{PLAN} {ONLY}"]

    def asks(self, view: View, plans: Plans) -> Sequence[str]:
        return [f"{PLAN} {QUEUE}", f"{PLAN} {NEXT}"] if all(plan.standing for plan in plans) else []

    def make(self, view: View, words: str, plans: Plans = ()) -> Plan:
        _, kind, *code = words.split()
        if kind == ONLY:
            return Plan(ONLY, words, standing=True)
        if kind == NEXT:
            return Plan(kind, words, _next_turn(view))
        return Plan(kind, words, _moment(view, 1) if kind == LEAD else _premise(view, CARDS[code[0]]))

    def holds(self, view: View, plan: Plan) -> bool:
        board, shown = view.board, view.shown
        if plan.slot == ONLY:
            return True
        card = CARDS[plan.words.split()[-1]]
        if not shown or card not in shown.cards:
            return False
        if plan.slot == NEXT:
            return plan.premise == _next_turn(view) and card in _allowed(view, shown)
        if plan.slot == QUEUE:
            return not board.has_played(shown.position) and _premise(view, card) == plan.premise
        leading = board.trick.leader == shown.position and not board.trick.cards
        return plan.premise == _moment(view, 0 if leading else 1)

    def why_dropped(self, view: View, plan: Plan) -> str:
        board, card = view.board, CARDS.get(plan.words.split()[-1])
        holding = next((each for each in view.holdings if card in each.cards), None)
        if card is None or holding is None:
            return ""
        if plan.slot == NEXT:
            if plan.premise != _next_turn(view):  # they have played another card since
                return ""
            return Dropped.MUST_FOLLOW if holding == view.shown else Dropped.OTHER_HAND
        if plan.slot == QUEUE:
            if not plan.premise.startswith(f"{_moment(view)} ") or board.has_played(holding.position):
                return ""
            return Dropped.WOULD_TAKE if would_take(view, card) else Dropped.WOULD_NOT_TAKE
        if plan.premise != _moment(view):  # the trick is still being played
            return Dropped.OTHER_HAND
        return "" if board.trick.leader == holding.position else Dropped.NOT_LEADING

    def follow(self, view: View, plan: Plan, plans: Plans = ()) -> Move | None:
        if plan.slot != ONLY:
            return PLAY[CARDS[plan.words.split()[-1]]]
        legal = playable(view.shown.cards, view.board.trick.cards) if view.shown else ()
        return PLAY[legal[0]] if len(legal) == 1 else None

    def revised(self, view: View, plans: Plans) -> Revised:
        replaced = [plan for plan in plans if not plan.standing][:-1]
        return super().revised(view, tuple(plan for plan in plans if plan not in replaced))

    def pauses(self, plan: Plan) -> bool:
        # An instant play would suggest that no other card could follow.
        return True
