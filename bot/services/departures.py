"""Taking someone out of their games and leagues, and forgetting them.

It takes many short transactions. A row says that it has begun, so it is finished even after a crash.
"""

import asyncio
import secrets
from collections.abc import Collection

from bot.services.leagues import LeagueService
from bot.services.scheduler import Scheduler
from bot.services.tables import TableService
from bot.services.tasks import Locks
from bot.services.upkeep import Upkeep
from bot.store import alerts, days, departures, forgotten, games, leagues, members, people, servers
from bot.store.database import Session
from bot.store.due_work import Due
from bot.tables import daily, play
from bot.tables.pace import MINUTE

_BETWEEN_EDITS = 10  # seconds, so that old results leave a channel's edits to the games being played


class Departures:
    def __init__(
        self, tables: TableService, leagues: LeagueService, upkeep: Upkeep, scheduler: Scheduler
    ) -> None:
        self._tables, self._leagues, self._upkeep, self._scheduler = tables, leagues, upkeep, scheduler
        self._session, self._clock, self._path = tables.database.session, tables.clock, tables.database.path
        self._locks, self._next_edit_at = Locks(), 0.0
        self._has_looked = False  # for anyone whom a restore has brought back
        scheduler.add(Due.DEPARTURE, self.see_to)

    async def begin(self, session: Session, user: int, guild: int | None, mark: str | None = None) -> int:
        """Returns what to `see_to`. The scheduler steps in only if that is cut short."""
        self._scheduler.wake(Due.DEPARTURE)
        # Their results keep an alias, without which everyone else's ratings could not be rebuilt.
        alias = -1 - secrets.randbits(62) if mark else None
        return await departures.add(session, user, guild, alias, mark, due_at=self._clock() + MINUTE)

    async def forget(self, user: int) -> bool:
        """True if a bar remains."""
        await self._forget(user, await asyncio.to_thread(forgotten.note, self._path, user))
        async with self._session() as session:
            return await members.is_barred(session, user)

    async def _forget(self, user: int, mark: str) -> None:
        async with self._session() as session:
            today = daily.day_at(self._clock())
            await days.note_spent(session, user, today, daily.day_ends(today))
            departure = await self.begin(session, user, None, mark)
        await self.see_to(departure)

    async def forget_again(self) -> None:
        """Once, at a start: those whom the list beside the database has, and the database doesn't."""
        if self._has_looked:
            return
        self._has_looked = True
        async with self._session() as session:
            marks = set(forgotten.marks(self._path)) - await departures.marks(session)
            users = forgotten.users_of(marks, await people.everyone(session)) if marks else {}
            await departures.note_done(session, marks - users.keys())
        for mark, user in users.items():
            await self._forget(user, mark)

    async def see_to(self, departure: int) -> None:
        async with self._locks[departure]:
            async with self._session() as session:
                if not (found := await departures.unfinished(session, departure)):
                    return
                naming = await games.naming(session, found.user, found.guild)
            user, guild, alias = found
            for game_id in naming if alias else ():
                self._tables.saw(game_id, user)  # so that they aren't alerted to their own leaving
            await self._leagues.take_out(user, guild)
            leave = play.forgotten if alias else play.without
            await self._tables.change_each(naming, lambda table, _: leave(table, user))
            if alias:
                await self._erase(user, alias)
                await self._upkeep.erase_from_copies(user)
            async with self._session() as session:
                await departures.finish(session, departure)
            if alias:
                await self._upkeep.empty_log()

    async def _anonymise(self, session: Session, game_ids: Collection[int], user: int, alias: int) -> None:
        now = self._clock()
        await people.forget_alerts(session, user, alias, now)
        await people.anonymise(session, game_ids, user, alias)
        await alerts.redraw(session, game_ids, now)
        first = max(self._next_edit_at, now)
        await games.redraw_tables(
            session, {each: first + at * _BETWEEN_EDITS for at, each in enumerate(game_ids)}
        )
        self._next_edit_at = first + len(game_ids) * _BETWEEN_EDITS
        self._tables.uncache_tables(game_ids)

    async def _erase(self, user: int, alias: int) -> None:
        async with self._session() as session:
            entered = await leagues.entered_by(session, user)
        for league_id in entered:
            async with self._session() as session:
                await self._anonymise(
                    session, await leagues.anonymise(session, league_id, user, alias), user, alias
                )
                await self._leagues.redraw(session, league_id)
        while True:
            async with self._session() as session:
                if not (some := await people.some_games(session, user)):
                    break
                await self._anonymise(session, some, user, alias)
        async with self._session() as session:
            for guild in await people.rated_in(session, user):  # others' rows list whom they have met
                await servers.ask_rerating(session, guild, self._clock())
            await people.forget(session, user, alias, self._clock())
            self._tables.uncache_prefs(user)
        self._scheduler.wake(Due.POST, Due.ALERT, Due.RERATE)
