"""Who is to be told what, and when an alert has been answered. Both follow from a change to a table."""

from collections.abc import Iterator, Sequence

from bot.alerts.model import CALLS, GAME, REQUESTS, Alert, Topic
from bot.play.model import absence, clocks, lobby, playing, starting
from bot.play.model.pace import Pace
from bot.play.model.seat import Answer
from bot.play.model.table import MadeBy, Moment, Status, Table
from bot.times import HOUR, MINUTE

_ROLE_AFTER = MINUTE  # time for the host to invite someone, or to play the computer, before a role is pinged
# Another person can cause these again and again.
REPEATABLE = (Topic.READY, Topic.DECLINED, Topic.REMOVED, Topic.HOLIDAY, Topic.CANCEL_ASKED)
Raised = tuple[int, str]  # the user, and the topic
LastDue = dict[Raised, float]  # of each repeatable alert


def take_due_calls(table: Table, was: Table, moment: Moment) -> tuple[Table, list[Raised]]:
    """Take the pings and reminders that are due off the clocks."""
    calls, missing = list[Raised](), absence.missing(table)
    is_nudged = table.times.nudged_at != was.times.nudged_at
    for number, seat in enumerate(table.seats):
        if not (wait := seat.wait) or wait.move_at or not seat.user:
            continue
        if (remind_at := clocks.reminder_at(table, wait)) and remind_at <= moment.now:
            calls.append((seat.user, Topic.REMINDER))
            wait = wait._replace(ping_at=None, remind_at=None)
        elif wait.ping_at and wait.ping_at <= moment.now:
            calls.append((seat.user, Topic.NUDGE if is_nudged else Topic.TURN))
            wait = wait._replace(ping_at=None)
        else:
            continue
        table = table.edit_seat(number, wait=wait)
    if absence.missing(table) != missing:  # who no longer stand in the way of cancelling
        table = playing.settled(table.changed(), moment)
    return (clocks.scheduled(table, moment), calls) if calls and table.is_open else (table, [])


def _starter(table: Table) -> int | None:
    """Who is asked to press Start."""
    return table.host if table.host in table.people else next(iter(table.people), None)


def _in_lobby(old: Table, new: Table, role: int | None) -> Iterator[Raised]:
    yield from ((user, Topic.INVITED) for user in new.invited if user not in old.invited)
    for each in set(new.guests.invitations) - set(old.guests.invitations):
        if each.answer is Answer.DECLINED and new.host:
            yield new.host, Topic.DECLINED
        elif each.answer is Answer.REMOVED and each.user in old.people:
            yield each.user, Topic.REMOVED
    if starting.is_complete(new) and not starting.is_complete(old) and (starter := _starter(new)):
        yield starter, Topic.READY
    if role and lobby.is_open_to_all(new):
        yield role, Topic.OPEN_LOBBY


def _in_play(old: Table, new: Table, moment: Moment) -> Iterator[Raised]:
    stood_in = {entry.seat for entry in new.log[len(old.log) :] if entry.by is MadeBy.STAND_IN}
    asking = sum(seat.cancels for seat in new.seats) > sum(seat.cancels for seat in old.seats)
    # Someone who plays on during their holiday keeps nobody wondering.
    gone = set(absence.on_holiday(new)) - set(absence.on_holiday(old))
    gone = {number for number in gone if not moment.is_present(new.seats[number].user)}
    has_gone_missing = set(absence.missing(new)) - set(absence.missing(old))
    for user, number in new.people.items():
        seat = new.seats[number]
        if old.is_lobby:
            if not new.origin.is_arranged:  # whatever arranged it says so
                yield user, Topic.STARTED
        elif len(new.people) < len(old.people):
            yield user, Topic.COMPUTER_SEATED
        if number in stood_in:
            yield user, Topic.HELD if absence.is_held(new, seat, moment) else Topic.STOOD_IN
        if asking and not seat.cancels and seat.has_player:
            yield user, Topic.CANCEL_ASKED
        if new.times.closes_at and not old.times.closes_at:
            yield user, Topic.CLOSING
        if new.deal.is_suspended and not old.deal.is_suspended:
            yield user, Topic.SUSPENDED
        if has_gone_missing and absence.may_hand_over(new, number):
            yield user, Topic.MISSING
        if gone and absence.is_kept_waiting(new, seat, moment):
            yield user, Topic.HOLIDAY


def raised(old: Table, new: Table, moment: Moment, role: int | None = None) -> Iterator[Raised]:
    """What a change gives people to hear of. `role` is to be told if this is an open lobby."""
    if new.origin.is_private and not (old.is_lobby and old.seats):  # someone else may have started it
        return
    if new.is_lobby:
        yield from _in_lobby(old, new, role)
    elif new.status is Status.PLAYING:
        yield from _in_play(old, new, moment)
    elif old.status is not new.status:
        has_result = Status.FINISHED in (old.status, new.status)  # which concerns whoever resigned too
        told = (seat.user if has_result else seat.person for seat in new.seats)
        yield from ((user, Topic.ENDED) for user in (*told, *old.invited) if user)


