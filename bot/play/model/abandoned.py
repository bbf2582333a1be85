"""Closing a game that nobody plays, or whose channel has gone, a week after a warning."""

from bot.play.model.table import Closed, Status, Table
from bot.times import DAY

UNTOUCHED = 90 * DAY
CUT_OFF = 30 * DAY
_WARNING = 7 * DAY


def _end(table: Table) -> tuple[float, Closed]:
    assert table.times.touched_at is not None
    ends = [
        (
            table.times.touched_at + UNTOUCHED,
            Closed.NO_REPLAY if table.deal.is_suspended else Closed.UNTOUCHED,
        )
    ]
    if table.posting.paused_at:  # its players may still be moving, from /games
        ends.append((max(table.posting.paused_at, table.times.touched_at) + CUT_OFF, Closed.CUT_OFF))
    return min(ends)


def closing_for(table: Table) -> Closed:
    """Why a game that has been warned is to close."""
    return _end(table)[1]


def _warn_at(table: Table) -> float:
    return _end(table)[0] - _WARNING


def due_at(table: Table) -> float | None:
    """When to warn, or after that to close."""
    if table.status is not Status.PLAYING or table.times.touched_at is None:
        return None
    return table.times.closes_at or _warn_at(table)


def reviewed(table: Table, now: float) -> Table:
    """Warned, closed or reprieved."""
    if table.status is not Status.PLAYING:
        return table
    if table.times.touched_at is None:  # it has just been dealt
        table = table.edit_times(touched_at=now)
    if _warn_at(table) > now:
        return table.edit_times(closes_at=None).changed() if table.times.closes_at else table
    if table.times.closes_at is None:
        return table.edit_times(closes_at=now + _WARNING).changed()
    return table.closed(closing_for(table)) if table.times.closes_at <= now else table
