"""A seat's plans: which are offered, which still hold, and which has a move to make."""

from dataclasses import replace
from typing import NamedTuple

from bot.play.model.pace import Pace
from bot.play.model.seat import Dropped, Seat, Skip
from bot.play.model.table import Table
from rules.game import Move
from rules.planner import PLAN, Plan, Plans
from rules.position import Position


class Due(NamedTuple):
    plan: Plan
    move: Move  # without its board


class Offer(NamedTuple):
    """What a slow turn ends with."""

    skip: Skip
    answers: list[str]


def on_board(seat: Seat, board: int) -> Plans:
    return tuple(plan for plan in seat.plans if plan.standing or plan.board == board)


def allowed(table: Table, number: int, board: int) -> list[str]:
    plans = on_board(table.seats[number], board)
    standing = [plan.words for plan in plans if plan.standing]
    offered = table.position.rules.planner.offers(table.position.view(number, board), plans)
    return [words for words in offered if words not in standing]


def _offers(table: Table, number: int, board: int) -> list[Offer]:
    """Those still to be put to a player who would otherwise leave. Computers keep nobody waiting."""
    if table.pace is Pace.LIVE or len(table.people) < 2 or not table.waiting or number in table.waiting:
        return []
    seat, offered = table.seats[number], allowed(table, number, board)
    asks = table.position.rules.planner.asks(table.position.view(number, board), on_board(seat, board))
    every = (Offer(Skip(None if ask.once else board, ask.start), ask.answers(offered)) for ask in asks)
    return [each for each in every if each.answers and each.skip not in seat.skipped]


def next_offer(table: Table, number: int, board: int) -> Offer | None:
    return next(iter(_offers(table, number, board)), None)


def skipped(table: Table, number: int, board: int, start: str | None = None) -> Table:
    """Stop making the offer that starts so, or with None all of a board's."""
    skips = [each.skip for each in _offers(table, number, board) if start in (None, each.skip.start)]
    return table.edit_seat(number, skipped=(*table.seats[number].skipped, *skips))


def after_own_move(seat: Seat) -> Seat:
    """A new turn ends with new offers."""
    return replace(seat, skipped=tuple(skip for skip in seat.skipped if skip.board is None))


def informed(seat: Seat, board: int) -> Seat:
    """With no more to be told of a board's dropped plans."""
    return replace(seat, dropped=tuple(each for each in seat.dropped if each.board != board))


def revised(seat: Seat, number: int, position: Position, board: int) -> Seat:
    if not (plans := on_board(seat, board)):
        return seat
    kept, why = position.rules.planner.revised(position.view(number, board), plans)
    elsewhere = (plan for plan in seat.plans if plan not in plans)
    seat = replace(seat, plans=(*elsewhere, *kept))
    return replace(seat, dropped=(*informed(seat, board).dropped, Dropped(board, why))) if why else seat


def added(table: Table, number: int, board: int, words: str) -> Table:
    """With one that is `allowed`."""
    position, seat = table.position, table.seats[number]
    plan = position.rules.planner.make(position.view(number, board), words, on_board(seat, board))
    plan = plan._replace(board=0 if plan.standing else board)
    seat = replace(seat, plans=(*(each for each in seat.plans if each.key != plan.key), plan))
    return table.with_seat(number, revised(seat, number, position, board))


def _without(table: Table, number: int, plan: Plan) -> Table:
    return table.edit_seat(number, plans=tuple(each for each in table.seats[number].plans if each != plan))


def used(table: Table, number: int, plan: Plan) -> Table:
    return table if plan.standing else _without(table, number, plan)


def withdrawn(table: Table, number: int, plan: Plan) -> Table:
    """Whatever leaned on it goes too, and the player isn't asked for another."""
    table = _without(table, number, plan)
    seat = revised(table.seats[number], number, table.position, plan.board)
    if plan.standing:
        skip = Skip(None, f"{PLAN} {plan.slot}")
        return table.with_seat(number, replace(seat, skipped=(*seat.skipped, skip)))
    return skipped(table.with_seat(number, informed(seat, plan.board)), number, plan.board)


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
