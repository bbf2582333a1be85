"""A person's settings, and their time zone with no typing: the time now, the place, quiet hours."""

from collections.abc import Mapping, Sequence

from bot.chat.parts import (
    MAX_OPTIONS,
    Button,
    Option,
    Row,
    Screen,
    Select,
    Text,
    control,
    lines,
    rows,
    say,
    screen,
)
from bot.chat.prefs import Confirm, Notify, Prefs
from bot.features.settings import zones
from bot.features.settings.zones import Place
from bot.play.model.absence import HOLIDAY
from bot.play.model.origins import ORIGINS
from bot.text import listed, when
from bot.times import DAY
from render.text import counted

NOTIFY = {
    Notify.USUAL: "by direct message, or by mention in live games",
    Notify.MENTION: "by mention, with no direct messages",
    Notify.DM: "always by direct message",
    Notify.DIGEST: "in one daily digest",
}
CONFIRM = {
    Confirm.COSTLY: "only where a slip would be costly",
    Confirm.ALWAYS: "every move",
    Confirm.NEVER: "never",
}
_NOON = 12 * 60
_TYPE = Button("Type a place", control("setting", "timezone"))


def _quiet(prefs: Prefs) -> str:
    if prefs.quiet_from is None or prefs.quiet_to is None:
        return "none"
    hours = f"{_clock_time(prefs.quiet_from)} to {_clock_time(prefs.quiet_to)}"
    return hours if prefs.zone else f"{hours}, once you have a time zone"


def _blocks(blocked: Mapping[int, str]) -> tuple[str, Select | None]:
    latest = list(blocked)[:MAX_OPTIONS]
    if not latest:
        return "", None
    names = [f"<@{user}>" for user in latest]
    if len(blocked) > len(latest):
        names.append(counted(len(blocked) - len(latest), "other"))
    numbered = enumerate(latest, 1)
    options = [Option(blocked[user] or f"Number {at} in the list", str(user)) for at, user in numbered]
    return f"**Blocked:** {listed(names)}", Select("Lift a block", control("unblock", "-"), options)


def _holiday_note() -> str:
    said = f"-# Each game waits up to {HOLIDAY // DAY} days, unless the others go on with the stand-in."
    return said + "".join(f" In a {kind} they can't." for kind, each in ORIGINS.items() if each.is_arranged)


def _switch(name: str, is_on: bool, to_turn_on: str, to_turn_off: str) -> Button:
    return Button(to_turn_off if is_on else to_turn_on, control("set", name, "off" if is_on else "on"))


def settings_screen(prefs: Prefs, blocked: Mapping[int, str], now: float) -> Screen:
    zone = f"`{prefs.zone}`, where it is {local_time(prefs.zone, now)}" if prefs.zone else "not set"
    digest, is_away = prefs.next_digest(now), prefs.is_away(now)
    buttons = [Button("Set my time zone", control("zone"), "primary")]
    if prefs.zone:
        quiet = Button("Quiet hours", control("setting", "quiet_hours"))
        buttons = [Button("Time zone", control("zone")), quiet]
    if is_away:
        buttons.append(Button("I'm back", control("set", "away_until", "off"), "success"))
    else:
        buttons.append(Button("I'll be away", control("setting", "away_until")))
    buttons.append(_switch("text_only", prefs.text_only, "Text only", "Show pictures"))
    buttons.append(_switch("invitations", prefs.invitations, "Allow invitations", "Stop invitations"))
    buttons.append(_switch("plan_offers", prefs.plan_offers, "Offer plans", "Stop plan offers"))
    blocks, lift = _blocks(blocked)
    means = [Option(words.capitalize(), each) for each, words in NOTIFY.items() if each is not prefs.notify]
    said = lines(
        "### Your settings, in every server",
        f"**Time zone:** {zone}",
        f"**Quiet hours:** {_quiet(prefs)}",
        f"**Notify me:** {NOTIFY[prefs.notify]}",
        f"-# The next is {when(digest)}. Games faster than daily still mention you." if digest else "",
        f"**Away:** {'until ' + when(prefs.away_until or 0, 'f') if is_away else 'no'}",
        _holiday_note() if is_away else "",
        f"**Text only:** {'yes' if prefs.text_only else 'no'}",
        f"**Invitations:** {'yes' if prefs.invitations else 'no'}",
        f"**Confirm:** {CONFIRM[prefs.confirm]}",
        f"**Plan offers:** {'yes' if prefs.plan_offers else 'no'}",
        blocks,
    )
    notify = Select("Notify me another way", control("set", "notify", "-"), means)
    ways = [Option(words.capitalize(), each) for each, words in CONFIRM.items() if each is not prefs.confirm]
    confirm = Select("Confirm more moves, or fewer", control("set", "confirm", "-"), ways)
    return screen(said, *rows(buttons, 3), notify, confirm, lift)


def _clock_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _minute_of_day(offset: int, now: float) -> int:
    return (int(now // 60) + offset) % 1440


def local_time(zone: str, now: float) -> str:
    return _clock_time(_minute_of_day(zones.offset(zone, now), now))


def _both_ways(minutes: int) -> str:
    half = "am" if minutes < _NOON else "pm"
    return f"{minutes // 60 % 12 or 12}:{minutes % 60:02} {half} · {_clock_time(minutes)}"


def time_question(now: float) -> Screen:
    """Two lists, since there are more times of day than one holds."""
    times = sorted((_minute_of_day(offset, now), offset) for offset in zones.times_of_day(now))
    lists = []
    for half, name in enumerate(("Before noon", "After noon")):
        options = [Option(_both_ways(at), str(offset)) for at, offset in times if at // _NOON == half]
        lists.append(Select(name, control("places", half), options[:MAX_OPTIONS]))
    asked = Text("**What time is it for you now?** With your time zone I can keep quiet at night.")
    return screen(asked, *lists, Row([_TYPE]))


def place_question(places: Sequence[Place], now: float) -> Screen:
    options = [Option(place.label, place.zone, f"{local_time(place.zone, now)} now") for place in places]
    asked = Text("**Which place do you share a clock with?** It decides when your clocks change.")
    choice = Select("Choose a place", control("place", "-"), options)
    return screen(asked, choice, Row([_TYPE, Button("Back", control("zone"))]))


def quiet_question(prefs: Prefs, now: float) -> Screen:
    return say(
        f"It is **{local_time(prefs.tz.key, now)}** for you, in `{prefs.zone}`.\n"
        "**Shall I keep quiet at night?** Alerts wait then, and your clocks stop, except in live games.",
        Button("Yes, 23:00 to 08:00", control("set", "quiet_hours", "23:00-08:00"), "success"),
        Button("Other hours", control("setting", "quiet_hours")),
        Button("No", control("set", "quiet_hours", "off")),
    )
