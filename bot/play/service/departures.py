"""Taking someone out of their games, and forgetting them.

It takes many short transactions. A row says that it has begun, so it is finished even after a crash.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Collection
from itertools import chain

from bot.alerts import sql as alerts
from bot.alerts.model import GAME
from bot.chat.people import People
from bot.play.model import playing
from bot.play.service.tables import Tables
from bot.play.sql import departures, finding, games
from bot.play.sql.departures import Departure
from bot.runtime.tasks import Locks
from bot.runtime.upkeep import Upkeep
from bot.store import forgotten
from bot.store.database import Database, Session
from bot.times import MINUTE, Clock

_BETWEEN_EDITS = 10  # seconds, so that old results leave a channel's edits to the games being played


class Departures:
    def __init__(
        self, database: Database, clock: Clock, people: People, tables: Tables, upkeep: Upkeep
    ) -> None:
        self._database, self._clock, self._people = database, clock, people
        self._tables, self._upkeep = tables, upkeep
        self._locks, self._next_edit_at = Locks(), 0.0
        self._has_looked = False  # for anyone whom a restore has brought back
        # For features. These go before the games, in transactions of their own, and again after a crash.
        self.when_leaving: list[Callable[[Departure], Awaitable[None]]] = []
        # These are inside the last transaction, and are given the user, their alias and the time.
        self.when_forgotten: list[Callable[[Session, int, int, float], Awaitable[None]]] = [alerts.forget]
        # Each lists users of whom something is kept, for after a restore.
        self.others_known: list[Callable[[Session], Awaitable[list[int]]]] = []

    async def begin(self, session: Session, user: int, guild: int | None, mark: str | None = None) -> int:
        """Returns what to `see_to`. The scheduler steps in only if that is cut short."""
        # Their results keep an alias, without which everyone else's ratings could not be rebuilt.
        alias = -1 - secrets.randbits(62) if mark else None
        return await departures.add(session, Departure(user, guild, alias), mark, self._clock() + MINUTE)

    async def forget(self, user: int, mark: str | None = None) -> None:
        mark = mark or await asyncio.to_thread(forgotten.note, self._database.path, user)
        await self.see_to(await self._database.run(self.begin, user, None, mark))

    async def forget_again(self) -> None:
        """Once, at a start: those whom the list beside the database has, and the database doesn't."""
        if self._has_looked:
            return
        self._has_looked = True
        async with self._database.session() as session:
            marks = set(forgotten.marks(self._database.path)) - await departures.marks(session)
            known = [await each(session) for each in (departures.everyone, *self.others_known) if marks]
            users = forgotten.users_of(marks, chain(*known))
            await departures.note_done(session, marks - users.keys())
        for mark, user in users.items():
            await self.forget(user, mark)

    async def see_to(self, row: int) -> None:
        async with self._locks[row]:
            if not (departure := await self._database.run(departures.unfinished, row)):
                return
            user, guild, alias = departure
            naming = await self._database.run(finding.naming, user, guild)
            for game_id in naming if alias else ():
                self._tables.saw(game_id, user)  # so that they aren't alerted to their own leaving
            for hook in self.when_leaving:
                await hook(departure)
            leave = playing.forgotten if alias else playing.without
            await self._tables.change_each(naming, lambda table, _: leave(table, user))
            if alias:
                await self._erase(user, alias)
                await self._upkeep.erase_from_copies(user)
            await self._database.run(departures.finish, row)
            if alias:
                await self._upkeep.empty_log()

    async def anonymise(self, session: Session, game_ids: Collection[int], user: int, alias: int) -> None:
        now = self._clock()
        await alerts.forget(session, user, alias, now)
        await departures.anonymise(session, game_ids, user, alias)
        await alerts.redraw(session, GAME, game_ids, now)
        first = max(self._next_edit_at, now)
        times = {each: first + at * _BETWEEN_EDITS for at, each in enumerate(game_ids)}
        await games.redraw_tables(session, times)
        self._next_edit_at = first + len(game_ids) * _BETWEEN_EDITS
        self._tables.uncache(game_ids)

    async def _erase(self, user: int, alias: int) -> None:
        while True:
            async with self._database.session() as session:
                if not (some := await departures.some_games(session, user)):
                    break
                await self.anonymise(session, some, user, alias)
                session.woken.clear()  # until the last, so that each message is edited once
        async with self._database.session() as session:
            for hook in self.when_forgotten:
                await hook(session, user, alias, self._clock())
            await departures.forget(session, user)
            await self._people.forget(session, user)
            session.wake(games.POST)
