"""A server's settings, season and ratings, and removing what is kept of it once the bot has left."""

from collections.abc import Collection

from bot.limits import Refusal
from bot.services.rebuild import Rebuild
from bot.services.scheduler import Scheduler
from bot.services.tables import TableService
from bot.store import games, servers
from bot.store.due_work import Due
from bot.tables.model import Closed, Table
from bot.tables.pace import DAY
from bot.tables.prefs import Post, ServerPrefs

_KEPT_AFTER_REMOVAL = 30 * DAY
POSTS = {Post.DAILY: Due.DAILY_POST, Post.CHAMPIONS: Due.CHAMPIONS_POST}


class ServerService:
    def __init__(self, tables: TableService, scheduler: Scheduler) -> None:
        self._tables, self._scheduler = tables, scheduler
        scheduler.add(Due.PURGE, self._purge)
        scheduler.add(Due.RERATE, self._rerate)
        tables.listeners.append(self._table_changed)

    def _table_changed(self, table: Table) -> None:
        if table.closed_for is Closed.VOIDED:
            self._scheduler.wake(Due.RERATE)

    async def prefs(self, guild: int) -> ServerPrefs:
        async with self._tables.database.session() as session:
            return await servers.prefs(session, guild)

    async def change_prefs(self, guild: int, new: ServerPrefs) -> None:
        async with self._tables.database.session() as session:
            old = await servers.prefs(session, guild)
            await servers.set_prefs(session, guild, new)
            for post, due in POSTS.items():
                if (channel := new.channel_for(post)) != old.channel_for(post):
                    # The first post shows at once that it works.
                    await servers.set_post_time(
                        session, guild, due, self._tables.clock() if channel else None
                    )
        self._scheduler.wake(*POSTS.values())

    async def post_again_at(self, guild: int, post: Post, channel: int | None, at: float) -> None:
        """Unless the server has chosen another channel meanwhile."""
        async with self._tables.database.session() as session:
            if (await servers.prefs(session, guild)).channel_for(post) == channel:
                await servers.set_post_time(session, guild, POSTS[post], at if channel else None)
        self._scheduler.wake(POSTS[post])

    async def season(self, guild: int) -> int:
        async with self._tables.database.session() as session:
            return await servers.season(session, guild)

    async def end_season(self, guild: int, number: int) -> None:
        """`number` is the season that the manager was asked about, so that a double tap ends one."""
        async with self._tables.database.session() as session:
            if await servers.season(session, guild) != number:
                raise Refusal(f"Season {number} has already ended.")
            await servers.add(session, guild)
            await servers.set_season(session, guild, number + 1)

    async def note_present(self, present: Collection[int]) -> None:
        """Start the countdown for each server that the bot has left, and stop it for each that it is in."""
        changes: dict[int, float | None] = {}
        async with self._tables.database.session() as session:
            for guild, purge_at in (await servers.purge_times(session)).items():
                if guild in present and purge_at is not None:
                    changes[guild] = None
                elif guild not in present and purge_at is None:
                    changes[guild] = self._tables.clock() + _KEPT_AFTER_REMOVAL
            await servers.set_purge_times(session, changes, self._tables.uptime.downtime)
        self._scheduler.wake(Due.PURGE)

    async def note_channel_deleted(self, guild: int, channel: int) -> None:
        """Redrawing its tables fails, which stops their clocks now rather than at their next move."""
        async with self._tables.database.session() as session:
            there = await games.open_in_channel(session, guild, channel)
        await self._tables.change_each(there, lambda table, _: table.changed())

    async def _rerate(self, guild: int) -> None:
        """A transaction for each step, so that taps come between them."""
        rebuild, begun_after = Rebuild(guild), None
        while True:
            async with self._tables.database.session() as session:
                if (corrections := await servers.corrections(session, guild)) != begun_after:
                    rebuild, begun_after = Rebuild(guild), corrections
                if not await rebuild.step(session):
                    await servers.note_rerated(session, guild)
                    return
                await games.redraw_tables(session, dict.fromkeys(rebuild.reversed, self._tables.clock()))
                self._tables.uncache_tables(rebuild.corrected)
            if rebuild.reversed:
                self._scheduler.wake(Due.POST)

    async def _purge(self, guild: int) -> None:
        while True:
            await self._tables.uptime.catch_up()
            async with self._tables.database.session() as session:
                await servers.credit(session, guild, self._tables.uptime.downtime)
                gone = await servers.purge_some(session, guild, self._tables.clock())
                self._tables.uncache_tables(gone)
            if not gone:
                return
