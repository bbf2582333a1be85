"""What becomes of games when a channel or a server is lost."""

from collections.abc import Awaitable, Callable, Collection

from bot.play.service.tables import Tables
from bot.play.sql import finding, servers
from bot.runtime.uptime import Uptime
from bot.store.database import Database, Session
from bot.times import DAY, Clock

_KEPT_AFTER_REMOVAL = 30 * DAY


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
