"""Looking after the file while the bot runs: daily backups, and clearing away what was erased."""

import asyncio
import logging
import sqlite3
from contextlib import suppress

from bot.runtime.tasks import Alarm, BackgroundTasks, Events
from bot.store import backups, forgotten
from bot.store.database import Database
from bot.store.files import DatabaseProblem
from bot.times import HOUR, MINUTE, Clock, day_at

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, database: Database, clock: Clock, loops: BackgroundTasks, events: Events) -> None:
        self._database, self._clock, self._loops = database, clock, loops
        self._alarm = Alarm(events, "upkeep")
        self._copying = asyncio.Lock()  # a backup that is being made may hold what has just been erased

    async def back_up_daily(self) -> None:
        await self._alarm.sleep(MINUTE)  # catching up comes first
        while True:
            today = day_at(self._clock())
            try:
                async with self._copying:
                    await asyncio.to_thread(backups.make_daily, self._database.path, today)
            except DatabaseProblem as problem:
                log.error("There is no backup of today yet. %s", problem)
            await self._alarm.sleep(HOUR)

    async def erase_from_copies(self, user: int) -> None:
        async with self._copying:
            for copy in forgotten.copies_of(self._database.path):
                try:
                    await asyncio.to_thread(forgotten.erase_from, copy, user)
                except DatabaseProblem:
                    log.warning("Someone asked to be forgotten, and I can't change %s. Delete it.", copy)

    async def empty_log(self) -> None:
        """Now, or else as soon as no backup is reading it."""
        with suppress(sqlite3.Error):
            if await self._database.empty_log():
                return
        self._loops.start(self._empty_log_later())

    async def _empty_log_later(self) -> None:
        await self._alarm.sleep(MINUTE)
        await self.empty_log()
