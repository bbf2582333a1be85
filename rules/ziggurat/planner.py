"""Queued turns, the change to make, and standing orders for defence, change and an empty pile."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import product

from rules.game import Move
from rules.planner import PLAN, Plan, Planner, Plans, Revised
from rules.ziggurat import queue
from rules.ziggurat.moves import DRAW, TAKE, defences
from rules.ziggurat.queue import QUEUE
from rules.ziggurat.state import Attack, Blocked, Board, Change, Crumble, Hit, View
from rules.ziggurat.towers import BLACK, COLOURS, ORANGE, colour, colours_in, scrapped, skyline

CHANGE, GUARD, COLOUR = "change", "guard", "colour"
ROUTINE = "routine"  # block, keep colours and pay, wherever no other order says what to do
SAME = "same"  # in place of a preferred colour
# Orders are written "plan guard block", or with a letter for each tower: "plan guard btba-".
BLOCK, LET, ASK, FALLEN = "b", "t", "a", "-"
FOR_ALL = {"block": BLOCK, "take": LET}


class Dropped(StrEnum):
    BLOCKED = "blocked"
    TOWERS_FELL = "towers fell"
    RECOLOURED = "recoloured"
    ILLEGAL = "illegal"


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


def _has(plans: Plans, slot: str) -> bool:
    return any(plan.slot == slot for plan in plans)


def choice_of_change(view: View, plans: Plans) -> tuple[str, ...]:
    """The colours that an attacker who waits for the defender has still to choose from."""
    if not (coming := coming_change(view.board)) or _has(plans, CHANGE):
        return ()
    change, colours = coming
    return colours if change.seat == view.seat and len(colours) > 1 else ()


def _guards(board: Board, seat: int) -> list[str]:
    choices = [(BLOCK, LET, ASK) if board.height(seat, at) else (FALLEN,) for at in range(5)]
    by_tower = ["".join(each) for each in product(*choices) if BLOCK in each or LET in each]
    return [f"{PLAN} {GUARD} {each}" for each in (*FOR_ALL, *(by_tower if len(by_tower) > 2 else ()))]


def _preferred(view: View, change: Change, wanted: str, plans: Plans) -> Move | None:
    """The wanted colour; failing that the one it had, as also for one's own tower or a queued target."""
    board, attacks = view.board, (queue.move_of(turn.words) for turn in queue.queued(plans))
    targets = [queue.target_of(move) for move in attacks if move != DRAW]
    hit = next(event for event in reversed(board.recent) if isinstance(event, Hit))
    is_kept = change.owner == change.seat or (change.owner, change.tower) in targets
    wishes = (colour(hit.before),) if is_kept else (wanted, colour(hit.before))
    return next((f"{CHANGE} {each}" for each in wishes if each in board.scrapyard[change.size - 1]), None)


def _fault(view: View, turns: Sequence[Plan]) -> str | None:
    """Why a queue can no longer be played as it was meant, or None."""
    if view.board.tasks:  # until the turn is complete, a tower may be between colours
        return None
    for at, turn in enumerate(turns):
        move = queue.move_of(turn.words)
        if move == DRAW:
            if move not in queue.next_moves(view, turns[:at]):  # with no cards left, it was made unasked
                return ""
        elif view.board.height(*queue.target_of(move)) and queue.target_colour(view, move) != turn.premise:
            return Dropped.RECOLOURED
        elif move not in queue.next_moves(view, turns[:at]):
            return Dropped.ILLEGAL
    return None


def _defence(view: View, attack: Attack, order: str, plans: Plans) -> Move | None:
    """Whether the player is asked depends on their towers alone, so it says nothing of their hand."""
    board = view.board
    if order == BLOCK and BLACK in skyline(board.towers[attack.owner]):
        unqueued = queue.hand_after(view, queue.queued(plans))
        return [*defences(board, attack, unqueued), *defences(board, attack, view.hand), TAKE][0]
    return TAKE if order == LET else None


def _tallest(board: Board, seat: int) -> int:
    """Orange goes first among equals, since it has no power to lose."""
    tops = skyline(board.towers[seat])
    return max(range(len(tops)), key=lambda at: (board.height(seat, at), tops[at] == ORANGE))


