"""/settings: typed as options, or chosen on its screen."""

import asyncio

import discord

from bot.alerts import sql as alerts
from bot.chat.parts import all_but, control
from bot.chat.prefs import Notify, Prefs
from bot.features.settings import reading, zones
from bot.features.settings.screens import settings_screen
from bot.features.settings.zone_screens import local_time, place_question, quiet_question, time_question
from bot.limits import Refusal, Refusals
from bot.play.commands.tap import GameTap
from bot.play.model import absence, playing
from bot.play.model.table import Moment, Status, Table
from bot.play.sql import finding
from bot.play.sql.invitations import blocked_by, lift_block

_UNKNOWN = "I don't know that setting. `/settings` shows them all."
# The question and an example, for each setting that is typed into a modal.
_QUESTIONS = {
    "timezone": ("A big city near you, or your country", "Mumbai"),
    "quiet_hours": ("When should I keep quiet?", "11pm-8am, or off"),
    "away_until": ("When are you back?", "monday, 2 weeks, or 15 January"),
}


def suggest_zones(typed: str) -> list[tuple[str, str]]:
    now = discord.utils.utcnow().timestamp()
    places = zones.suggestions(typed[: reading.LONGEST_TYPED], now)
    return [(f"{place.label} · {local_time(place.zone, now)} now", place.zone) for place in places]


async def settings(
    tap: GameTap,
    timezone: str | None = None,
    quiet_hours: str | None = None,
    notify: str | None = None,
    away_until: str | None = None,
    text_only: bool | None = None,
    invitations: bool | None = None,
) -> None:
    prefs = old = await tap.people.prefs(tap.user)
    now, refused = tap.clock(), Refusals()
    places: list[zones.Place] = []
    if timezone is not None:
        with refused.noting("timezone"):
            prefs, places = reading.with_zone(prefs, timezone, now)
            if old.is_away(now):
                prefs = prefs.with_holiday_of(old)
    if quiet_hours is not None:
        with refused.noting("quiet_hours"):
            prefs = reading.with_quiet_hours(prefs, quiet_hours)
    if away_until is not None:
        with refused.noting("away_until"):  # the first date takes most of a second, to load the parser
            prefs = await asyncio.to_thread(reading.with_away, prefs, away_until, now)
    if notify is not None:
        prefs = prefs._replace(notify=Notify(notify))
    if text_only is not None:
        prefs = prefs._replace(text_only=text_only)
    if invitations is not None:
        prefs = prefs._replace(invitations=invitations)
    if prefs != old:
        await _save(tap, old, prefs)
    elif not places:
        refused.check()
    if places:
        shown = place_question(places, now)
    elif prefs.quiet_from is not None and not prefs.zone and quiet_hours:
        shown = time_question(now)
    elif prefs.quiet_from is None and prefs.zone and timezone and tap.reply.in_private:
        shown = quiet_question(prefs, now)
    else:
        shown = settings_screen(prefs, await tap.database.run(blocked_by, tap.user), now)
    await tap.show(all_but(refused.reasons, shown))


async def _save(tap: GameTap, old: Prefs, new: Prefs) -> None:
    """And bring their games' clocks and their alerts into line."""
    user, now = tap.user, tap.clock()

    def retime(table: Table, moment: Moment) -> Table:
        if table.status is not Status.PLAYING or user not in table.people:
            return table
        if new.is_away(now) and not old.is_away(now):
            table = absence.left_again(table, table.people[user])
        elif old.is_away(now) and not new.is_away(now) and not table.is_broken:
            table = playing.take_back(table, user, moment)
        return table.changed()

    await tap.people.change(user, lambda _: new)
    if new._replace(text_only=old.text_only, invitations=old.invitations) != old:
        for game in await tap.database.run(finding.open_for, user):
            await tap.tables.change(game.id, retime)
        await tap.database.run(alerts.reconsider, user, tap.clock())


async def unblock(tap: GameTap, user: int) -> None:
    await tap.database.run(lift_block, tap.user, user)
    await settings(tap)


async def offer_zone(tap: GameTap) -> None:
    """From a panel, which stays."""
    await tap.reply.private(time_question(tap.clock()))


async def ask_time(tap: GameTap) -> None:
    await tap.show(time_question(tap.clock()))


async def ask_place(tap: GameTap, offset: int) -> None:
    now = tap.clock()
    places = zones.places_at(offset, now)  # none, if their clocks have changed since the list was drawn
    await tap.show(place_question(places, now) if places else time_question(now))


async def choose_place(tap: GameTap, zone: str) -> None:
    await settings(tap, timezone=zone)


async def ask_setting(tap: GameTap, name: str) -> None:
    if name not in _QUESTIONS:
        raise Refusal(_UNKNOWN)
    question, example = _QUESTIONS[name]
    await tap.reply.ask("Settings", question, control("entered", name), reading.LONGEST_TYPED, example)


async def entered_setting(tap: GameTap, name: str) -> None:
    await set_one(tap, name, tap.typed)


async def set_one(tap: GameTap, name: str, value: str) -> None:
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
