"""What a ladder covers: all time, a UTC month written as 2027-01, or a season written as season-2."""

import re
from datetime import UTC, date, datetime, timedelta

ALL = ""  # as a ladder's game or period


def month_of(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m}"


def is_month(period: str) -> bool:
    return bool(re.fullmatch(r"2[0-9]{3}-(0[1-9]|1[0-2])", period))


def first_day(month: str) -> date:
    return date.fromisoformat(f"{month}-01")


def month_before(month: str) -> str:
    return f"{first_day(month) - timedelta(1):%Y-%m}"


def month_ends(month: str) -> float:
    following = first_day(month) + timedelta(31)
    return datetime(following.year, following.month, 1, tzinfo=UTC).timestamp()


def months_back(latest: str, earliest: str) -> list[str]:
    months = [latest]
    while months[-1] > earliest:
        months.append(month_before(months[-1]))
    return months


def season_period(number: int) -> str:
    return f"season-{number}"


def season_number(period: str) -> int | None:
    found = re.fullmatch(r"season-([1-9][0-9]{0,8})", period)
    return int(found[1]) if found else None
