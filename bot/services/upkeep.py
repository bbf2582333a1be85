"""Looking after the file while the bot runs: daily backups, and emptying the log of what was erased."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from bot.services.alarm import Alarm, Events
from bot.store import backups
from bot.store.database import Database
from bot.store.files import DatabaseProblem
from bot.tables import daily
from bot.tables.pace import HOUR, MINUTE

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, database: Database, clock: Callable[[], float], events: Events) -> None:
        self._database, self._clock = database, clock
        self._backup_alarm, self._log_alarm = Alarm(events, "backup"), Alarm(events, "log")
        self._log_has_erased = True  # a crash may have cut the last emptying short

    async def back_up_daily(self) -> None:
        await self._backup_alarm.sleep(MINUTE)  # catching up comes first
        while True:
            today = daily.day_at(self._clock())
            try:
                await asyncio.to_thread(backups.make_daily, self._database.path, today)
            except DatabaseProblem as problem:
                log.error("There is no backup of today yet. %s", problem)
            await self._backup_alarm.sleep(HOUR)

    async def erased(self) -> None:
        """Call when something has been deleted that must leave the disk."""
        self._log_has_erased = True
        await self._empty_log()
        self._log_alarm.ring()

    async def _empty_log(self) -> None:
        with suppress(sqlite3.Error):
            self._log_has_erased = not await self._database.empty_log()

    async def keep_emptying_log(self) -> None:
        """It can't be emptied while a backup is reading it."""
        while True:
            if self._log_has_erased:
                await self._empty_log()
            await self._log_alarm.sleep(MINUTE if self._log_has_erased else None)
