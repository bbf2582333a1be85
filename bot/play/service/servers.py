"""Keeping up with a server: its players' names, who has left or is barred, and a lost channel or server."""

from collections.abc import Awaitable, Callable, Collection

from cachetools import LRUCache

from bot.limits import Refusal
from bot.play.model import playing
from bot.play.service.departures import Departures
from bot.play.service.tables import Tables
from bot.play.sql import finding, members, servers
from bot.play.sql.members import Member
from bot.runtime.uptime import Uptime
from bot.store.database import Database, Session
from bot.times import DAY, Clock

_KEPT_AFTER_REMOVAL = 30 * DAY


class Roster:
    def __init__(self, database: Database, clock: Clock, tables: Tables, departures: Departures) -> None:
        self._session, self._clock = database.session, clock
        self._tables, self._departures = tables, departures
        self._seen: LRUCache[tuple[int, int], Member] = LRUCache(10_000)  # by server and user
        # For features, inside the transaction. Each is given the server, the user and the time.
        self.when_renamed: list[Callable[[Session, int, int, float], Awaitable[None]]] = []
        self.when_barred_or_readmitted: list[Callable[[Session, int, int, float], Awaitable[None]]] = []

    async def note_present(self, guild: int, user: int, member: Member) -> bool:
        """True if that changed anything. Nothing is kept of someone who has never played here."""
        if self._seen.get((guild, user)) == member:
            return False
        async with self._session() as session:
            is_news = await members.get(session, guild, user) not in (None, member)
            naming = await finding.naming(session, user, guild) if is_news else []
            shown = await members.shown_name(session, guild, user, member) if is_news else member.name
        if is_news:
            await self._tables.change_each(
                naming, lambda table, _: playing.renamed(table, user, shown, member.username)
            )
            async with self._session() as session:  # last, so that it is all done again if it is cut short
                await members.update(session, guild, user, member)
                for hook in self.when_renamed:
                    await hook(session, guild, user, self._clock())
        self._seen[guild, user] = member
        return is_news

    async def note_left(self, guild: int, user: int) -> None:
        async with self._session() as session:
            await members.note_left(session, guild, user)
            departure = await self._departures.begin(session, user, guild)
            self._seen.pop((guild, user), None)
        await self._departures.see_to(departure)

    async def set_barred(self, guild: int, user: int, is_barred: bool) -> None:
        async with self._session() as session:
            if await members.is_barred(session, user, guild) == is_barred:
                raise Refusal("They are already barred." if is_barred else "They aren't barred.")
            await members.set_barred(session, guild, user, is_barred)
            for hook in self.when_barred_or_readmitted:
                await hook(session, guild, user, self._clock())
            departure = await self._departures.begin(session, user, guild) if is_barred else None
        if departure:
            await self._departures.see_to(departure)


class Servers:
    def __init__(self, database: Database, clock: Clock, uptime: Uptime, tables: Tables) -> None:
        self._database, self._clock, self._uptime, self._tables = database, clock, uptime, tables
        self.when_purged: list[Callable[[Session, int], Awaitable[None]]] = []  # in the last transaction

    async def note_present(self, present: Collection[int]) -> None:
        purge_at = self._clock() + _KEPT_AFTER_REMOVAL
        await self._database.run(servers.note_present, present, purge_at, self._uptime.downtime)

    async def note_channel_deleted(self, guild: int, channel: int) -> None:
        """Redrawing its tables fails, which stops their clocks now rather than at their next move."""
        there = await self._database.run(finding.open_in, guild, channel)
        await self._tables.change_each(there, lambda table, _: table.changed())

    async def purge(self, guild: int) -> None:
        """A few games in each transaction, and after the last of them the rest."""
        while True:
            await self._uptime.catch_up()
            async with self._database.session() as session:
                if not await servers.is_to_be_purged(session, guild, self._clock(), self._uptime.downtime):
                    return
                self._tables.uncache(gone := await servers.purge_some_games(session, guild))
                for step in () if gone else (*self.when_purged, servers.purge):
                    await step(session, guild)
