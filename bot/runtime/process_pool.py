"""Heavy work in a process of its own: in a thread it would starve the event loop and the database."""

import asyncio
import os
from collections.abc import Callable, Hashable
from typing import ParamSpec, TypeVar

import pebble
from loky.backend import get_context

from bot.runtime.tasks import Locks

P = ParamSpec("P")
T = TypeVar("T")

# Unlike multiprocessing's own "spawn", it doesn't run the main script again, which might log in a second bot.
_CONTEXT = get_context("loky")


class JobFailed(Exception):
    """The message names the kind of fault only: its details could hold cards."""


def _set_up_worker(niceness: int) -> None:
    os.environ.pop("DISCORD_TOKEN", None)
    if hasattr(os, "nice"):
        os.nice(niceness)


class ProcessPool:
    """One worker, started on demand. A job may run for `timeout` seconds, and queue for twice that."""

    def __init__(self, timeout: float, niceness: int = 0) -> None:
        self._timeout, self._niceness = timeout, niceness
        self._pool: pebble.ProcessPool | None = None
        self._owners = Locks()

    def _working_pool(self) -> pebble.ProcessPool:
        # pebble replaces a worker that dies in a job, but gives up on one that dies while idle.
        if self._pool is None or not self._pool.active:
            self._pool = pebble.ProcessPool(
                max_workers=1, initializer=_set_up_worker, initargs=[self._niceness], context=_CONTEXT
            )
        return self._pool

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Raises JobFailed, whatever goes wrong with the job or its process."""
        try:
            future = self._working_pool().schedule(job, args, kwargs, timeout=self._timeout)
            async with asyncio.timeout(3 * self._timeout):
                return await asyncio.wrap_future(future)
        except Exception as error:
            raise JobFailed(type(error).__name__) from None

    async def run_for(self, owner: Hashable, job: Callable[[], T]) -> T:
        """An owner queues one job at a time, so that others wait for one of theirs at most."""
        async with self._owners[owner]:
            return await self.run(job)

    async def stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(pool.join)
