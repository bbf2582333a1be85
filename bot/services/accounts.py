"""Changes to a person that reach all of their games."""

import secrets
from dataclasses import replace

from bot.services.scheduler import Scheduler
from bot.services.tables import TableService
from bot.store import people
from bot.store.due_work import Due
from bot.tables import clocks, lobby, play
from bot.tables.model import Moment, Status, Table
from bot.tables.prefs import Prefs


class AccountService:
    def __init__(self, tables: TableService, scheduler: Scheduler) -> None:
        self._tables, self._scheduler = tables, scheduler

    async def change_prefs(self, user: int, new: Prefs) -> None:
        tables = self._tables
        old, now = await tables.prefs(user), tables.clock()
        async with tables.database.session() as session:
            await people.set_prefs(session, user, new, new.next_digest(now))
            tables.uncache_prefs(user)
        self._scheduler.wake(Due.DIGEST)
        back_early = old.is_away(now) and (new.away_until or 0) < (old.away_until or 0)

        def retime(table: Table, _: Moment) -> Table:
            if table.status is not Status.PLAYING or user not in table.people:
                return table
            return play.take_back(table, user) if back_early else table.changed()

        if replace(new, text_only=old.text_only) != old:
            for game in await tables.open_for(user):
                await tables.change(game.id, retime)

    async def set_next_digest(self, user: int, at: float | None) -> None:
        async with self._tables.database.session() as session:
            await people.set_digest(session, user, at)

    async def take_back(self, table: Table, user: int) -> bool:
        """Return a seat from the stand-in, and end any time away. False if there was no need."""
        seat, prefs = table.seats[table.seat_of(user)], await self._tables.prefs(user)
        if prefs.is_away(self._tables.clock()):
            await self.change_prefs(user, replace(prefs, away_until=None))
        elif seat.misses >= clocks.MISSES:
            await self._tables.change(table.id, lambda latest, _: play.take_back(latest, user))
        else:
            return False
        return True

    async def forget(self, user: int) -> None:
        """Safe to run again if it was cut short."""

        def without(table: Table, _: Moment) -> Table:
            if not table.is_open or user not in table.people:
                return table
            return lobby.leave(table, user) if table.status is Status.LOBBY else play.forgotten(table, user)

        for game in await self._tables.open_for(user):
            await self._tables.change(game.id, without)
        async with self._tables.database.session() as session:
            # Their results keep an alias, without which everyone else's ratings could not be rebuilt.
            await people.forget(session, user, alias=-1 - secrets.randbits(62))
            self._tables.uncache_prefs(user)
            self._tables.uncache_all_tables()
