"""/settings, /server-settings and /forget-me."""

from dataclasses import replace

from bot.chat.router import Router
from bot.chat.slash import Argument, choices
from bot.chat.tap import Tap
from bot.screens.parts import say
from bot.screens.reasons import PACES
from bot.screens.settings import NOTIFY, forget_question, server_screen, settings_screen
from bot.tables import prefs_input
from bot.tables.pace import Pace
from bot.tables.prefs import Notify


def register(router: Router) -> None:
    router.command(
        "settings",
        "Your time zone, quiet hours and pings",
        settings,
        Argument("timezone", str, "Type a big city near you, or off", suggest=_zones),
        Argument("quiet_hours", str, "When clocks stop and pings wait, like 23:00-08:00, or off"),
        Argument("notify", str, "How to tell you that it's your move", choices(NOTIFY)),
        Argument("away_until", str, "The day you're back, as year-month-day or like 7 days, or off"),
        Argument("text_only", bool, "Leave the pictures out of your private messages"),
    )
    router.command(
        "server-settings",
        "Threads and the default pace",
        server_settings,
        Argument("threads", bool, "Play each game in a thread of its own"),
        Argument("pace", str, "The pace of games that don't choose one", choices(PACES)),
        for_managers=True,
    )
    router.command("forget-me", "Erase your settings, ratings and name", ask_to_forget)
    router.control("forget", forget)
    router.control("keep", keep)


def _zones(typed: str) -> list[tuple[str, str]]:
    return [(zone.replace("_", " "), zone) for zone in prefs_input.zones_like(typed)]


async def settings(
    tap: Tap,
    timezone: str | None = None,
    quiet_hours: str | None = None,
    notify: str | None = None,
    away_until: str | None = None,
    text_only: bool | None = None,
) -> None:
    prefs = old = await tap.tables.prefs(tap.user)
    now = tap.tables.clock()
    if timezone is not None:
        prefs = prefs_input.with_zone(prefs, timezone)
    if quiet_hours is not None:
        prefs = prefs_input.with_quiet_hours(prefs, quiet_hours)
    if away_until is not None:
        prefs = prefs_input.with_away(prefs, away_until, now)
    if notify is not None:
        prefs = replace(prefs, notify=Notify(notify))
    if text_only is not None:
        prefs = replace(prefs, text_only=text_only)
    if prefs != old:
        await tap.services.accounts.change_prefs(tap.user, prefs)
    await tap.show(settings_screen(prefs, now))


async def server_settings(tap: Tap, threads: bool | None = None, pace: str | None = None) -> None:
    tap.must_manage()
    prefs = await tap.services.servers.change_prefs(tap.guild, threads, Pace(pace) if pace else None)
    await tap.show(server_screen(prefs))


async def ask_to_forget(tap: Tap) -> None:
    await tap.show(forget_question())


async def forget(tap: Tap) -> None:
    await tap.services.accounts.forget(tap.user)
    await tap.show(say("Done. I no longer hold anything that names you."))


async def keep(tap: Tap) -> None:
    await tap.show(say("Nothing was erased."))
