"""The one place where tables are read and changed."""

import logging
import sqlite3
from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import replace

from cachetools import LRUCache

from bot.limits import GAMES_PER_PERSON, GAMES_PER_SERVER, Refusal
from bot.services.results import record_result
from bot.services.uptime import Uptime
from bot.store import games, people
from bot.store.database import Database, Session
from bot.tables import clocks, play
from bot.tables.model import Change, Closed, Moment, Status, Table
from bot.tables.pace import MINUTE, Pace
from bot.tables.prefs import Prefs
from rules.errors import BadRecord

log = logging.getLogger(__name__)
_CACHED = 750  # tables; any other is replayed from its moves in a few milliseconds
_PRESENT = 3 * MINUTE  # after a tap, a player still counts as being at the table


class TableService:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database = database
        self.clock = clock
        self.uptime = Uptime(database, clock)
        self.listeners: list[Callable[[Table], None]] = []  # told of each change once it is committed
        self._tables: LRUCache[int, Table] = LRUCache(_CACHED)
        self._prefs: LRUCache[int, Prefs] = LRUCache(10_000)
        self._seen: LRUCache[tuple[int, int], float] = LRUCache(10_000)

    def saw(self, game_id: int, user: int) -> None:
        self._seen[game_id, user] = self.clock()

    def uncache_table(self, game_id: int) -> None:
        self._tables.pop(game_id, None)

    def uncache_prefs(self, user: int) -> None:
        self._prefs.pop(user, None)

    def uncache_all_tables(self) -> None:
        self._tables.clear()

    async def _prefs_of(self, users: Collection[int], session: Session | None) -> dict[int, Prefs]:
        if all(user in self._prefs for user in users):
            return {user: self._prefs[user] for user in users}
        async with nullcontext(session) if session else self.database.session() as own:
            found = await people.prefs(own, users)
            self._prefs.update(found)
        return found

    async def prefs(self, user: int) -> Prefs:
        return (await self._prefs_of([user], None))[user]

    async def moment(self, table: Table, session: Session | None = None) -> Moment:
        settings = await self._prefs_of(table.people, session)
        now = self.clock()
        present = {user for user in settings if now - self._seen.get((table.id, user), 0) < _PRESENT}
        return Moment(now, settings, present)

    async def open_for(self, user: int, guild: int | None = None) -> list[games.OpenGame]:
        async with self.database.session() as session:
            return await games.open_for(session, user, guild)

    async def _stored(self, session: Session, game_id: int) -> Table:
        if table := self._tables.get(game_id):
            return table
        if not (table := await games.load(session, game_id)):
            raise Refusal("That game no longer exists.")
        if table.seed:
            try:
                table = replace(table, replayed=table.record().replay())
            except BadRecord:
                # The error's text would name a card.
                log.error("Game %d no longer replays; `decktet verify` says why", game_id)
        self._tables[game_id] = table
        return table

    async def get(self, game_id: int) -> Table:
        """A table as last committed."""
        if not (table := self._tables.get(game_id)):
            async with self.database.session() as session:
                table = await self._stored(session, game_id)
        # A short outage can wait to be given back until the next change, which any deadline is.
        owed = self.uptime.downtime - table.downtime
        if table.is_open and (owed > _noticeable(table) or _is_broken(table)):
            return await self.change(game_id)
        return table

    async def change(self, game_id: int, change: Change = lambda table, _: table) -> Table:
        """Apply a change and all that follows from it, in one transaction. A Refusal changes nothing."""
        try:
            await self.uptime.catch_up()
            return self._committed(await self._write(game_id, change))
        except sqlite3.OperationalError:  # such as a full disk: nobody can move until it is mended
            self.uptime.stalled(self.clock())
            raise

    async def _write(self, game_id: int, change: Change) -> Table:
        async with self.database.session() as session:
            old = await self._stored(session, game_id)
            moment = await self.moment(old, session)
            new = change(self._caught_up(old, moment), moment)
            for seat in new.seats:
                if seat.person and seat.person not in old.people:
                    await self._seat(session, new, seat.person, seat.name)
            new = play.settled(new, moment)
            if old.is_open and not new.is_open:
                new = await self._ended(session, new, moment)
            await games.update(session, old, new)
            await self.uptime.note_alive(session)
            self.uncache_table(game_id)  # if the commit is cut short, only the database knows its fate
        return new

    async def create(self, table: Table, rematch_of: int | None = None) -> Table:
        async with self.database.session() as session:
            if await games.count_in(session, table.guild) >= GAMES_PER_SERVER:
                raise Refusal(f"This server has {GAMES_PER_SERVER} open games, which is the limit.")
            assert table.host is not None
            await self._has_room(session, table.host)
            if table.day and await games.daily_of(session, table.host, table.game, table.day):
                raise Refusal("You've already started today's deal. Run the command again to open it.")
            for seat in table.seats:
                if seat.person:
                    await people.set_name(session, table.guild, seat.person, seat.name)
            moment = replace(await self.moment(table, session), present=table.people)
            table = play.settled(replace(table, downtime=self.uptime.downtime), moment)
            table = await games.insert(session, table)
            if rematch_of:
                await self._link_rematch(session, rematch_of, table)
        return self._committed(table)

    async def _link_rematch(self, session: Session, game_id: int, rematch: Table) -> None:
        old = await self._stored(session, game_id)
        if old.rematch and (await self._stored(session, old.rematch)).is_open:
            raise Refusal(f"A rematch is already open: game {old.rematch}. Its table is in the channel.")
        await games.update(session, old, replace(old, rematch=rematch.id))
        self.uncache_table(game_id)

    def _committed(self, table: Table) -> Table:
        self._tables[table.id] = table
        for listener in self.listeners:
            listener(table)
        return table

    def _caught_up(self, table: Table, moment: Moment) -> Table:
        if table.is_open and _is_broken(table):
            return table.closed(Closed.NO_REPLAY)
        owed = self.uptime.downtime - table.downtime
        if table.is_open and owed > 0:
            # While posting is paused the clocks already stand still.
            table = table if table.posting.paused_at else clocks.credited(table, owed, moment)
            table = replace(table, downtime=self.uptime.downtime)
            if owed > _noticeable(table):
                table = table.changed()
        return table

    async def _has_room(self, session: Session, user: int) -> None:
        if await games.count_for(session, user) >= GAMES_PER_PERSON:
            raise Refusal(f"You have {GAMES_PER_PERSON} open games, which is the limit. `/games` lists them.")

    async def _seat(self, session: Session, table: Table, user: int, name: str) -> None:
        if user != table.host:
            await self._has_room(session, user)
        await people.set_name(session, table.guild, user, name)

    async def _ended(self, session: Session, table: Table, moment: Moment) -> Table:
        if table.status is not Status.FINISHED:
            return table
        table = await record_result(session, table, moment.now)
        # A new message, so that those who aren't watching see that the channel has news.
        return clocks.scheduled(replace(table, posting=replace(table.posting, afresh=True)), moment)


def _noticeable(table: Table) -> float:
    """How far a deadline may move before the table must show the new one."""
    return 5 if table.pace is Pace.LIVE else 5 * MINUTE


def _is_broken(table: Table) -> bool:
    return bool(table.seed) and table.replayed is None
