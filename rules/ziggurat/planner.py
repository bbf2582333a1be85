"""Choosing the change in advance, and standing orders for the defence of each tower."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import product

from rules.game import Move
from rules.planner import PLAN, Plan, Planner
from rules.ziggurat.moves import TAKE, defences
from rules.ziggurat.state import Attack, Blocked, Board, Change, View
from rules.ziggurat.towers import BLACK, colours_in, scrapped, skyline

CHANGE, GUARD = "change", "guard"
# Orders are written "plan guard block", or with a letter for each tower: "plan guard btba-".
BLOCK, LET, ASK, FALLEN = "b", "t", "a", "-"
FOR_ALL = {"block": BLOCK, "take": LET}


class Dropped(StrEnum):
    BLOCKED = "blocked"
    TOWERS_FELL = "towers fell"


def orders(words: str) -> str:
    """A guard plan's letter for each tower."""
    last = words.split()[-1]
    return FOR_ALL[last] * 5 if last in FOR_ALL else last


def coming_change(board: Board) -> tuple[Change, tuple[str, ...]] | None:
    """While a defender is being asked: the change that a hit would need, and the colours for it."""
    attack = board.task
    if not isinstance(attack, Attack) or not (damage := board.damage(attack)).change:
        return None
    heap = scrapped(board.scrapyard, damage.fallen)[damage.change - 1]
    return Change(attack.seat, attack.owner, attack.tower, damage.change), colours_in(heap)


class ZigguratPlanner(Planner[View]):
    """One plan holds all five towers' orders, so that no two can disagree."""

    def offers(self, view: View) -> Sequence[str]:
        board, seat, _ = view
        if seat is None or board.active is None:
            return ()
        coming = coming_change(board)
        if coming and coming[0].seat == seat and len(coming[1]) > 1:
            return [f"{PLAN} {CHANGE} {colour}" for colour in coming[1]]
        if not board.is_in(seat) or (board.tasks and board.awaited == seat):
            return ()
        choices = [(BLOCK, LET, ASK) if board.height(seat, at) else (FALLEN,) for at in range(5)]
        by_tower = ["".join(each) for each in product(*choices) if BLOCK in each or LET in each]
        return [f"{PLAN} {GUARD} {each}" for each in (*FOR_ALL, *(by_tower if len(by_tower) > 2 else ()))]

    def make(self, view: View, words: str) -> Plan:
        if words.split()[1] == CHANGE:
            return Plan(CHANGE, words, str(view.board.turn))
        return Plan(GUARD, words, standing=True)

    def holds(self, view: View, plan: Plan) -> bool:
        board, seat, _ = view
        if plan.slot == CHANGE:
            return plan.premise == str(board.turn) and board.task is not None and board.task.seat == seat
        if seat is None or board.active is None:
            return False
        return any(
            each in (BLOCK, LET) and board.height(seat, at) for at, each in enumerate(orders(plan.words))
        )

    def why_dropped(self, view: View, plan: Plan) -> str:
        if plan.slot == GUARD:
            return Dropped.TOWERS_FELL
        return Dropped.BLOCKED if any(isinstance(event, Blocked) for event in view.board.recent) else ""

    def follow(self, view: View, plan: Plan) -> Move | None:
        board, task = view.board, view.board.task
        if plan.slot == CHANGE:
            return plan.words.removeprefix(f"{PLAN} ") if isinstance(task, Change) else None
        if not isinstance(task, Attack):
            return None
        order = orders(plan.words)[task.tower]
        # Whether the player is asked depends on their towers alone, so it says nothing of their hand.
        if order == BLOCK and BLACK in skyline(board.towers[task.owner]):
            return [*defences(board, task, view.hand), TAKE][0]
        return TAKE if order == LET else None

    def is_tell(self, move: Move) -> bool:
        return not move.startswith(CHANGE)
