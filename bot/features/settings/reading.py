"""Settings as people type them."""

import re
from datetime import date, datetime, time, timedelta

from bot.chat.prefs import Prefs
from bot.features.settings import zones
from bot.limits import Refusal
from bot.text import escaped

LONGEST_TYPED = 60  # characters
_OFF = ("off", "none", "no", "never")
_LONGEST_QUIET = 16  # hours
_LONGEST_AWAY = 90  # days
_WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)"
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d))? ?(am|pm|h)?"
_DAY_OF_MONTH = (
    rf"(?:(?:on|until|till) )?(?:{_WEEKDAY}[a-z]*,? )?(?:the )?(\d\d?)(?:st|nd|rd|th|\.)?(?: at {_TIME})?"
)


def _plain(typed: str) -> str:
    if len(typed) > LONGEST_TYPED:
        raise Refusal(f"That is too long: a setting takes up to {LONGEST_TYPED} characters.")
    return " ".join(typed.casefold().split())


def _shown(typed: str) -> str:
    return f"“{escaped(' '.join(typed.split()))}”"


def with_zone(prefs: Prefs, typed: str, now: float) -> tuple[Prefs, list[zones.Place]]:
    """The new settings; or the old ones, and the places to choose from."""
    if _plain(typed) in _OFF:
        return prefs._replace(zone=None, quiet_from=None, quiet_to=None), []
    places, is_sure = zones.find(typed, now)
    if not places:
        raise Refusal(f"I can't find {_shown(typed)}. Try a big city near you, or your country.")
    return (prefs._replace(zone=places[0].zone), []) if is_sure else (prefs, places)


def _readings(hour: str, minute: str | None, mark: str | None) -> list[int]:
    """The minutes after midnight that a time may mean, with its 24-hour reading first."""
    hours, minutes = int(hour), int(minute or 0)
    if minutes > 59 or hours > (12 if mark in ("am", "pm") else 24):
        return []
    if mark in ("am", "pm"):
        meant = [hours % 12 + (12 if mark == "pm" else 0)]
    elif mark or hours > 12 or hour.startswith("0"):
        meant = [hours]
    else:
        meant = [hours, hours + 12]
    return [each % 24 * 60 + minutes for each in meant]


def _hours(typed: str) -> tuple[int, int]:
    plain = re.sub(r"([ap])\.m\.?", r"\1m", _plain(typed)).replace("midnight", "12am")
    plain = re.sub("noon|midday", "12pm", plain)
    found = re.fullmatch(rf"(?:from )?{_TIME} ?(?:[-–—]|to|until|till) ?{_TIME}", plain)
    begins, ends = (_readings(*found.groups()[:3]), _readings(*found.groups()[3:])) if found else ([], [])
    if not begins or not ends:
        raise Refusal(f"I can't read {_shown(typed)} as quiet hours. Write them like `11pm-8am`, or `off`.")
    if "am" in plain or "pm" in plain:  # as in 8-10pm, the other end is the nearer one
        spells = [(begin, end) for begin in begins for end in ends]
        return min(spells, key=lambda spell: (spell[1] - spell[0]) % 1440 or 1440)
    if len(begins) > 1 and begins[0] > ends[0]:
        raise Refusal(f"{_shown(typed)} could begin in the morning or at night. Add am and pm.")
    return begins[0], ends[0]


def with_quiet_hours(prefs: Prefs, typed: str) -> Prefs:
    if _plain(typed) in _OFF:
        return prefs._replace(quiet_from=None, quiet_to=None)
    begins, ends = _hours(typed)
    if not 0 < (ends - begins) % 1440 <= _LONGEST_QUIET * 60:
        raise Refusal(f"Quiet hours can last up to {_LONGEST_QUIET} hours, like `11pm-8am`.")
    return prefs._replace(quiet_from=begins, quiet_to=ends)


def _next_with_number(number: int, weekday: str | None, today: date) -> list[date]:
    coming = (today + timedelta(days) for days in range(1, _LONGEST_AWAY))
    if not (day := next((each for each in coming if each.day == number), None)):
        return []
    if weekday and weekday != f"{day:%a}".lower():
        raise Refusal(f"The next {day.day} {day:%B} is a {day:%A}. Write the day and the month.")
    return [day]


def _dates(plain: str, today: date) -> list[date]:
    """What it means with the day first and with the month first."""
    if found := re.fullmatch(_DAY_OF_MONTH, plain):  # dateparser would keep to this month
        return _next_with_number(int(found[2]), found[1], today)

    import dateparser  # it takes a third of a second to load, and few ever need it
    from dateparser.timezone_parser import pop_tz_offset_from_string

    plain, _ = pop_tz_offset_from_string(plain)  # the day is meant as written, not as it falls in UTC
    plain = re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", plain)
    settings = {
        "PREFER_DATES_FROM": "future",
        "RELATIVE_BASE": datetime.combine(today, time()),
        "REQUIRE_PARTS": [] if re.search(_WEEKDAY, plain) else ["day", "month"],
        # Other zones and parsers look up the host's zone, and fail if that has no name.
        "TIMEZONE": "UTC",
        "PARSERS": ["relative-time", "absolute-time"],
    }
    both_ways = (settings | {"DATE_ORDER": order} for order in ("DMY", "MDY"))
    readings = (dateparser.parse(plain, languages=["en"], settings=each) for each in both_ways)
    return sorted({reading.date() for reading in readings if reading})


def with_away(prefs: Prefs, typed: str, now: float) -> Prefs:
    if (plain := _plain(typed)) in _OFF:
        return prefs._replace(away_until=None)
    today = prefs.date_at(now)
    match _dates(plain, today):
        case [back] if 0 < (back - today).days <= _LONGEST_AWAY:
            return prefs._replace(away_until=prefs.moment_of(back))
        case [_]:
            raise Refusal(f"The day you're back must be from tomorrow to {_LONGEST_AWAY} days ahead.")
        case [one, other]:
            raise Refusal(
                f"{_shown(typed)} is ambiguous: it could be {one.day} {one:%B} or {other.day} {other:%B}. "
                "Write the month as a word."
            )
    example = today + timedelta(7)
    raise Refusal(f"I can't read {_shown(typed)} as a date. Try `monday`, `2 weeks`, `{example}` or `off`.")