def _holds(alert: Alert, table: Table, moment: Moment) -> bool:
    """Whether what it says is still so."""
    user, topic = alert.user, Topic(alert.topic)
    if topic == Topic.ENDED:
        return True
    if topic == Topic.REMOVED:
        return user not in table.people and user not in table.invited
    if table.is_lobby:
        return {
            Topic.INVITED: user in table.invited,
            Topic.READY: starting.is_complete(table) and user == _starter(table),
            Topic.OPEN_LOBBY: lobby.is_open_to_all(table),
            Topic.DECLINED: any(each.answer is Answer.DECLINED for each in table.guests.invitations),
        }[topic]
    if not table.is_open or user not in table.people:
        return False
    seat = table.seats[table.people[user]]
    if topic in CALLS:
        return bool(seat.wait and not seat.wait.away)
    return {
        Topic.HELD: absence.is_held(table, seat, moment),
        Topic.CANCEL_ASKED: not seat.cancels and any(each.cancels for each in table.seats if each.person),
        Topic.HOLIDAY: absence.is_kept_waiting(table, seat, moment),
        Topic.STOOD_IN: not absence.is_held(table, seat, moment),
        Topic.CLOSING: table.times.closes_at is not None,
        Topic.SUSPENDED: table.deal.is_suspended,
        Topic.MISSING: absence.may_hand_over(table, table.people[user]),
        Topic.COMPUTER_SEATED: True,
        Topic.STARTED: True,
    }.get(topic, False)


def _is_answered(alert: Alert, old: Table, new: Table, moment: Moment) -> bool:
    if not _holds(alert, new, moment):
        return True
    moves = {entry.by for entry in new.log[len(old.log) :] if new.seats[entry.seat].user == alert.user}
    if alert.topic in CALLS:
        # A plan or a forced move on one board leaves the clock, and so the call, standing for the others.
        was, wait = (table.seats[new.people[alert.user]].wait for table in (old, new))
        is_same_clock = was and wait and was.since == wait.since
        return bool(moves - {MadeBy.PLAN, MadeBy.FORCED} if is_same_clock else moves)
    return alert.topic not in REQUESTS and MadeBy.PLAYER in moves


def _is_needless(table: Table, user: int, topic: str, stored: Sequence[Alert], moment: Moment) -> bool:
    own = [each for each in stored if each.user == user]
    standing = [each.topic for each in own if not each.answered]
    unsent = [each.topic for each in own if not each.answered and not each.message]
    if topic in CALLS:
        return any(each in CALLS for each in unsent)
    if topic in REQUESTS:
        return topic in standing
    never_heard = any(each.topic == Topic.INVITED and not each.batch for each in own)
    if topic in unsent or (never_heard and user not in table.people):
        return True
    if topic == Topic.DECLINED:  # a lobby doesn't show that
        return False
    # In a live game people sit and wait for longer.
    return moment.is_present(user) if table.pace is Pace.LIVE else moment.watches_until(user) > moment.now


def _not_before(table: Table, topic: str, last: float | None, now: float) -> float:
    if topic == Topic.OPEN_LOBBY:
        return now + _ROLE_AFTER
    if last is None:
        return now
    return last if last > now else max(now, last + min(table.pace.timing.between_nudges, HOUR))


def is_ready(table: Table, now: float) -> bool:
    """Whether there is a table to link to, and no computer about to add to the news."""
    state = table.posting
    is_moving = not state.message or table.needs_thread
    return not (is_moving and state.has_table and not state.paused_at) and not clocks.thinking(table, now)


def _place(table: Table) -> tuple[int | None, int | None, bool]:
    return table.posting.channel, table.posting.message, table.posting.wants_thread


def concerns_alerts(old: Table, new: Table) -> bool:
    """False for most notes that the table's message has caught up, and for a plan."""

    def facts(table: Table) -> tuple[object, ...]:
        return table.version, len(table.seats), len(table.log), _place(table), bool(table.posting.paused_at)

    return facts(new) != facts(old)


def updated(
    stored: Sequence[Alert], wanted: Sequence[Raised], last: LastDue, old: Table, new: Table, moment: Moment
) -> list[Alert]:
    """A game's alerts that a change to its table adds or alters."""
    now = moment.now
    open_ones = [each for each in stored if not each.answered]
    nudged = [user for user, topic in wanted if topic == Topic.NUDGE]  # whose call may be being held back
    standing = [each for each in open_ones if not _is_answered(each, old, new, moment)]
    standing = [
        each for each in standing if each.batch or each.topic != Topic.TURN or each.user not in nudged
    ]
    done = [each.as_answered(now) for each in open_ones if each not in standing]
    added = [
        Alert(GAME, new.id, user, topic, _not_before(new, topic, last.get((user, topic)), now))
        for user, topic in dict.fromkeys(wanted)
        if not _is_needless(new, user, topic, [*standing, *done], moment)
    ]
    is_mended = bool(old.posting.paused_at and not new.posting.paused_at)
    has_moved = _place(new) != _place(old)
    for alert in (*standing, *added):
        if not alert.batch and (alert.due_at is None or is_mended or has_moved):
            done.append(alert._replace(due_at=max(alert.not_before, now) if is_ready(new, now) else None))
        elif alert.message and has_moved and new.posting.message:  # its link needs mending
            done.append(alert._replace(due_at=now))
    return done
