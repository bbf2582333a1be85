"""Looking after the file while the bot runs: daily backups, and emptying the log of what was erased."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable

from bot.services.alarm import Alarm, Events
from bot.services.tasks import BackgroundTasks
from bot.store import backups
from bot.store.database import Database
from bot.store.files import DatabaseProblem
from bot.tables import daily
from bot.tables.pace import HOUR, MINUTE

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(
        self, database: Database, clock: Callable[[], float], loops: BackgroundTasks, events: Events
    ) -> None:
        self._database, self._clock, self._loops = database, clock, loops
        self._alarm = Alarm(events, "upkeep")

    async def back_up_daily(self) -> None:
        await self._alarm.sleep(MINUTE)  # catching up comes first
        while True:
            today = daily.day_at(self._clock())
            try:
                await asyncio.to_thread(backups.make_daily, self._database.path, today)
            except DatabaseProblem as problem:
                log.error("There is no backup of today yet. %s", problem)
            await self._alarm.sleep(HOUR)

    async def empty_log(self) -> None:
        """Now, or else as soon as no backup is reading it."""
        if not await self._emptied():
            self._loops.start(self._empty_log_later())

    async def _emptied(self) -> bool:
        try:
            return await self._database.empty_log()
        except sqlite3.Error:
            return False

    async def _empty_log_later(self) -> None:
        await self._alarm.sleep(MINUTE)
        await self.empty_log()
