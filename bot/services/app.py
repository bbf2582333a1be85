"""The services, wired together, and their life from start to stop."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.limits import RateLimit
from bot.services.accounts import AccountService
from bot.services.alarm import Alarm, Events
from bot.services.daily import DailyService
from bot.services.departures import Departures
from bot.services.leagues import LeagueService
from bot.services.managing import ManagingService
from bot.services.members import MemberService
from bot.services.moves import make_due_move
from bot.services.outbox import Outbox
from bot.services.pictures import PictureService
from bot.services.process_pool import ProcessPool
from bot.services.results import upgrade_results
from bot.services.reviews import ReviewService
from bot.services.scheduler import Job, Scheduler
from bot.services.servers import POSTS, ServerService
from bot.services.stats import StatsService
from bot.services.tables import TableService
from bot.services.tasks import BackgroundTasks
from bot.services.upkeep import Upkeep
from bot.services.uptime import PULSE
from bot.store import recovery
from bot.store.database import Database
from bot.store.due_work import Due
from bot.tables.pace import HOUR, MINUTE
from bot.tables.prefs import Post
from bot.tuning import Tuning

log = logging.getLogger(__name__)
_DEADLINES = Due.MOVE, Due.LEAGUE, Due.PURGE
_UNNOTICED = MINUTE  # a dead connection shows only at its heartbeat


class Services:
    def __init__(self, path: Path, tuning: Tuning, clock: Callable[[], float], events: Events) -> None:
        self._tuning, self._database = tuning, Database(path)
        self._loops, self._alarm = BackgroundTasks(), Alarm(events, "pulse")
        self.shards_down: set[int] = set()
        self._dropped_at: dict[int, float] = {}  # by shard
        self.background_tasks = BackgroundTasks()
        self.tables = TableService(self._database, clock)
        self.scheduler = Scheduler(self.tables, self.background_tasks, events)
        self.search_pool = ProcessPool(timeout=8, niceness=tuning.niceness)
        self.scheduler.add(Due.MOVE, partial(make_due_move, self.tables, self.search_pool))
        self.leagues = LeagueService(self.tables, self.scheduler)
        self.outbox = Outbox(self.tables, self.leagues, self.scheduler)
        self._upkeep = Upkeep(self._database, clock, self._loops, events)
        self.departures = Departures(self.tables, self.leagues, self._upkeep, self.scheduler)
        self.accounts = AccountService(self.tables, self.outbox)
        self.members = MemberService(self.tables, self.leagues, self.departures)
        self.managing = ManagingService(self.tables)
        self.servers = ServerService(self.tables, self.scheduler)
        self.daily = DailyService(self.tables, self.scheduler, self.search_pool)
        self.stats = StatsService(self.tables)
        self.reviews = ReviewService(tuning.niceness)
        self.pictures = PictureService(tuning.drawing_process)
        self.tap_limit = RateLimit(
            clock, burst=240, seconds=0.5, refusal="That's too many taps in a short time."
        )
        self.post_limit = RateLimit(
            clock, burst=10, seconds=60, refusal="That's too many tables posted again in a short time."
        )
        self.test_limit = RateLimit(
            clock, burst=3, seconds=60, refusal="That's too many tests in a short time."
        )
        self.forget_limit = RateLimit(clock, burst=3, seconds=HOUR, refusal="You've just been forgotten.")
        self.review_limit = RateLimit(
            clock, burst=4, seconds=120, refusal="That's too many reviews and animations in a short time."
        )

    async def start(
        self,
        post_table: Job,
        post_league: Job,
        send_alert: Job,
        announce: Callable[[Post, int], Awaitable[None]],
    ) -> None:
        """Due work then waits for `connected`."""
        await self._database.open()
        async with self._database.session() as session:
            await upgrade_results(session)
            await recovery.retry_suspended(session, self.tables.clock())
            if await recovery.redraw_if_behind(session, self.tables.clock()):
                log.info("After an outage or a restore, the open games are being redrawn")
        await self._upkeep.empty_log()  # a crash may have come between /forget-me and this
        await self.tables.uptime.load()
        self.scheduler.add(Due.POST, post_table)
        self.scheduler.add(Due.LEAGUE_POST, post_league)
        self.scheduler.add(Due.ALERT, send_alert)
        for post, due in POSTS.items():
            self.scheduler.add(due, partial(announce, post))
        self.scheduler.start()
        self._loops.start(self._stay_alive())
        if self._tuning.backups:
            self._loops.start(self._upkeep.back_up_daily())

    async def _stay_alive(self) -> None:
        try:
            while self._tuning.pulse:
                with suppress(sqlite3.Error):
                    if await self.tables.uptime.pulse():
                        self.scheduler.wake(*Due)
                await self._alarm.sleep(PULSE)
            await self._alarm.sleep(None)
        finally:  # however the bot's tasks come to be cancelled, downtime starts then
            with suppress(sqlite3.Error):
                await self.tables.uptime.went_down()

    async def connected(self, shard: int, is_resumed: bool) -> None:
        """While some people can't tap, no deadline may pass; the rest of the work goes on."""
        self.shards_down.discard(shard)
        if (dropped_at := self._dropped_at.pop(shard, None)) and not is_resumed:
            self.tables.uptime.stalled(dropped_at - _UNNOTICED)  # and any taps in that time are lost
        with suppress(sqlite3.Error):  # it stays stalled, and is counted once writes work
            await self.tables.uptime.came_up()
            if self.shards_down:
                await self.tables.uptime.went_down()
            await self.departures.forget_again()  # before anything is posted
        self.scheduler.resume(*(kind for kind in Due if kind not in _DEADLINES or not self.shards_down))

    async def disconnected(self, shard: int) -> None:
        self.shards_down.add(shard)
        self._dropped_at.setdefault(shard, self.tables.clock())
        self.scheduler.pause(*_DEADLINES)
        with suppress(sqlite3.Error):
            await self.tables.uptime.went_down()

    def tap_arrived(self, made_at: float) -> None:
        """A connection that resumes first hands over any taps that it missed, which show it was dead."""
        if self._dropped_at:
            self.tables.uptime.stalled(max(made_at, min(self._dropped_at.values()) - _UNNOTICED))

    async def synced_commands(self) -> str | None:
        """A digest of the slash commands as Discord was last given them."""
        async with self._database.session() as session:
            digest: str | None = await session.fact("commands")
        return digest

    async def note_synced_commands(self, digest: str) -> None:
        async with self._database.session() as session:
            await session.set_fact("commands", digest)

    async def stop(self, grace: float) -> None:
        """Give the work in hand this many seconds. What is cut short is still in the database."""
        await self.scheduler.stop()
        await self._loops.finish(0)
        await self.background_tasks.finish(grace)
        await asyncio.gather(self.search_pool.stop(), self.reviews.stop(), self.pictures.stop())
        await self._database.close()
