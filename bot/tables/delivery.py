"""An alert's way to its owner and out again: when it is next due, by which means, and after a fault."""

from collections.abc import Mapping, Sequence

from bot.tables import alerts, clocks, posting
from bot.tables.alerts import CALLS, REQUESTS, Alert, Raised, Topic
from bot.tables.model import Closed, Moment, Table
from bot.tables.pace import DAY
from bot.tables.prefs import Notify, Prefs

_NEWS_STANDS = 30 * DAY  # unless it is looked at sooner
_TRIES = 8  # to remove a message from a channel that refuses: about two days


def answered(alert: Alert, now: float) -> Alert:
    return alert._replace(answered=True, due_at=now)


def unsent(alert: Alert, now: float) -> Alert:
    return alert._replace(batch=None, means=None, channel=None, message=None, due_at=now)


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
    stored: Sequence[Alert],
    wanted: Sequence[Raised],
    last: Mapping[Raised, float],
    old: Table,
    new: Table,
    moment: Moment,
) -> list[Alert]:
    """A game's alerts that a change to its table adds or alters."""
    now = moment.now
    open_ones = [each for each in stored if not each.answered]
    standing = [each for each in open_ones if not alerts.is_answered(each, old, new, moment)]
    done = [answered(each, now) for each in open_ones if each not in standing]
    is_mended = bool(old.posting.paused_at and not new.posting.paused_at)
    has_moved = _place(new) != _place(old)
    for alert in (*standing, *alerts.added(new, wanted, [*standing, *done], last, moment)):
        if not alert.batch and (alert.due_at is None or is_mended or has_moved):
            done.append(alert._replace(due_at=max(alert.not_before, now) if is_ready(new, now) else None))
        elif alert.message and has_moved and new.posting.message:  # its link needs mending
            done.append(alert._replace(due_at=now))
    return done


def means_for(alert: Alert, table: Table, prefs: Prefs) -> Notify:
    is_about_closing = alert.topic is Topic.CLOSING or table.closed_for is Closed.CUT_OFF
    if is_about_closing and table.posting.paused_at and not alert.means:  # a mention wouldn't arrive
        return Notify.DM
    return alert.means or clocks.told_by(table, prefs)


def send_at(alert: Alert, table: Table, prefs: Prefs, moment: Moment) -> float | None:
    """None until the table is ready. Someone who is looking at the game is left to it."""
    if not is_ready(table, moment.now):
        return None
    start = max(alert.not_before, moment.watches_until(alert.user))
    if means_for(alert, table, prefs) is Notify.DIGEST:
        start = prefs.next_digest(alert.not_before) or start
    return prefs.after(max(start, moment.now))


def lapses_at(alert: Alert) -> float | None:
    return None if alert.topic in REQUESTS else alert.not_before + _NEWS_STANDS


def is_over(alert: Alert, now: float) -> bool:
    return alert.answered or ((ends := lapses_at(alert)) is not None and ends <= now)


def replaces(new: Alert, old: Alert) -> bool:
    """Whether an alert that has just been sent says all that an earlier one did."""
    is_same = new.topic is old.topic or (new.topic in CALLS and old.topic in CALLS)
    is_same_subject = (new.game_id, new.league) == (old.game_id, old.league)
    return (is_same or old.topic is Topic.STARTED) and is_same_subject and old.message is not None


def next_in_digest(alert: Alert, table: Table, prefs: Prefs, now: float) -> Alert | None:
    """A game that still waits is in every digest."""
    if alert.topic not in CALLS or clocks.told_by(table, prefs) is not Notify.DIGEST:
        return None
    return Alert(alert.game_id, alert.user, Topic.REMINDER, not_before=now, due_at=prefs.next_digest(now))


def stops_clock(refused: Alert) -> bool:
    """Nobody's time runs while a channel won't let them be told. Later refusals don't count again, or a
    channel that takes tables but not alerts would get new tables for ever."""
    is_mention = refused.means is Notify.MENTION and not refused.message
    return is_mention and refused.topic in CALLS and refused.failures < 2


def around_automod(blocked: Alert, now: float) -> Alert | None:
    """AutoMod doesn't read direct messages. None if that way has been tried, or isn't open."""
    if blocked.message or blocked.failures or blocked.topic is Topic.OPEN_LOBBY:
        return None
    return blocked._replace(batch=None, means=Notify.DM, channel=None, failures=1, due_at=now)


def leaves_uncalled(retry: Alert | None, now: float) -> bool:
    """Whether someone's turn has come, and there is no way left to tell them for now."""
    if not retry or retry.topic is not Topic.TURN or retry.message or retry.answered:
        return False
    return (retry.due_at or now) > now


def failed(alert: Alert, table: Table, lasting: bool, now: float) -> Alert | None:
    """After a fault; None if it is given up."""
    retry_at, is_first = now + posting.back_off(alert.failures, lasting), not alert.failures
    alert = alert._replace(failures=alert.failures + 1, due_at=retry_at)
    if not lasting:  # it may have arrived all the same, so the same message is tried again
        return alert
    if alert.message:
        return None if alert.answered and alert.failures > _TRIES else alert
    if is_over(alert, now):
        return None
    if alert.means is not Notify.MENTION:
        return alert._replace(batch=None, means=Notify.MENTION, due_at=now)
    if table.origin.is_arranged:  # which has no table for its players to post somewhere else
        return alert._replace(batch=None, means=Notify.DM, channel=None, due_at=now if is_first else retry_at)
    return alert._replace(batch=None, means=None, channel=None)
