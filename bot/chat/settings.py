"""/settings, /server-settings and /forget-me."""

from dataclasses import replace

from bot.chat.router import on
from bot.chat.tap import Tap
from bot.screens.parts import say
from bot.screens.settings import server_screen, settings_screen
from bot.store import chores, people
from bot.tables import accounts, prefs_input


async def settings(
    tap: Tap,
    timezone: str | None = None,
    quiet_hours: str | None = None,
    notify: str | None = None,
    away_until: str | None = None,
    text_only: bool | None = None,
) -> None:
    prefs = old = await tap.keeper.prefs(tap.user)
    now = tap.keeper.clock()
    if timezone is not None:
        prefs = prefs_input.with_zone(prefs, timezone)
    if quiet_hours is not None:
        prefs = prefs_input.with_quiet_hours(prefs, quiet_hours)
    if away_until is not None:
        prefs = prefs_input.with_away(prefs, away_until, now)
    prefs = replace(
        prefs, notify=notify or prefs.notify, text_only=prefs.text_only if text_only is None else text_only
    )
    if prefs != old:
        await accounts.change_prefs(tap.keeper, tap.user, prefs)
        tap.bot.workers[chores.DIGEST].wake()
    await tap.show(settings_screen(prefs, now))


async def server_settings(tap: Tap, threads: bool | None = None, pace: str | None = None) -> None:
    tap.must_manage()
    async with tap.keeper.database.session() as session:
        old = await people.server_prefs(session, tap.guild)
        new = people.ServerPrefs(old.threads if threads is None else threads, pace or old.pace)
        people.set_server_prefs(session, tap.guild, new)
    await tap.show(server_screen(new))


@on("forget")
async def forget(tap: Tap) -> None:
    await accounts.forget(tap.keeper, tap.user)
    await tap.show(say("Done. I no longer hold anything that names you."))


@on("keep")
async def keep(tap: Tap) -> None:
    await tap.show(say("Nothing was erased."))
