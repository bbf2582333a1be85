"""A seat's plans: which are offered, which still hold, and which has a move to make."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.model.pace import Pace
from bot.play.model.seat import Dropped, Look, Seat
from bot.play.model.table import Table
from rules.game import Move
from rules.planner import Plan, Plans
from rules.position import Position


class Due(NamedTuple):
    plan: Plan
    move: Move  # without its board


class Offer(NamedTuple):
    """What a slow turn ends with: one question, and the first time any standing order that goes with it."""

    answers: list[str]
    order: str = ""


def on_board(seat: Seat, board: int) -> Plans:
    return tuple(plan for plan in seat.plans if plan.standing or plan.board == board)


def allowed(table: Table, number: int, board: int) -> list[str]:
    plans = on_board(table.seats[number], board)
    standing = [plan.words for plan in plans if plan.standing]
    offered = table.position.rules.planner.offers(table.position.view(number, board), plans)
    return [words for words in offered if words not in standing]


def next_offer(table: Table, number: int, board: int) -> Offer | None:
    """A board's one question, for a player who would otherwise leave. Computers keep nobody waiting."""
    seat = table.seats[number]
    is_leaving = table.pace is not Pace.LIVE and table.waiting and number not in table.waiting
    was_asked = any(each.board == board and each.is_this_visit for each in seat.looks)
    if not is_leaving or len(table.people) < 2 or was_asked:
        return None
    planner, offered = table.position.rules.planner, allowed(table, number, board)
    order = planner.usual_order if planner.usual_order in offered and not seat.looks else ""
    for start in planner.asks(table.position.view(number, board), on_board(seat, board)):
        if answers := [words for words in offered if words.startswith(f"{start} ")]:
            return Offer(answers, order)
    return None


def asked(table: Table, number: int, board: int) -> Table:
    """A player has answered a board's question, or skipped it."""
    looks = {each.board: each for each in table.seats[number].looks}
    looks[board] = Look(board, len(table.log), before=looks[board].has_read if board in looks else 0)
    return table.edit_seat(number, looks=tuple(looks.values()))


def anew(seat: Seat) -> Seat:
    """A new visit, or a new turn, ends with a new question."""
    return replace(seat, looks=tuple(each._replace(is_this_visit=False) for each in seat.looks))


def informed(seat: Seat, board: int) -> Seat:
    """With no more to be told of a board's dropped plans."""
    return replace(seat, dropped=tuple(each for each in seat.dropped if each.board != board))


def revised(seat: Seat, number: int, position: Position, board: int) -> Seat:
    if not (plans := on_board(seat, board)):
        return seat
    kept, why = position.rules.planner.revised(position.view(number, board), plans)
    kept = tuple(plan if plan.standing else plan._replace(board=board) for plan in kept)  # any may be new
    elsewhere = (plan for plan in seat.plans if plan not in plans)
    seat = replace(seat, plans=(*elsewhere, *kept))
    return replace(seat, dropped=(*informed(seat, board).dropped, Dropped(board, why))) if why else seat


def added(table: Table, number: int, board: int, words: str) -> Table:
    """With one that is `allowed`."""
    position, seat = table.position, table.seats[number]
    plan = position.rules.planner.make(position.view(number, board), words, on_board(seat, board))
    plan = plan._replace(board=0 if plan.standing else board)
    seat = replace(seat, plans=(*(each for each in seat.plans if each.key != plan.key), plan))
    table = table.with_seat(number, revised(seat, number, position, board))
    sequel = position.rules.planner.sequel(position.view(number, board), on_board(table.seats[number], board))
    return added(table, number, board, sequel) if sequel else table


def _without(table: Table, number: int, plan: Plan) -> Table:
    return table.edit_seat(number, plans=tuple(each for each in table.seats[number].plans if each != plan))


def used(table: Table, number: int, plan: Plan) -> Table:
    return table if plan.standing else _without(table, number, plan)


def withdrawn(table: Table, number: int, plan: Plan) -> Table:
    """Whatever leaned on it goes too, and the player isn't asked for another."""
    table = _without(table, number, plan)
    seat = revised(table.seats[number], number, table.position, plan.board)
    return asked(table.with_seat(number, informed(seat, plan.board)), number, plan.board)


def due(table: Table, number: int) -> dict[int, Due]:
    """By board, the plan that has a move to make there. Standing orders come last."""
    position, found = table.position, {}
    for board in position.awaiting(number):
        plans = on_board(table.seats[number], board)
        for plan in sorted(plans, key=lambda plan: plan.standing):
            if move := position.rules.planner.follow(position.view(number, board), plan, plans):
                found[board] = Due(plan, move)
                break
    return found
