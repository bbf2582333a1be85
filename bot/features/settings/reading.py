"""Settings as people type them."""

import re
from datetime import date, datetime, time, timedelta

from babel.dates import format_date, get_day_names

from bot.chat.prefs import Prefs
from bot.features.settings import zones
from bot.limits import Refusal
from bot.text import day_and_month, escaped, folded, in_english, spellings
from render.language import ENGLISH, conventions, lazyc, tr, trc

LONGEST_TYPED = 60  # characters
_OFF = lazyc("typed", "off, none, no, never")
_BEFORE_A_DATE = lazyc("typed", "on, until, till, the")
_NUMBERS = lazyc("typed", "1, one"), lazyc("typed", "2, two"), lazyc("typed", "3, three")
_IN_HOURS = (
    lazyc("typed", "12am, midnight"),
    lazyc("typed", "12pm, noon, midday"),
    lazyc("typed", "am, a.m., a.m"),
    lazyc("typed", "pm, p.m., p.m"),
    lazyc("typed", "night, at night"),
    lazyc("typed", "h, o'clock"),
    lazyc("typed", "from"),
    lazyc("typed", "to, until, till"),
)
_LONGEST_QUIET = 16  # hours
_LONGEST_AWAY = 90  # days
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = rf"\b({'|'.join(_WEEKDAYS)})(?!th)"  # but not a month
_TIME = r"(\d{1,2})(?:(?:[:.]| ?h ?)?(\d\d))? ?(am|pm|night|h)?"
_DAY_OF_MONTH = rf"(\d\d?)(?:st|nd|rd|th|er|\.)?(?: at {_TIME})?"


def _plain(typed: str) -> str:
    if len(typed) > LONGEST_TYPED:
        raise Refusal(tr("That is too long: a setting takes up to {most} characters.", most=LONGEST_TYPED))
    return " ".join(folded(typed).replace("’", "'").split())


def _shown(typed: str) -> str:
    return trc("quotation marks", "“{typed}”", typed=escaped(" ".join(typed.split())))


def with_zone(prefs: Prefs, typed: str, now: float) -> tuple[Prefs, list[zones.Place]]:
    """The new settings; or the old ones, and the places to choose from."""
    if _plain(typed) in spellings(_OFF):
        return prefs._replace(zone=None, quiet_from=None, quiet_to=None), []
    places, is_sure = zones.find(typed, now)
    if not places:
        raise Refusal(
            tr("I can't find {typed}. Try a big city near you, or your country.", typed=_shown(typed))
        )
    return (prefs._replace(zone=places[0].zone), []) if is_sure else (prefs, places)


def _readings(hour: str, minute: str | None, mark: str | None) -> list[int]:
    """The minutes after midnight that a time may mean, with its 24-hour reading first."""
    hours, minutes = int(hour), int(minute or 0)
    if mark == "night":
        mark = "am" if hours % 12 < 6 else "pm"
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
    plain = in_english(_plain(typed), *_IN_HOURS)
    found = re.fullmatch(rf"(?:from ?)?{_TIME} ?(?:[-–—]|to|until|till) ?{_TIME}", plain)
    begins, ends = (_readings(*found.groups()[:3]), _readings(*found.groups()[3:])) if found else ([], [])
    if not begins or not ends:
        raise Refusal(
            tr(
                "I can't read {typed} as quiet hours. Write them like `11pm-8am`, or `off`.",
                typed=_shown(typed),
            )
        )
    if re.search("am|pm|night", plain):  # as in 8-10pm, the other end is the nearer one
        spells = [(begin, end) for begin in begins for end in ends]
        return min(spells, key=lambda spell: (spell[1] - spell[0]) % 1440 or 1440)
    if len(begins) > 1 and begins[0] > ends[0]:
        raise Refusal(
            tr("{typed} could begin in the morning or at night. Add am and pm.", typed=_shown(typed))
        )
    return begins[0], ends[0]


def with_quiet_hours(prefs: Prefs, typed: str) -> Prefs:
    if _plain(typed) in spellings(_OFF):
        return prefs._replace(quiet_from=None, quiet_to=None)
    begins, ends = _hours(typed)
    if not 0 < (ends - begins) % 1440 <= _LONGEST_QUIET * 60:
        raise Refusal(tr("Quiet hours can last up to {most} hours, like `11pm-8am`.", most=_LONGEST_QUIET))
    return prefs._replace(quiet_from=begins, quiet_to=ends)


