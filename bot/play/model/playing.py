"""What happens in a running game. Every move, whoever makes it, goes through `_moved`."""

from dataclasses import replace
from random import SystemRandom
from typing import NamedTuple

from bot.limits import SPARE_MOVES, Refusal
from bot.play.model import abandoned, absence, clocks, computers, lobby, plans
from bot.play.model.pace import Pace
from bot.play.model.seat import Wait
from bot.play.model.table import Closed, Entry, MadeBy, Moment, Status, Table
from bot.text import ANONYMOUS, when
from render.language import tr
from rules.computer import Level
from rules.errors import RulesError
from rules.game import Move
from rules.planner import is_plan
from rules.position import Position

_RANDOM = SystemRandom()  # nothing to do with any deal's seed
_IN_A_ROW = 40  # automatic moves in one transaction; any more follow in the next
_LIVE_PAUSE, _PAUSE = (3, 12), (10, 50)  # seconds, for a plan that would be a tell if it were instant
STAND_IN_LEVEL = Level.NORMAL  # not hard, or missing a move would pay


class Stale(Refusal):
    """A control that was drawn for an earlier decision."""

    def __init__(self) -> None:
        super().__init__(tr("That button is out of date. Any move that you had made stands."))


class Decision(NamedTuple):
    """What a control was drawn for."""

    seat: int
    number: int  # the seat's Position.decision
    board: int = 0

    @staticmethod
    def current(position: Position, seat: int, board: int = 0) -> "Decision":
        return Decision(seat, position.decision(seat, board), board)


def check_seat(table: Table, user: int, seat: int) -> None:
    if table.seat_of(user) != seat:
        raise Refusal(tr("Those controls belong to another player. Press **Play** on the table for yours."))


def answer(table: Table, user: int, decision: Decision, words: str, moment: Moment) -> Table:
    """A person's move or plan, on the decision's board."""
    check_seat(table, user, decision.seat)
    if table.position.decision(decision.seat, decision.board) != decision.number:
        raise Stale
    seat, _, board = decision
    table = table.with_seat(seat, replace(plans.informed(table.seats[seat], board), misses=0))
    if is_plan(words):
        if words not in plans.allowed(table, seat, board):
            raise Stale
        if words != table.position.rules.planner.usual_order:  # which leaves the question open
            table = plans.asked(table, seat, board)
        return plans.added(table, seat, board, words)
    spare = table.log[-SPARE_MOVES:]
    if seat not in table.waiting and [entry.seat for entry in spare] == [seat] * SPARE_MOVES:
        raise Refusal(
            tr(
                "You've changed your mind {most} times, which is the limit. Your last choice stands.",
                most=SPARE_MOVES,
            )
        )
    if (coming := plans.due(table, seat).get(board)) and coming.move == words:
        table = plans.used(table, seat, coming.plan)
    table = table.with_seat(seat, plans.anew(table.seats[seat]))
    try:
        return _moved(table, seat, table.position.on(board, words), MadeBy.PLAYER, moment)
    except RulesError:
        raise Stale from None


def withdraw(table: Table, user: int, key: str) -> Table:
    number = table.seat_of(user)
    for plan in table.seats[number].plans:
        if plan.key == key:
            return plans.withdrawn(table, number, plan)
    raise Stale


def skip(table: Table, user: int, board: int) -> Table:
    """Pass over a plan that the panel offered."""
    return plans.asked(table, table.seat_of(user), board)


def returned(table: Table, user: int) -> Table:
    """A visit begins."""
    number = table.seat_of(user)
    return table.with_seat(number, plans.anew(table.seats[number]))


def continued(table: Table, user: int, moves: int) -> Table:
    """Note that a player has seen the first `moves` moves: any end of a round, or play to call."""
    number = table.seat_of(user)
    seat = table.seats[number]
    return table.edit_seat(number, continued_at=max(seat.continued_at, min(moves, len(table.log))))


