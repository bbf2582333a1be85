"""Deadlines, pings and reminders: when each is due."""

from dataclasses import replace

from bot.chat.prefs import Notify, Prefs
from bot.play.model import abandoned, absence
from bot.play.model.pace import Pace
from bot.play.model.seat import Seat, Wait
from bot.play.model.table import Moment, Table
from bot.times import DAY, MINUTE

_REMINDER = 0.75  # of the time allowed


def told_by(table: Table, prefs: Prefs) -> Notify:
    """How this game reaches a person. A daily digest would come too late for the faster paces."""
    if prefs.notify is Notify.USUAL:
        return Notify.MENTION if table.pace is Pace.LIVE else Notify.DM
    move_time = table.pace.timing.move or DAY
    return Notify.MENTION if prefs.notify is Notify.DIGEST and move_time < DAY else prefs.notify


def _later(table: Table, prefs: Prefs, start: float, seconds: float) -> float:
    return start + seconds if table.pace is Pace.LIVE else prefs.after(start, seconds)


def new_wait(table: Table, seat: Seat, moment: Moment) -> Wait:
    """The clock for a person who has just been asked."""
    if table.origin.is_private:
        return Wait(moment.now)
    now, move_time, present = moment.now, table.pace.timing.move, moment.is_present(seat.user)
    is_digest = told_by(table, moment.prefs(seat)) is Notify.DIGEST
    ping_at: float | None = now
    if present and not is_digest:  # alone with computers, they keep nobody waiting
        ping_at = now + MINUTE if len(table.people) > 1 else None
    if not move_time:
        # Each return from a holiday starts a new wait, which mustn't put this off for ever.
        since = min(now, (table.times.touched_at or now) + absence.HOLIDAY)
        return Wait(now, ping_at=ping_at, remind_at=since + absence.SILENCE)
    # A digest repeats each day, and in a live game a late ping is reminder enough.
    reminds = not is_digest and not (table.pace is Pace.LIVE and present and ping_at)
    return retimed(table, seat, Wait(now, now, ping_at, remind_at=now if reminds else None), moment)


def retimed(table: Table, seat: Seat, wait: Wait, moment: Moment) -> Wait:
    """A clock brought into line with the person's settings. Nothing is ever brought forward."""
    prefs, move_time, start = moment.prefs(seat), table.pace.timing.move or 0, wait.since
    deadline = wait.deadline and max(wait.deadline, _later(table, prefs, start, move_time))
    if deadline and told_by(table, prefs) is Notify.DIGEST:  # time to act on the digest that brings the news
        deadline = max(deadline, prefs.after(prefs.next_digest(start) or start, move_time / 2))
    remind_at = wait.remind_at and max(wait.remind_at, _later(table, prefs, start, move_time * _REMINDER))
    return wait._replace(deadline=deadline, remind_at=remind_at)


def credited(table: Table, seconds: float, moment: Moment) -> Table:
    """Give back time in which nobody could play."""
    for number, seat in enumerate(table.seats):
        if (wait := seat.wait) and (wait.deadline or wait.remind_at):
            prefs, owed = moment.prefs(seat), min(seconds, moment.now - wait.since)
            deadline = wait.deadline and _later(table, prefs, wait.deadline, owed)
            remind_at = wait.remind_at and _later(table, prefs, wait.remind_at, owed)
            table = table.edit_seat(number, wait=wait._replace(deadline=deadline, remind_at=remind_at))
    return table.edit_times(created_at=table.times.created_at + seconds) if table.is_lobby else table


def after_outage(table: Table, seconds: float, moment: Moment) -> Table:
    """Every deadline of every kind, put off by the time that the bot was down."""
    table, now = credited(table, seconds, moment), moment.now
    for number, seat in enumerate(table.seats):
        if seat.wait and seat.wait.away:
            unspent = min(seconds, now - seat.wait.since)
            table = table.edit_seat(number, holiday=seat.holiday - unspent)
    origin, times, paused_at = table.origin, table.times, table.posting.paused_at
    table = replace(table, origin=replace(origin, ends_at=origin.ends_at and origin.ends_at + seconds))
    table = table.edit_posting(paused_at=paused_at and min(paused_at + seconds, now))
    table = table.edit_times(touched_at=times.touched_at and min(times.touched_at + seconds, now))
    return table.edit_times(closes_at=times.closes_at and times.closes_at + seconds)


def _wait_of(table: Table, user: int) -> Wait | None:
    return table.seats[table.people[user]].wait if user in table.people else None


def uncalled(table: Table, user: int) -> Table:
    """Nobody's time runs while they can't be told that it is their move."""
    if not (wait := _wait_of(table, user)) or not wait.deadline:
        return table
    wait = wait._replace(deadline=None, remind_at=None, is_uncalled=True)
    return table.edit_seat(table.people[user], wait=wait).changed()


def is_uncalled(table: Table, user: int) -> bool:
    return bool((wait := _wait_of(table, user)) and wait.is_uncalled)


def called(table: Table, user: int, moment: Moment) -> Table:
    """They have been told at last, and have all of their time."""
    if not is_uncalled(table, user):
        return table
    wait = new_wait(table, table.seats[table.people[user]], moment)
    return table.edit_seat(table.people[user], wait=wait._replace(ping_at=None)).changed()


def expiry(table: Table) -> float | None:
    """When a lobby closes, or a game's time is up."""
    if table.is_lobby:
        return table.times.created_at + table.pace.timing.lobby
    return table.origin.ends_at if table.is_open else None


def reminder_at(table: Table, wait: Wait) -> float | None:
    """With no clock, a reminder marks its player as missing, so it waits while the channel refuses posts."""
    return None if table.posting.paused_at and not wait.deadline else wait.remind_at


def scheduled(table: Table, moment: Moment) -> Table:
    """Note when the table next needs the bot, to act and to bring its message up to date."""
    posting, now = table.posting, moment.now
    waits = [seat.wait for seat in table.seats if seat.wait]
    acts = [expiry(table), abandoned.due_at(table), *(wait.move_at for wait in waits)]
    acts += [at for wait in waits if not wait.move_at for at in (wait.ping_at, reminder_at(table, wait))]
    for seat in table.seats:
        if waits and absence.is_away(seat, moment):
            acts.append(moment.prefs(seat).away_until)
            if seat.wait and (ends := absence.holiday_ends(seat, moment)) > now:
                acts.append(ends)
    if posting.paused_at is None:
        acts += [wait.deadline for wait in waits if not wait.move_at]  # a plan's pause runs its course
    is_behind = posting.shown < table.version or posting.afresh or posting.old_message or posting.paused_at
    post_at = None
    has_lobby_to_delete = table.is_alone and posting.channel and posting.old_message
    is_due = has_lobby_to_delete or (posting.has_table and (is_behind or table.needs_thread))
    # Computers that are about to move go first, so that their moves reach the channel as one update.
    if is_due and not thinking(table, now):
        post_at = max(min(table.times.post_at or now, now), posting.not_before)
    return table.edit_times(act_at=min(filter(None, acts), default=None), post_at=post_at)


def thinking(table: Table, now: float) -> list[int]:
    """The computers whose moves are on their way."""
    seats = enumerate(table.seats)
    return [number for number, seat in seats if seat.level and seat.wait and (seat.wait.move_at or 0) <= now]
