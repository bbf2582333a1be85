"""Times, in seconds."""

from collections.abc import Callable
from datetime import UTC, datetime

Clock = Callable[[], float]  # seconds since 1970
MINUTE, HOUR, DAY = 60, 3600, 86400
WEEK = 7 * DAY
_FIRST_MONDAY = 4 * DAY
LONG_OUTAGE = 5 * MINUTE  # more than a restart takes


def day_at(moment: float) -> str:
    """The UTC date, written as 2027-01-31."""
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def week_began(moment: float) -> float:
    """On Monday, at midnight UTC."""
    return moment - (moment - _FIRST_MONDAY) % WEEK
