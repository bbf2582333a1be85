"""Changes to a person that reach all of their games."""

import secrets
from dataclasses import replace

from bot.services.leagues import LeagueService
from bot.services.outbox import Outbox
from bot.services.results import recount_opponents
from bot.services.tables import TableService
from bot.services.upkeep import Upkeep
from bot.store import days, games, members, people, standings
from bot.tables import absence, daily, play
from bot.tables.model import Moment, Status, Table
from bot.tables.prefs import Prefs


class AccountService:
    def __init__(self, tables: TableService, outbox: Outbox, leagues: LeagueService, upkeep: Upkeep) -> None:
        self._tables, self._outbox, self._leagues, self._upkeep = tables, outbox, leagues, upkeep

    async def direct_channel(self, user: int) -> int | None:
        async with self._tables.database.session() as session:
            return await people.direct_channel(session, user)

    async def note_direct_channel(self, user: int, channel: int) -> None:
        async with self._tables.database.session() as session:
            await people.set_direct_channel(session, user, channel)

    async def change_prefs(self, user: int, new: Prefs) -> None:
        tables = self._tables
        old, now = await tables.prefs(user), tables.clock()
        async with tables.database.session() as session:
            await people.set_prefs(session, user, new)
            tables.uncache_prefs(user)

        def retime(table: Table, _: Moment) -> Table:
            if table.status is not Status.PLAYING or user not in table.people:
                return table
            if new.is_away(now) and not old.is_away(now):
                table = absence.without_choices(table)
            elif old.is_away(now) and not new.is_away(now) and not table.is_broken:
                table = play.take_back(table, user)
            return table.changed()

        if replace(new, text_only=old.text_only) != old:
            for game in await tables.open_for(user):
                await tables.change(game.id, retime)
            await self._outbox.reconsider(user)

    async def note_zone_offered(self, user: int) -> None:
        tables = self._tables
        async with tables.database.session() as session:
            prefs = await tables.prefs(user, session)
            await people.set_prefs(session, user, replace(prefs, zone_offered_at=tables.clock()))
            tables.uncache_prefs(user)

    async def take_back(self, table: Table, user: int) -> bool:
        """Return a seat from the stand-in, and end any time away. False if there was no need."""
        seat, prefs = table.seats[table.seat_of(user)], await self._tables.prefs(user)
        if prefs.is_away(self._tables.clock()):
            await self.change_prefs(user, replace(prefs, away_until=None))
        elif seat.misses >= absence.MISSES:
            await self._tables.change(table.id, lambda latest, _: play.take_back(latest, user))
        else:
            return False
        return True

    async def forget(self, user: int) -> bool:
        """True if a bar remains. Safe to run again if it was cut short."""
        tables = self._tables
        async with tables.transaction() as transaction:
            await self._leagues.take_out(transaction, user)
            for game_id in await games.naming(transaction.session, user):
                await tables.change_in(transaction, game_id, lambda table, _: play.forgotten(table, user))
        async with tables.database.session() as session:
            today = daily.day_at(tables.clock())
            await days.note_spent(session, user, today, daily.day_ends(today))
            await self._leagues.redraw_for(session, user)
            opponents = await standings.having_met(session, user)
            # Their results keep an alias, without which everyone else's ratings could not be rebuilt.
            await people.forget(session, user, alias=-1 - secrets.randbits(62), now=tables.clock())
            await recount_opponents(session, opponents)
            tables.uncache_prefs(user)
            tables.uncache_all_tables()
            is_barred = await members.is_barred(session, user)
        await self._upkeep.empty_log()
        self._outbox.wake()
        return is_barred
