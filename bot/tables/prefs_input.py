"""Settings as people type them."""

import re
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from zoneinfo import available_timezones

from bot.limits import Refusal
from bot.tables.prefs import Prefs
from bot.text import escaped

_OFF = ("off", "none", "no", "never")
_LONGEST_QUIET = 16  # hours
_LONGEST_AWAY = 90  # days
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(am|pm)?"


@cache
def _zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


def zones_like(typed: str) -> list[str]:
    wanted = typed.strip().casefold().replace(" ", "_")
    found = [zone for zone in _zones() if wanted in zone.casefold()]
    exact = [zone for zone in found if zone.casefold() == wanted]
    return exact or [zone for zone in found if not zone.startswith("Etc/")]


def _shown(typed: str) -> str:
    return f"“{escaped(' '.join(typed.split())[:40])}”"


def with_zone(prefs: Prefs, typed: str) -> Prefs:
    if typed.strip().casefold() in _OFF:
        return replace(prefs, zone=None, quiet_from=None, quiet_to=None)
    if len(found := zones_like(typed)) != 1:
        raise Refusal(
            f"{_shown(typed)} isn't one time zone. Type a big city near you and choose from the list."
        )
    return replace(prefs, zone=found[0])


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if minutes > 59 or hours > (12 if half else 24):
        return None
    if half:
        hours = hours % 12 + 12 if half == "pm" else hours % 12
    return hours % 24 * 60 + minutes


def with_quiet_hours(prefs: Prefs, typed: str) -> Prefs:
    plain = typed.strip().casefold()
    if plain in _OFF:
        return replace(prefs, quiet_from=None, quiet_to=None)
    found = re.fullmatch(rf"{_TIME}\s*(?:-|–|—|to)\s*{_TIME}", plain)
    begins, ends = (_minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])) if found else (None, None)
    if begins is None or ends is None:
        raise Refusal(
            f"I can't read {_shown(typed)} as quiet hours. Write them like `23:00-08:00`, or `off`."
        )
    if not 0 < (ends - begins) % 1440 <= _LONGEST_QUIET * 60:
        raise Refusal(
            f"Quiet hours can last up to {_LONGEST_QUIET} hours. Use the 24-hour clock, like `23-8`."
        )
    if not prefs.zone:
        raise Refusal("Quiet hours need your time zone. Give `timezone` in the same command.")
    return replace(prefs, quiet_from=begins, quiet_to=ends)


def with_away(prefs: Prefs, typed: str, now: float) -> Prefs:
    plain, today = typed.strip().casefold(), prefs.date_at(now)
    if plain in _OFF:
        return replace(prefs, away_until=None)
    try:
        days = re.fullmatch(r"(\d{1,3}) ?d(?:ays?)?", plain)
        back = today + timedelta(int(days[1])) if days else date.fromisoformat(plain)
    except ValueError:
        example = today + timedelta(7)
        raise Refusal(
            f"I can't read {_shown(typed)} as a date. Write it like `{example}`, `7 days` or `off`."
        ) from None
    if not 0 < (back - today).days <= _LONGEST_AWAY:
        raise Refusal(f"The day you're back must be from tomorrow to {_LONGEST_AWAY} days ahead.")
    return replace(prefs, away_until=prefs.moment_of(back))
