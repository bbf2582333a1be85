"""/settings: typed as options, or chosen on its screen."""

import asyncio
from dataclasses import replace

import discord

from bot.chat.router import Router
from bot.chat.slash import Argument, choices
from bot.chat.tap import Tap
from bot.limits import Refusal, Refusals
from bot.screens.controls import control
from bot.screens.settings import NOTIFY, all_but, settings_screen
from bot.screens.zones import local_time, place_question, quiet_question, time_question
from bot.tables import prefs_input, zones
from bot.tables.prefs import Notify

_UNKNOWN = "I don't know that setting. `/settings` shows them all."
# The question and an example, for each setting that is typed into a modal.
_QUESTIONS = {
    "timezone": ("A big city near you, or your country", "Mumbai"),
    "quiet_hours": ("When should I keep quiet?", "11pm-8am, or off"),
    "away_until": ("When are you back?", "monday, 2 weeks, or 15 January"),
}


def register(router: Router) -> None:
    router.command(
        "settings",
        "Your time zone, quiet hours, alerts, holidays and invitations",
        settings,
        Argument("timezone", str, "A big city near you, your country, or off", suggest=_suggest_zones),
        Argument("quiet_hours", str, "When clocks stop and alerts wait, like 11pm-8am, or off"),
        Argument("notify", str, "How to tell you that it's your move", choices(NOTIFY)),
        Argument("away_until", str, "The day you're back, like monday, 2 weeks or 15 January, or off"),
        Argument("text_only", bool, "Leave the pictures out of your private messages"),
        Argument("invitations", bool, "Whether people may invite you to games and rematches"),
        in_direct=True,
    )
    router.control("myzone", offer_zone)
    router.control("zone", ask_time)
    router.control("places", ask_place)
    router.control("place", choose_place)
    router.control("setting", ask_setting, modal=True)
    router.control("entered", entered_setting)
    router.control("set", set_one)
    router.control("unblock", unblock)


def _suggest_zones(typed: str) -> list[tuple[str, str]]:
    now = discord.utils.utcnow().timestamp()
    places = zones.suggestions(typed[: prefs_input.LONGEST_TYPED], now)
    return [(f"{place.label} · {local_time(place.zone, now)} now", place.zone) for place in places]


async def settings(
    tap: Tap,
    timezone: str | None = None,
    quiet_hours: str | None = None,
    notify: str | None = None,
    away_until: str | None = None,
    text_only: bool | None = None,
    invitations: bool | None = None,
) -> None:
    prefs = old = await tap.tables.prefs(tap.user)
    now, refused = tap.tables.clock(), Refusals()
    places: list[zones.Place] = []
    if timezone is not None:
        with refused.noting("timezone"):
            prefs, places = prefs_input.with_zone(prefs, timezone, now)
            if old.is_away(now):
                prefs = prefs.with_holiday_of(old)
    if quiet_hours is not None:
        with refused.noting("quiet_hours"):
            prefs = prefs_input.with_quiet_hours(prefs, quiet_hours)
    if away_until is not None:
        with refused.noting("away_until"):  # the first date takes most of a second, to load the parser
            prefs = await asyncio.to_thread(prefs_input.with_away, prefs, away_until, now)
    if notify is not None:
        prefs = replace(prefs, notify=Notify(notify))
    if text_only is not None:
        prefs = replace(prefs, text_only=text_only)
    if invitations is not None:
        prefs = replace(prefs, invitations=invitations)
    if prefs != old:
        await tap.services.accounts.change_prefs(tap.user, prefs)
    elif not places:
        refused.check()
    if places:
        shown = place_question(places, now)
    elif prefs.quiet_from is not None and not prefs.zone and quiet_hours:
        shown = time_question(now)
    elif prefs.quiet_from is None and prefs.zone and timezone and tap.reply.in_private:
        shown = quiet_question(prefs, now)
    else:
        shown = settings_screen(prefs, await tap.services.accounts.blocked_by(tap.user), now)
    await tap.show(all_but(refused.reasons, shown))


async def unblock(tap: Tap, user: int) -> None:
    await tap.services.accounts.unblock(tap.user, user)
    await settings(tap)


async def offer_zone(tap: Tap) -> None:
    """From a panel, which stays."""
    await tap.reply.private(time_question(tap.tables.clock()))


async def ask_time(tap: Tap) -> None:
    await tap.show(time_question(tap.tables.clock()))


async def ask_place(tap: Tap, offset: int) -> None:
    now = tap.tables.clock()
    places = zones.places_at(offset, now)  # none, if their clocks have changed since the list was drawn
    await tap.show(place_question(places, now) if places else time_question(now))


async def choose_place(tap: Tap, zone: str) -> None:
    await settings(tap, timezone=zone)


async def ask_setting(tap: Tap, name: str) -> None:
    if name not in _QUESTIONS:
        raise Refusal(_UNKNOWN)
    question, example = _QUESTIONS[name]
    await tap.reply.ask("Settings", question, control("entered", name), prefs_input.LONGEST_TYPED, example)


async def entered_setting(tap: Tap, name: str) -> None:
    await set_one(tap, name, tap.typed)


async def set_one(tap: Tap, name: str, value: str) -> None:
    match name:
        case "timezone":
            await settings(tap, timezone=value)
        case "quiet_hours":
            await settings(tap, quiet_hours=value)
        case "away_until":
            await settings(tap, away_until=value)
        case "notify" if value in list(Notify):
            await settings(tap, notify=value)
        case "text_only":
            await settings(tap, text_only=value == "on")
        case "invitations":
            await settings(tap, invitations=value == "on")
        case _:
            raise Refusal(_UNKNOWN)
