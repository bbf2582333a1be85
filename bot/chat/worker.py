"""Doing what the database says is due."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf

import discord

from bot.chat import faults
from bot.chat.tasks import Tasks
from bot.store import chores
from bot.tables.keeper import Keeper
from bot.tables.prefs import DAY, HOUR

_BACKLOG = 20  # overdue jobs in hand at once, so that catching up leaves room for people who are playing
_LONGEST_SLEEP = 7 * DAY
_SLOW = 5  # seconds, after which a job no longer counts towards that


class Worker:
    """Sleeps until its kind of chore is due. Each job is its own task, so a slow one holds up no other."""

    def __init__(
        self,
        client: discord.Client,
        keeper: Keeper,
        errands: Tasks,
        chore: chores.Chore,
        job: Callable[[int], Awaitable[None]],
    ) -> None:
        self._client, self._keeper, self._errands = client, keeper, errands
        self._chore, self._job = chore, job
        self._event = f"wake_{chore.column}"
        self._started: dict[int, float] = {}  # of the jobs in hand
        self._again: set[int] = set()
        self._failing: dict[int, tuple[int, float]] = {}  # failures in a row, and when to try again
        self._wakes_at = inf
        self._woken = self._behind = False
        self.active = False

    def due(self, row: int, at: float | None) -> None:
        """Hear that a row's time has been written."""
        if at is None:
            self._again.discard(row)
        elif at > self._keeper.clock():
            self._again.discard(row)
            if at < self._wakes_at:
                self.wake()
        elif row in self._started:
            self._again.add(row)
        elif self.active:
            self._start(row)

    def wake(self) -> None:
        self._woken = True
        self._client.dispatch(self._event)

    def _start(self, row: int) -> None:
        self._started[row] = self._keeper.clock()
        self._errands.keep(asyncio.create_task(self._work(row)))

    async def _work(self, row: int) -> None:
        try:
            await self._job(row)
            self._failing.pop(row, None)
        except Exception as error:
            # The database may be what failed, so this back-off is kept in memory.
            faults.report_bug(f"Row {row} of {self._chore.table} ({self._chore.column})", error)
            failures = self._failing.get(row, (0, 0))[0] + 1
            self._failing[row] = failures, self._keeper.clock() + min(2**failures, HOUR)
            self._again.discard(row)
            self.wake()
        finally:
            del self._started[row]
        if row in self._again and self.active:
            self._again.discard(row)
            self._start(row)
        elif self._behind:
            self.wake()

    async def _look(self) -> float:
        """Start what is due, and return when to look again."""
        count = len(self._started) + len(self._failing) + _BACKLOG + 1
        async with self._keeper.database.session() as session:
            rows = await chores.soonest(session, self._chore, count)
        now = self._keeper.clock()
        room = _BACKLOG - sum(now - since < _SLOW for since in self._started.values())
        wakes_at, self._behind = now + _LONGEST_SLEEP, False
        for row, at in rows:
            at = max(at, self._failing.get(row, (0, 0))[1])
            if at > now:
                wakes_at = min(wakes_at, at)
            elif row not in self._started and room > 0 and self.active:
                room -= 1
                self._start(row)
                self._behind = True
            else:
                self._behind = True
                wakes_at = min(wakes_at, now + _SLOW)
        return wakes_at

    async def run(self) -> None:
        while True:
            self._woken, self._wakes_at = False, inf
            try:
                wakes_at = await self._look() if self.active else self._keeper.clock() + _LONGEST_SLEEP
            except Exception as error:
                faults.report_bug(f"Looking for work ({self._chore.column})", error)
                wakes_at = self._keeper.clock() + 2 * _SLOW
            self._wakes_at = wakes_at
            if not self._woken:
                # Not an asyncio.Event: the simulator knows that this wait is idle, and can skip time over it.
                with suppress(TimeoutError):
                    await self._client.wait_for(self._event, timeout=max(wakes_at - self._keeper.clock(), 0))