def _clock_after(table: Table, position: Position, number: int, by: MadeBy) -> Wait | None:
    """A seat has one clock for all of its boards. A move that is made for it on one leaves that running."""
    wait, last = table.seats[number].wait, position.history[-1]
    elsewhere = [board for board in position.awaiting(number) if board != last.board]
    if not wait or number not in position.waiting:
        return None
    if number == last.seat and not (elsewhere and by in (MadeBy.PLAN, MadeBy.FORCED)):
        return None
    is_new_decision = position.decision(number, last.board) != table.position.decision(number, last.board)
    return wait._replace(move_at=None) if is_new_decision else wait  # each plan gets its whole pause


def _moved(table: Table, mover: int, move: Move, by: MadeBy, moment: Moment) -> Table:
    position = table.position.play(mover, move)
    wait = table.seats[mover].wait
    if absence.is_away(table.seats[mover], moment):
        table = table.with_seat(mover, absence.charged(table.seats[mover], moment))
    entry = Entry(mover, position.history[-1].move, by, wait and moment.now - wait.since)
    seats = tuple(
        replace(
            plans.revised(seat, number, position, position.latest),
            wait=_clock_after(table, position, number, by),
            cancels=seat.cancels and not (number == mover and by is MadeBy.PLAYER),
        )
        for number, seat in enumerate(table.seats)
    )
    status = Status.PLAYING if position.waiting else Status.FINISHED
    # A changed pick alters nothing in public, not even the table's "edited" mark.
    seen = bool(position.history[-1].events) or mover in table.waiting
    version = table.version + 1 if seen else table.version
    table = table.edit_deal(log=(*table.log, entry), position=position).edit_times(touched_at=moment.now)
    return replace(table, seats=seats, status=status, version=version)


def computed(table: Table, decision: Decision, move: Move, moment: Moment) -> Table:
    """The answer of a search, unless the game went on without it."""
    seat, position = decision.seat, table.position
    if seat not in table.waiting or Decision.current(position, seat, decision.board) != decision:
        return table
    if move not in position.legal_moves(seat):  # another seat moved meanwhile: think again
        return table
    if computers.ready_at(table, seat, moment) > moment.now:
        return table
    return _moved(table, seat, move, MadeBy.COMPUTER, moment)


def _automatic(table: Table, number: int, moment: Moment) -> Table | None:
    """The table after a move that is due without the player or a search, if there is one."""
    position, seat = table.position, table.seats[number]
    if move := position.forced_move(number):
        return _moved(table, number, move, MadeBy.FORCED, moment)
    if seat.level:
        if seat.level.searches or computers.ready_at(table, number, moment) > moment.now:
            return None
        move = computers.move(position, number, seat.level, table.deal.computer_seed)
        return _moved(table, number, move, MadeBy.COMPUTER, moment)
    if due := plans.due(table, number):
        board = min(due)
        plan, move = due[board]
        move_at = seat.wait and seat.wait.move_at
        if position.rules.planner.pauses(plan) and not (move_at and move_at <= moment.now):
            return None
        return _moved(plans.used(table, number, plan), number, position.on(board, move), MadeBy.PLAN, moment)
    return _stood_in(table, number, moment) if absence.is_held(table, seat, moment) else None


def _stood_in(table: Table, number: int, moment: Moment, by: MadeBy = MadeBy.STAND_IN) -> Table:
    """One move on each board that waits for the seat."""
    for board in table.position.awaiting(number):
        move = table.position.suggest(number, STAND_IN_LEVEL, _RANDOM.getrandbits(64), board)
        table = _moved(table, number, move, by, moment)
    return table


def _played_out(table: Table, moment: Moment) -> Table:
    """Closing it would let whoever is behind gain by stalling."""
    movers = {entry.seat for entry in table.log if entry.by is MadeBy.PLAYER}
    if any(clocks.is_uncalled(table, user) for user, seat in table.people.items() if seat not in movers):
        return table.closed(Closed.UNREACHED)
    while table.waiting:
        table = _stood_in(table, table.waiting[0], moment, MadeBy.TIME_UP)
    return table