def _with_english_weekdays(plain: str) -> str:
    for number, name in get_day_names(locale=conventions()).items():
        spelled = re.sub(r"-(\w+)", r"([- ]\1)?", folded(name))  # segunda-feira is also just segunda
        plain = re.sub(rf"\b{spelled}\b", _WEEKDAYS[number], plain)
    return plain


def _on_weekday(days: list[date], weekday: str | None) -> list[date]:
    """Those that fall on the weekday that was typed, if one was."""
    fitting = [day for day in days if weekday in (None, _WEEKDAYS[day.weekday()])]
    if days and not fitting:
        said = {"date": day_and_month(days[0]), "weekday": format_date(days[0], "EEEE", conventions())}
        raise Refusal(tr("The next {date} is a {weekday}. Write the day and the month.", **said))
    return fitting


def _dates(plain: str, today: date) -> list[date]:
    before = f"(?:(?:{'|'.join(map(re.escape, spellings(_BEFORE_A_DATE)))})(?: |(?<=')))*"
    plain = re.sub(r"(?<=\d)[o°](?!\w)", "", re.sub(f"^{before}", "", plain))  # as in 1º
    english = _with_english_weekdays(plain)
    weekday = found[1] if (found := re.search(_WEEKDAY, english)) else None
    # dateparser would keep to this month.
    if found := re.fullmatch(rf"(?:{_WEEKDAY}[a-z]*,? )?{before}{_DAY_OF_MONTH}", english):
        coming = (today + timedelta(days) for days in range(1, _LONGEST_AWAY))
        return _on_weekday([day for day in coming if day.day == int(found[2])][:1], weekday)
    if weekday and re.fullmatch("[a-z]+", english):
        plain = english
    return _on_weekday(_parsed(in_english(plain, *_NUMBERS), bool(weekday), today), weekday)


def _parsed(plain: str, has_weekday: bool, today: date) -> list[date]:
    """In English, what it means with the day first and with the month first."""
    import dateparser  # it takes a third of a second to load, and few ever need it
    from dateparser.timezone_parser import pop_tz_offset_from_string

    plain, _ = pop_tz_offset_from_string(plain)  # the day is meant as written, not as it falls in UTC
    plain = re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", plain)
    languages = list(dict.fromkeys([conventions().language, ENGLISH]))
    orders: list[dict[str, object]] = [{"DATE_ORDER": "DMY"}, {"DATE_ORDER": "MDY"}]
    if len(languages) > 1:  # which has an order of its own
        orders = [{"USE_GIVEN_LANGUAGE_ORDER": True}]
        # dateparser would take 15.01. for an hour, and the hour in "lundi 18h" for a day.
        plain = re.sub(r"(?<![\d.])(\d\d?)\.(\d\d?)\.?(?![\d.])", r"\1/\2", plain)
        has_weekday &= not re.search(r"\d", plain)
    settings = {
        "PREFER_DATES_FROM": "future",
        "RELATIVE_BASE": datetime.combine(today, time()),
        "REQUIRE_PARTS": [] if has_weekday else ["day", "month"],
        # Other zones and parsers look up the host's zone, and fail if that has no name.
        "TIMEZONE": "UTC",
        "PARSERS": ["relative-time", "absolute-time"],
    }
    readings = (dateparser.parse(plain, languages=languages, settings=settings | each) for each in orders)
    return sorted({reading.date() for reading in readings if reading})


def with_away(prefs: Prefs, typed: str, now: float) -> Prefs:
    if (plain := _plain(typed)) in spellings(_OFF):
        return prefs._replace(away_until=None)
    today = prefs.date_at(now)
    match _dates(plain, today):
        case [back] if 0 < (back - today).days <= _LONGEST_AWAY:
            return prefs._replace(away_until=prefs.moment_of(back))
        case [_]:
            raise Refusal(
                tr("The day you're back must be from tomorrow to {days} days ahead.", days=_LONGEST_AWAY)
            )
        case [one, other]:
            first, second = day_and_month(one), day_and_month(other)
            raise Refusal(
                tr(
                    "{typed} is ambiguous: it could be {first} or {second}. Write the month as a word.",
                    typed=_shown(typed),
                    first=first,
                    second=second,
                )
            )
    example = today + timedelta(7)
    raise Refusal(
        tr(
            "I can't read {typed} as a date. Try `monday`, `2 weeks`, `{example}` or `off`.",
            typed=_shown(typed),
            example=example,
        )
    )
