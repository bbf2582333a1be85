"""Doing what the database says is due."""

from collections.abc import Awaitable, Callable
from math import inf

from bot.runtime.bugs import report_bug
from bot.runtime.tasks import Alarm, BackgroundTasks, Events
from bot.store.database import Database, Due, Session
from bot.times import DAY, HOUR, Clock

Job = Callable[[int], Awaitable[None]]  # given the id of the row that is due

_BACKLOG = 20  # overdue jobs in hand at once, so that catching up leaves room for people who are playing
_LONGEST_SLEEP = 7 * DAY
_SLOW = 5  # seconds, after which a job no longer counts towards that


class LeftItsRowDue(Exception):
    """A job changed nothing, so doing it again at once would never end."""


class _Worker:
    """One kind of work. Each job is its own task, so a slow one holds up no other."""

    def __init__(
        self, kind: Due, job: Job, database: Database, clock: Clock, tasks: BackgroundTasks, alarm: Alarm
    ) -> None:
        self._job, self._database, self._clock, self._tasks, self._alarm = job, database, clock, tasks, alarm
        table, column, _ = kind
        self._name = f"{table}.{column}"
        self._soonest = f"SELECT id, {column} FROM {table} WHERE {column} IS NOT NULL ORDER BY 2 LIMIT ?"
        self._pending = f"SELECT {column}, * FROM {table} WHERE id = ? AND {column} IS NOT NULL"
        self._started: dict[int, float] = {}  # of the jobs in hand
        self._failing: dict[int, tuple[int, float]] = {}  # failures in a row, and when to try again
        self._behind = False
        self.looks_at = inf  # at the database
        self.active = False

    def due(self, row: int, at: float | None) -> None:
        """Hear that a row's time has been written. A job in hand finds that out when it ends."""
        if at is None or row in self._started:
            return
        if at > self._clock():
            self.wake(at)
        elif self.active:
            self._start(row)

    def wake(self, at: float = 0) -> None:
        if at < self.looks_at:
            self.looks_at = at
            self._alarm.ring()

    def _start(self, row: int) -> None:
        self._started[row] = self._clock()
        self._tasks.start(self._work(row))

    async def _work(self, row: int) -> None:
        try:
            await self._until_done(row)
            self._failing.pop(row, None)
        except Exception as error:
            # The database may be what failed, so this back-off is kept in memory.
            report_bug(f"Due work ({self._name}), row {row}", error)
            failures = self._failing.get(row, (0, 0))[0] + 1
            self._failing[row] = failures, self._clock() + min(2**failures, HOUR)
            self.wake()
        finally:
            del self._started[row]
        if self._behind:
            self.wake()

    async def _until_done(self, row: int) -> None:
        last = None
        while self.active:
            await self._job(row)
            left = await self._database.run(Session.one, self._pending, row)
            if left is None:
                return
            if left[0] > self._clock():
                self.wake(left[0])
                return
            if left == last:
                raise LeftItsRowDue
            last = left

    async def _start_due(self) -> float:
        """Start what is due, and return when to look again."""
        count = len(self._started) + len(self._failing) + _BACKLOG + 1
        rows = await self._database.run(Session.all, self._soonest, count)
        now = self._clock()
        room = _BACKLOG - sum(now - since < _SLOW for since in self._started.values())
        wakes_at, self._behind = inf, False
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

    async def look(self) -> None:
        self.looks_at = inf  # unless it is woken meanwhile
        if self.active:
            try:
                self.wake(await self._start_due())
            except Exception as error:
                report_bug(f"Looking for due work ({self._name})", error)
                self.wake(self._clock() + 2 * _SLOW)


class Scheduler:
    """A worker for each kind of work. They do nothing until `resume`."""

    def __init__(self, database: Database, clock: Clock, tasks: BackgroundTasks, events: Events) -> None:
        self._database, self._clock, self._tasks = database, clock, tasks
        self._alarm = Alarm(events, "scheduler")
        self._workers: dict[Due, _Worker] = {}
        database.wake = lambda kind: self._workers[kind].wake()

    def add(self, kind: Due, job: Job) -> None:
        self._workers[kind] = _Worker(kind, job, self._database, self._clock, self._tasks, self._alarm)

    def due(self, kind: Due, row: int, at: float | None) -> None:
        """In place of waking it, which would cost a query at every move."""
        self._workers[kind].due(row, at)

    async def run(self) -> None:
        workers = self._workers.values()
        while True:
            for worker in workers:
                if worker.looks_at <= self._clock():
                    await worker.look()
            if (rest := min(worker.looks_at for worker in workers) - self._clock()) > 0:
                await self._alarm.sleep(min(rest, _LONGEST_SLEEP))

    def wake(self) -> None:
        for worker in self._workers.values():
            worker.wake()

    def resume(self, *, with_deadlines: bool) -> None:
        for kind, worker in self._workers.items():
            worker.active = with_deadlines or not kind.is_deadline
        self.wake()

    def pause(self, *, only_deadlines: bool) -> None:
        for kind, worker in self._workers.items():
            if kind.is_deadline or not only_deadlines:
                worker.active = False