class ZigguratPlanner(Planner[View]):
    """One plan holds all five towers' orders, so that no two can disagree."""

    usual_order = f"{PLAN} {ROUTINE}"

    def offers(self, view: View, plans: Plans = ()) -> Sequence[str]:
        board, seat, _ = view
        if seat is None or board.active is None:
            return ()
        offers = [f"{PLAN} {CHANGE} {each}" for each in choice_of_change(view, plans)]
        if not offers and board.is_in(seat) and not (board.tasks and board.awaited == seat):
            offers = _guards(board, seat)
        if board.is_in(seat) and board.awaited != seat:
            offers += [f"{PLAN} {QUEUE} {move}" for move in queue.offers(view, queue.queued(plans))]
            offers += [f"{PLAN} {COLOUR} {each}" for each in (*COLOURS, SAME)]
            offers.append(self.usual_order)
        return offers

    def asks(self, view: View, plans: Plans) -> Sequence[str]:
        has_order = _has(plans, COLOUR) or _has(plans, ROUTINE)
        turn = [f"{PLAN} {QUEUE}"] if view.hand else []  # with no cards, the draw is made unasked
        return turn if has_order else [f"{PLAN} {CHANGE}", *turn]

    def make(self, view: View, words: str, plans: Plans = ()) -> Plan:
        kind = words.split()[1]
        if kind == QUEUE:
            return queue.added(view, words, queue.queued(plans))
        if kind == CHANGE:
            return Plan(CHANGE, words, str(view.board.turn))
        return Plan(kind, words, standing=True)

    def sequel(self, view: View, plans: Plans) -> str:
        turns = queue.queued(plans)
        ends_here = turns and turns[-1] == plans[-1] and queue.next_moves(view, turns) == [DRAW]
        return f"{PLAN} {QUEUE} {DRAW}" if ends_here else ""

    def holds(self, view: View, plan: Plan) -> bool:
        board, seat, _ = view
        if plan.slot == CHANGE:
            return plan.premise == str(board.turn) and board.task is not None and board.task.seat == seat
        if seat is None or board.active is None:
            return False
        if plan.slot != GUARD:
            return board.is_in(seat) or bool(board.tasks)
        return any(
            each in (BLOCK, LET) and board.height(seat, at) for at, each in enumerate(orders(plan.words))
        )

    def why_dropped(self, view: View, plan: Plan) -> str:
        if plan.slot == GUARD:
            return Dropped.TOWERS_FELL
        was_blocked = any(isinstance(event, Blocked) for event in view.board.recent)
        return Dropped.BLOCKED if plan.slot == CHANGE and was_blocked else ""

    def revised(self, view: View, plans: Plans) -> Revised:
        kept, why = super().revised(view, plans)
        turns = queue.queued(kept)
        if (fault := _fault(view, turns)) is None:
            return Revised(kept, why)
        return Revised(tuple(plan for plan in kept if plan not in turns), fault or why)

    def follow(self, view: View, plan: Plan, plans: Plans = ()) -> Move | None:
        board = view.board
        match board.task, plan.words.split()[1:]:
            case None, ["queue", *_]:
                move = queue.move_of(plan.words)
                return move if move in queue.next_moves(view, ()) else None
            case Change(), ["change", shade]:
                return f"{CHANGE} {shade}"
            case Change() as change, ["colour", shade]:
                return _preferred(view, change, shade, plans)
            case Change() as change, ["routine"] if not _has(plans, COLOUR):
                return _preferred(view, change, SAME, plans)
            case Attack() as attack, ["guard", _]:
                return _defence(view, attack, orders(plan.words)[attack.tower], plans)
            case Attack() as attack, ["routine"] if not _has(plans, GUARD):
                return _defence(view, attack, BLOCK, plans)
            case Crumble(seat), ["routine" | "pay"]:  # "pay" is no longer offered, but may be stored
                return f"crumble {_tallest(board, seat) + 1}"
        return None

    def pauses(self, plan: Plan) -> bool:
        # Orders for change and payment are no tell, but a player who is at the table may do otherwise.
        return plan.slot != CHANGE