def overdue(table: Table, moment: Moment) -> Table:
    """Close what has expired, and move for those whose time is up."""
    if (ends := clocks.expiry(table)) and ends <= moment.now:
        if table.origin.is_arranged:
            return table.closed(Closed.NO_REPLAY) if table.is_broken else _played_out(table, moment)
        return table.closed(Closed.LOBBY_EXPIRED if table.is_lobby else Closed.RAN_OUT)
    if table.posting.paused_at is not None:
        return table
    for number in table.waiting:
        seat = table.seats[number]
        if seat.wait and seat.wait.deadline and seat.wait.deadline <= moment.now and not seat.wait.move_at:
            table = _stood_in(table.edit_seat(number, misses=seat.misses + 1), number, moment)
    return table


def suspended_or_resumed(table: Table, now: float) -> Table:
    """A game that doesn't replay awaits nobody, and so has no clocks, until a start at which it does."""
    if not table.is_open or table.deal.is_suspended == table.is_broken:
        return table
    return table.edit_deal(is_suspended=table.is_broken).edit_times(touched_at=now).changed()


def _is_called_off(table: Table) -> bool:
    """Whether someone has asked to cancel, and so has everyone who has a say."""
    seats = set(table.people.values())
    asking = {number for number in seats if table.seats[number].cancels}
    return bool(asking) and not any(absence.is_counted(table, each) for each in seats - asking)


def settled(table: Table, moment: Moment) -> Table:
    """Run after every change: make the moves that need nobody, then set the clocks."""
    waited_for = absence.on_holiday(table)
    if table.status is Status.PLAYING and _is_called_off(table):
        table = table.closed(Closed.BY_PLAYERS)
    for number, seat in enumerate(table.seats):
        if seat.wait and seat.wait.away and not absence.is_away(seat, moment):
            table = table.with_seat(number, absence.charged(seat, moment))
    unmade = []
    for _ in range(_IN_A_ROW):
        if table.status is Status.PLAYING and not any(seat.has_player for seat in table.seats):
            table = table.closed(Closed.EVERYONE_LEFT)
        moves = (_automatic(table, number, moment) for number in table.waiting)
        if not (moved := next(filter(None, moves), None)):
            break
        table = moved
    else:
        unmade = [number for number in table.waiting if _automatic(table, number, moment)]
    table = abandoned.reviewed(table, moment.now)
    seats = tuple(
        replace(seat, wait=_wait(table, at, moment, at in unmade), plans=seat.plans if table.is_open else ())
        for at, seat in enumerate(table.seats)
    )
    table = replace(table, seats=seats)
    if absence.on_holiday(table) != waited_for or absence.someone_is_back(table, moment):
        table = table.changed()
    return clocks.scheduled(table, moment)


def _wait(table: Table, number: int, moment: Moment, is_unmade: bool) -> Wait | None:
    seat, now = table.seats[number], moment.now
    if number not in table.waiting:
        return None
    if seat.level:
        return Wait(seat.wait.since if seat.wait else now, move_at=computers.ready_at(table, number, moment))
    wait = seat.wait
    wait = clocks.retimed(table, seat, wait, moment) if wait else clocks.new_wait(table, seat, moment)
    if absence.is_away(seat, moment):
        wait = Wait(absence.holiday_began(seat, moment), move_at=wait.move_at, away=True)
    if is_unmade:
        return wait._replace(move_at=now)
    delay = _RANDOM.uniform(*_LIVE_PAUSE if table.pace is Pace.LIVE else _PAUSE)
    return wait._replace(move_at=(wait.move_at or now + delay) if plans.due(table, number) else None)


def _resigned(table: Table, number: int) -> Table:
    order = 1 + max(seat.resigned for seat in table.seats)
    return table.edit_seat(number, resigned=order, plans=(), dropped=(), wait=None)


