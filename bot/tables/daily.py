"""The daily deal's calendar. A day is a UTC date, written as 2027-01-31."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta


def day_at(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def day_ends(day: str) -> float:
    return datetime.combine(date.fromisoformat(day) + timedelta(1), time(), UTC).timestamp()


def streak(played: Collection[str], day: str) -> int:
    """Days in a row on which the deal was played to its end, up to this day or the one before."""
    last = date.fromisoformat(day)
    if day not in played:
        last -= timedelta(1)
    count = 0
    while (last - timedelta(count)).isoformat() in played:
        count += 1
    return count
