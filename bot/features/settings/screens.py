"""A person's settings, and their time zone with no typing: the time now, the place, quiet hours."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat.language_choices import AUTOMATIC, choices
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
from bot.text import and_others, when
from bot.times import DAY
from render.language import Lazy, capitalized, language_name, lazy, spoken_language, tr, trc

NOTIFY = {
    Notify.USUAL: lazy("by direct message, or by mention in live games"),
    Notify.MENTION: lazy("by mention, with no direct messages"),
    Notify.DM: lazy("always by direct message"),
    Notify.DIGEST: lazy("in one daily digest"),
}
CONFIRM = {
    Confirm.COSTLY: lazy("only where a slip would be costly"),
    Confirm.ALWAYS: lazy("every move"),
    Confirm.NEVER: lazy("never"),
}
_NOON = 12 * 60


def language_choices() -> dict[str, Lazy | str]:
    return choices(lazy("the same as my Discord"))


def _type_button() -> Button:
    return Button(tr("Type a place"), control("setting", "timezone"))


def _yes_or_no(is_on: bool) -> str:
    return tr("yes") if is_on else tr("no")


def _others(choices: Mapping[Any, Lazy | str], chosen: str) -> list[Option]:
    return [Option(capitalized(str(words)), each) for each, words in choices.items() if each != chosen]


def _quiet(prefs: Prefs) -> str:
    if prefs.quiet_from is None or prefs.quiet_to is None:
        return trc("quiet hours", "none")
    hours = trc(
        "quiet hours",
        "{begins} to {ends}",
        begins=_clock_time(prefs.quiet_from),
        ends=_clock_time(prefs.quiet_to),
    )
    return hours if prefs.zone else tr("{hours}, once you have a time zone", hours=hours)


def _blocks(blocked: Mapping[int, str]) -> tuple[str, Select | None]:
    latest = list(blocked)[:MAX_OPTIONS]
    if not latest:
        return "", None
    names = and_others([f"<@{user}>" for user in blocked], len(latest))
    numbered = enumerate(latest, 1)
    options = [
        Option(blocked[user] or tr("Number {number} in the list", number=at), str(user))
        for at, user in numbered
    ]
    return tr("**Blocked:** {names}", names=names), Select(
        tr("Lift a block"), control("unblock", "-"), options
    )


def _holiday_note() -> str:
    said = tr(
        "-# Each game waits up to {days} days, unless the others go on with the stand-in.",
        days=HOLIDAY // DAY,
    )
    return " ".join([said, *(each.holiday_note() for each in ORIGINS.values() if each.is_arranged)])


def _switch(name: str, is_on: bool, to_turn_on: str, to_turn_off: str) -> Button:
    return Button(to_turn_off if is_on else to_turn_on, control("set", name, "off" if is_on else "on"))


def settings_screen(prefs: Prefs, blocked: Mapping[int, str], now: float) -> Screen:
    zone = (
        tr("`{zone}`, where it is {time}", zone=prefs.zone, time=local_time(prefs.zone, now))
        if prefs.zone
        else tr("not set")
    )
    digest, is_away = prefs.next_digest(now), prefs.is_away(now)
    buttons = [Button(tr("Set my time zone"), control("zone"), "primary")]
    if prefs.zone:
        quiet = Button(tr("Quiet hours"), control("setting", "quiet_hours"))
        buttons = [Button(tr("Time zone"), control("zone")), quiet]
    if is_away:
        buttons.append(Button(tr("I'm back"), control("set", "away_until", "off"), "success"))
    else:
        buttons.append(Button(tr("I'll be away"), control("setting", "away_until")))
    buttons.append(_switch("text_only", prefs.text_only, tr("Text only"), tr("Show pictures")))
    buttons.append(_switch("invitations", prefs.invitations, tr("Allow invitations"), tr("Stop invitations")))
    buttons.append(_switch("plan_offers", prefs.plan_offers, tr("Offer plans"), tr("Stop plan offers")))
    blocks, lift = _blocks(blocked)
    away = tr("until {when}", when=when(prefs.away_until or 0, "f")) if is_away else tr("no")
    said = lines(
        tr("### Your settings, in every server"),
        tr("**Time zone:** {value}", value=zone),
        tr("**Quiet hours:** {value}", value=_quiet(prefs)),
        tr("**Notify me:** {value}", value=NOTIFY[prefs.notify]),
        tr("-# The next is {when}. Games faster than daily still mention you.", when=when(digest))
        if digest
        else "",
        tr("**Away:** {value}", value=away),
        _holiday_note() if is_away else "",
        tr("**Text only:** {value}", value=_yes_or_no(prefs.text_only)),
        tr("**Invitations:** {value}", value=_yes_or_no(prefs.invitations)),
        tr("**Confirm:** {value}", value=CONFIRM[prefs.confirm]),
        tr("**Plan offers:** {value}", value=_yes_or_no(prefs.plan_offers)),
        blocks,
    )
    notify = Select(tr("Notify me another way"), control("set", "notify", "-"), _others(NOTIFY, prefs.notify))
    confirm = Select(
        tr("Confirm more moves, or fewer"), control("set", "confirm", "-"), _others(CONFIRM, prefs.confirm)
    )
    others = _others(language_choices(), prefs.language or AUTOMATIC)
    language = Select(f"🌐 {language_name(spoken_language())}", control("set", "language", "-"), others)
    return screen(said, *rows(buttons, 3), notify, confirm, language, lift)


def _clock_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _minute_of_day(offset: int, now: float) -> int:
    return (int(now // 60) + offset) % 1440


def local_time(zone: str, now: float) -> str:
    return _clock_time(_minute_of_day(zones.offset(zone, now), now))


def _both_ways(minutes: int) -> str:
    time = f"{minutes // 60 % 12 or 12}:{minutes % 60:02}"
    twelve = (
        trc("of day", "{time} am", time=time) if minutes < _NOON else trc("of day", "{time} pm", time=time)
    )
    return f"{twelve} · {_clock_time(minutes)}"


def time_now(place: Place, now: float) -> str:
    return trc("of day", "{time} now", time=local_time(place.zone, now))


def time_question(now: float) -> Screen:
    """Two lists, since there are more times of day than one holds."""
    times = sorted((_minute_of_day(offset, now), offset) for offset in zones.times_of_day(now))
    lists = []
    for half, name in enumerate((tr("Before noon"), tr("After noon"))):
        options = [Option(_both_ways(at), str(offset)) for at, offset in times if at // _NOON == half]
        lists.append(Select(name, control("places", half), options[:MAX_OPTIONS]))
    asked = Text(tr("**What time is it for you now?** With your time zone I can keep quiet at night."))
    return screen(asked, *lists, Row([_type_button()]))


def place_question(places: Sequence[Place], now: float) -> Screen:
    options = [Option(zones.in_words(place), place.zone, time_now(place, now)) for place in places]
    asked = Text(tr("**Which place do you share a clock with?** It decides when your clocks change."))
    choice = Select(tr("Choose a place"), control("place", "-"), options)
    return screen(asked, choice, Row([_type_button(), Button(tr("Back"), control("zone"))]))


def quiet_question(prefs: Prefs, now: float) -> Screen:
    return say(
        tr("It is **{time}** for you, in `{zone}`.", time=local_time(prefs.tz.key, now), zone=prefs.zone)
        + "\n"
        + tr(
            "**Shall I keep quiet at night?** Alerts wait then, and your clocks stop, except in live games."
        ),
        Button(tr("Yes, 23:00 to 08:00"), control("set", "quiet_hours", "23:00-08:00"), "success"),
        Button(tr("Other hours"), control("setting", "quiet_hours")),
        Button(tr("No"), control("set", "quiet_hours", "off")),
    )
