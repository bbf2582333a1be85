"""/settings: typed as options, or chosen on its screen."""

import asyncio
from typing import Any

import discord

from bot.alerts import sql as alerts
from bot.chat.language_choices import AUTOMATIC
from bot.chat.parts import all_but, control
from bot.chat.prefs import Confirm, Notify, Prefs
from bot.features.settings import reading, screens, zones
from bot.limits import Refusal, Refusals
from bot.play.commands.tap import GameTap
from bot.play.model import absence, playing
from bot.play.model.table import Moment, Status, Table
from bot.play.sql import finding
from bot.play.sql.invitations import blocked_by, lift_block
from render.language import language_for, lazy, lazyc, speak, trc

_UNKNOWN = lazy("I don't know that setting. `/settings` shows them all.")
_SWITCHES = ("text_only", "invitations", "plan_offers")
_CHOICES = {"notify": list(map(str, Notify)), "confirm": list(map(str, Confirm))}
_TIMING = ("zone", "quiet_from", "quiet_to", "notify", "away_until")  # these move clocks and alerts
# The question and an example, for each setting that is typed into a modal.
_QUESTIONS = {
    "timezone": (
        lazyc("box", "A big city near you, or your country"),
        lazyc("an example of a city", "Mumbai"),
    ),
    "quiet_hours": (lazyc("box", "When should I keep quiet?"), lazy("11pm-8am, or off")),
    "away_until": (lazyc("box", "When are you back?"), lazy("monday, 2 weeks, or 15 January")),
}


def suggest_zones(typed: str) -> list[tuple[str, str]]:
    now = discord.utils.utcnow().timestamp()
    places = zones.suggestions(typed[: reading.LONGEST_TYPED], now)
    return [(f"{zones.in_words(place)} · {screens.time_now(place, now)}", place.zone) for place in places]


async def settings(tap: GameTap, **given: str | bool) -> None:
    typed = {name: value for name, value in given.items() if isinstance(value, str)}
    prefs = old = await tap.people.prefs(tap.user)
    now, refused = tap.clock(), Refusals()
    places: list[zones.Place] = []
    if "language" in typed:  # first, so that any refusal is in it
        prefs = prefs._replace(language=None if typed["language"] == AUTOMATIC else typed["language"])
        speak(language_for(prefs.language or str(tap.interaction.locale)))
    if "timezone" in typed:
        with refused.noting("timezone"):
            prefs, places = reading.with_zone(prefs, typed["timezone"], now)
            if old.is_away(now):
                prefs = prefs.with_holiday_of(old)
    if "quiet_hours" in typed:
        with refused.noting("quiet_hours"):
            prefs = reading.with_quiet_hours(prefs, typed["quiet_hours"])
    if "away_until" in typed:
        with refused.noting("away_until"):  # the first date takes most of a second, to load the parser
            prefs = await asyncio.to_thread(reading.with_away, prefs, typed["away_until"], now)
    if "notify" in typed:
        prefs = prefs._replace(notify=Notify(typed["notify"]))
    if "confirm" in typed:
        prefs = prefs._replace(confirm=Confirm(typed["confirm"]))
    switched: dict[str, Any] = {name: given[name] for name in _SWITCHES if name in given}
    prefs = prefs._replace(**switched)
    if prefs != old:
        await _save(tap, old, prefs)
    elif not places:
        refused.check()
    if places:
        shown = screens.place_question(places, now)
    elif prefs.quiet_from is not None and not prefs.zone and typed.get("quiet_hours"):
        shown = screens.time_question(now)
    elif prefs.quiet_from is None and prefs.zone and typed.get("timezone") and tap.reply.in_private:
        shown = screens.quiet_question(prefs, now)
    else:
        shown = screens.settings_screen(prefs, await tap.database.run(blocked_by, tap.user), now)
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
    if any(getattr(new, name) != getattr(old, name) for name in _TIMING):
        for game in await tap.database.run(finding.open_for, user):
            await tap.tables.change(game.id, retime)
        await tap.database.run(alerts.reconsider, user, tap.clock())


async def unblock(tap: GameTap, user: int) -> None:
    await tap.database.run(lift_block, tap.user, user)
    await settings(tap)


async def offer_zone(tap: GameTap) -> None:
    """From a panel, which stays."""
    await tap.reply.private(screens.time_question(tap.clock()))


async def ask_place(tap: GameTap, offset: int) -> None:
    now = tap.clock()
    places = zones.places_at(offset, now)  # none, if their clocks have changed since the list was drawn
    await tap.show(screens.place_question(places, now) if places else screens.time_question(now))


async def ask_setting(tap: GameTap, name: str) -> None:
    if name not in _QUESTIONS:
        raise Refusal(_UNKNOWN())
    question, example = _QUESTIONS[name]
    await tap.reply.ask(
        trc("box", "Settings"), question(), control("entered", name), reading.LONGEST_TYPED, example()
    )


async def set_one(tap: GameTap, name: str, value: str) -> None:
    if name in _SWITCHES:
        await settings(tap, **{name: value == "on"})
    elif name in _QUESTIONS or value in (
        screens.language_choices() if name == "language" else _CHOICES.get(name, ())
    ):
        await settings(tap, **{name: value})
    else:
        raise Refusal(_UNKNOWN())
