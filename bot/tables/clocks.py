"""Deadlines, pings and reminders: when each is due."""

from dataclasses import replace

from bot.tables.daily import day_ends
from bot.tables.model import Moment, Seat, Status, Table, Wait
from bot.tables.pace import DAY, MINUTE, Pace
from bot.tables.prefs import Notify, Prefs

MISSES = 2  # in a row, after which the stand-in keeps the seat
_REMINDER = 0.75  # of the time allowed


def is_held(table: Table, seat: Seat, moment: Moment) -> bool:
    """Whether the stand-in keeps this person's seat. With everyone away, the game waits instead."""

    def absent(each: Seat) -> bool:
        return each.misses >= MISSES or moment.prefs(each).is_away(moment.now)

    if not seat.person or not absent(seat):
        return False
    return seat.misses >= MISSES or not all(absent(each) for each in table.seats if each.person)


def told_by(table: Table, prefs: Prefs) -> Notify:
    """How this game reaches a person. A daily digest would come too late for the faster paces."""
    move_time = table.pace.timing.move or DAY
    return Notify.MENTION if prefs.notify is Notify.DIGEST and move_time < DAY else prefs.notify


def _later(table: Table, prefs: Prefs, start: float, seconds: float) -> float:
    return start + seconds if table.pace is Pace.LIVE else prefs.after(start, seconds)


def new_wait(table: Table, seat: Seat, moment: Moment) -> Wait:
    """The clock for a person who has just been asked."""
    now, prefs, move_time = moment.now, moment.prefs(seat), table.pace.timing.move
    wait = Wait(now, now if move_time else None)
    if told_by(table, prefs) is not Notify.DIGEST:
        present = seat.user in moment.present
        # Alone with computers and looking at the game, a person keeps nobody waiting.
        ping_at: float | None = now
        if present:
            ping_at = now + MINUTE if len(table.people) > 1 else None
        # In a live game a late ping is reminder enough.
        reminds = move_time and not (table.pace is Pace.LIVE and present and ping_at)
        wait = wait._replace(ping_at=ping_at, remind_at=now if reminds else None)
    return retimed(table, seat, wait, moment)


def retimed(table: Table, seat: Seat, wait: Wait, moment: Moment) -> Wait:
    """A clock brought into line with the person's settings. Nothing is ever brought forward."""
    prefs, move_time = moment.prefs(seat), table.pace.timing.move or 0
    start = max(wait.since, prefs.away_until or 0)

    def alert(at: float | None, seconds: float) -> float | None:
        if at is None:
            return None
        at = prefs.after(max(at, _later(table, prefs, start, seconds)))
        return max(at, waking) if (waking := prefs.after(moment.now)) > moment.now else at

    deadline = wait.deadline and max(wait.deadline, _later(table, prefs, start, move_time))
    if deadline and told_by(table, prefs) is Notify.DIGEST:  # time to act on the digest that brings the news
        deadline = max(deadline, prefs.after(prefs.next_digest(start) or start, move_time / 2))
    remind_at = alert(wait.remind_at, move_time * _REMINDER)
    return wait._replace(deadline=deadline, ping_at=alert(wait.ping_at, 0), remind_at=remind_at)


def credited(table: Table, seconds: float, moment: Moment) -> Table:
    """Give back time in which nobody could play."""
    for number, seat in enumerate(table.seats):
        if (wait := seat.wait) and wait.deadline:
            prefs, owed = moment.prefs(seat), min(seconds, moment.now - wait.since)
            wait = wait._replace(
                deadline=_later(table, prefs, wait.deadline, owed),
                remind_at=wait.remind_at and _later(table, prefs, wait.remind_at, owed),
            )
            table = table.with_seat(number, replace(seat, wait=wait))
    return replace(table, created_at=table.created_at + seconds) if table.status is Status.LOBBY else table


def expiry(table: Table) -> float | None:
    """When a lobby, or a daily deal that is still being played, closes."""
    if table.status is Status.LOBBY:
        return table.created_at + table.pace.timing.lobby
    return day_ends(table.day) if table.day and table.is_open else None


def alerts(table: Table, moment: Moment) -> list[int]:
    """The seats to ping or remind now. One that was delayed into quiet hours waits for the morning."""
    now = moment.now
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.wait and not seat.wait.move_at and moment.prefs(seat).after(now) == now
        if any(at and at <= now for at in (seat.wait.ping_at, seat.wait.remind_at))
    ]


def scheduled(table: Table, moment: Moment) -> Table:
    """Note when the table next needs the bot, for a move and for a message."""
    posting, now = table.posting, moment.now
    waits = [seat.wait for seat in table.seats if seat.wait]
    acts = [expiry(table), *(wait.move_at for wait in waits)]
    if waits:  # someone's return may end a game's waiting for everyone to come back
        acts += [prefs.away_until for seat in table.seats if (prefs := moment.prefs(seat)).is_away(now)]
    if posting.paused_at is None:
        acts += [wait.deadline for wait in waits]
    posts = [at for wait in waits if not wait.move_at for at in (wait.ping_at, wait.remind_at)]
    if posting.shown < table.version or posting.afresh or posting.old_message or posting.paused_at:
        posts.append(min(table.post_at or now, now))
    post_at = min(filter(None, posts), default=None)
    # Computers that are about to move go first, so that their moves reach the channel as one update.
    if posting.channel is None or thinking(table, now):
        post_at = None
    act_at = min(filter(None, acts), default=None)
    return replace(table, act_at=act_at, post_at=post_at and max(post_at, posting.not_before))


def thinking(table: Table, now: float) -> list[int]:
    """The computers whose moves are on their way."""
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat.level and seat.wait and (seat.wait.move_at or 0) <= now
    ]