def resign(table: Table, user: int) -> Table:
    number = table.seat_of(user)
    if table.resigns_without_result:
        return table.closed(Closed.GIVEN_UP)
    others = [each for at, each in enumerate(table.seats) if at != number]
    # Between two others it can't end here either, or the moment of resigning would choose the winner.
    is_played_on = len(others) > 1 and (any(each.has_player for each in others) or len(table.people) > 2)
    has_nobody_to_lose_to = all(each.resigned for each in others)
    if is_played_on or has_nobody_to_lose_to:
        return _left_to_computer(table, number)
    return replace(_resigned(table, number), status=Status.FINISHED).changed()


def _left_to_computer(table: Table, number: int) -> Table:
    return _resigned(table, number).edit_seat(number, level=STAND_IN_LEVEL).changed()


def without(table: Table, user: int) -> Table:
    """For someone who has gone for good, wherever the game has got to."""
    if table.is_lobby:
        return lobby.without(table, user)
    if not table.is_open or user not in table.people:
        return table
    # A game that doesn't replay has no scores to end with.
    return _left_to_computer(table, table.people[user]) if table.is_broken else resign(table, user)


def forgotten(table: Table, user: int) -> Table:
    """A computer takes the seat, which ranks as resigned and no longer has their name."""
    if table.is_lobby:
        return lobby.without(table, user)
    if table.is_open and user in table.people:
        table = _left_to_computer(table, table.people[user])
    return renamed(table, user, ANONYMOUS, "")


def renamed(table: Table, user: int, name: str, username: str) -> Table:
    seats = tuple(
        replace(seat, name=name, username=username) if seat.user == user else seat for seat in table.seats
    )
    invitations = tuple(
        each._replace(name=name, username=username) if each.user == user else each
        for each in table.guests.invitations
    )
    changed = replace(table, seats=seats).edit_guests(invitations=invitations)
    return table if changed == table else changed.changed()


def take_back(table: Table, user: int, moment: Moment) -> Table:
    """Return a seat from the stand-in. A holiday goes on in their other games."""
    number = table.seat_of(user)
    is_back = moment.prefs(table.seats[number]).is_away(moment.now)
    return table.edit_seat(number, misses=0, is_back=is_back).changed()


def ask_to_cancel(table: Table, user: int) -> Table:
    """One player's vote, which `settled` counts."""
    number = table.seat_of(user)
    if table.origin.is_arranged:
        raise Refusal(table.origin.no_cancelling())
    if table.seats[number].cancels:
        raise Refusal(tr("You've already asked to cancel. The game ends when the others agree."))
    return table.edit_seat(number, cancels=True).changed()


def cancel(table: Table) -> Table:
    if table.status is not Status.PLAYING:
        raise Refusal(tr("This game is over."))
    return table.closed(Closed.BY_MANAGER)


def cancel_if_open(table: Table) -> Table:
    """By a manager, along with others: one that has ended meanwhile is left as it is."""
    reason = Closed.LOBBY_CANCELLED if table.is_lobby else Closed.BY_MANAGER
    return table.closed(reason) if table.is_open else table


def nudge(table: Table, user: int, moment: Moment) -> Table:
    own = table.seat_of(user)
    others = [number for number in table.waiting if number != own and table.seats[number].person]
    if not others:
        raise Refusal(tr("There is nobody to nudge: the game isn't waiting for another person."))
    if all(absence.is_away(table.seats[number], moment) for number in others):
        raise Refusal(tr("There is nobody to nudge: the game is waiting for someone who is away."))
    if (free_at := (table.times.nudged_at or 0) + table.pace.timing.between_nudges) > moment.now:
        raise Refusal(
            tr("This table was nudged not long ago. It can be nudged again {when}.", when=when(free_at))
        )
    for number in others:
        wait = table.seats[number].wait
        table = table.edit_seat(number, wait=wait and wait._replace(ping_at=moment.now))
    return table.edit_times(nudged_at=moment.now)
