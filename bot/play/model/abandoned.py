"""Closing a game that nobody plays, or whose channel has gone, a week after a warning."""

from bot.play.model.table import Closed, Status, Table
from bot.times import DAY

UNTOUCHED = 90 * DAY
CUT_OFF = 30 * DAY
_WARNING = 7 * DAY


def _end(table: Table) -> tuple[float, Closed]:
    touched_at, paused_at = table.times.touched_at, table.posting.paused_at
    assert touched_at is not None
    end = touched_at + UNTOUCHED, Closed.NO_REPLAY if table.deal.is_suspended else Closed.UNTOUCHED
    if paused_at:  # its players may still be moving, from /games
        return min(end, (max(paused_at, touched_at) + CUT_OFF, Closed.CUT_OFF))
    return end


def closing_for(table: Table) -> Closed:
    """Why a game that has been warned is to close."""
    return _end(table)[1]


def due_at(table: Table) -> float | None:
    """When to warn, or after that to close."""
    if table.status is not Status.PLAYING or table.times.touched_at is None or table.is_alone:
        return None
    ends_at, _ = _end(table)
    return table.times.closes_at or ends_at - _WARNING


def reviewed(table: Table, now: float) -> Table:
    """Warned, closed or reprieved."""
    if table.status is not Status.PLAYING or table.is_alone:
        return table
    if table.times.touched_at is None:  # it has just been dealt
        table = table.edit_times(touched_at=now)
    ends_at, reason = _end(table)
    if ends_at - _WARNING > now:
        return table.edit_times(closes_at=None).changed() if table.times.closes_at else table
    if table.times.closes_at is None:
        return table.edit_times(closes_at=now + _WARNING).changed()
    return table.closed(reason) if table.times.closes_at <= now else table
