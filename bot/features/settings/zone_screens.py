"""Setting a time zone with no typing: the time now, then the place, then quiet hours."""

from collections.abc import Sequence

from bot.chat.parts import MAX_OPTIONS, Button, Option, Row, Screen, Select, Text, control, say, screen
from bot.chat.prefs import Prefs
from bot.features.settings import zones
from bot.features.settings.zones import Place

USUAL_QUIET = "23:00-08:00"
_NOON = 12 * 60
_TYPE = Button("Type a place", control("setting", "timezone"))


def clock_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _minute_of_day(offset: int, now: float) -> int:
    return (int(now // 60) + offset) % 1440


def local_time(zone: str, now: float) -> str:
    return clock_time(_minute_of_day(zones.offset(zone, now), now))


def _both_ways(minutes: int) -> str:
    half = "am" if minutes < _NOON else "pm"
    return f"{minutes // 60 % 12 or 12}:{minutes % 60:02} {half} · {clock_time(minutes)}"


def time_question(now: float) -> Screen:
    """Two lists, since there are more times of day than one holds."""
    times = sorted((_minute_of_day(offset, now), offset) for offset in zones.times_of_day(now))
    halves = {
        "Before noon": [each for each in times if each[0] < _NOON],
        "After noon": [each for each in times if each[0] >= _NOON],
    }
    return screen(
        Text("**What time is it for you now?** With your time zone I can keep quiet at night."),
        *(
            Select(
                name,
                control("places", number),
                [Option(_both_ways(at), str(offset)) for at, offset in half][:MAX_OPTIONS],
            )
            for number, (name, half) in enumerate(halves.items())
        ),
        Row([_TYPE]),
    )


def place_question(places: Sequence[Place], now: float) -> Screen:
    options = [Option(place.label, place.zone, f"{local_time(place.zone, now)} now") for place in places]
    return screen(
        Text("**Which place do you share a clock with?** It decides when your clocks change."),
        Select("Choose a place", control("place", "-"), options),
        Row([_TYPE, Button("Back", control("zone"))]),
    )


def quiet_question(prefs: Prefs, now: float) -> Screen:
    return say(
        f"It is **{local_time(prefs.tz.key, now)}** for you, in `{prefs.zone}`.\n"
        "**Shall I keep quiet at night?** Alerts wait then, and your clocks stop, except in live games.",
        Button(
            f"Yes, {USUAL_QUIET.replace('-', ' to ')}", control("set", "quiet_hours", USUAL_QUIET), "success"
        ),
        Button("Other hours", control("setting", "quiet_hours")),
        Button("No", control("set", "quiet_hours", "off")),
    )
