"""Small tools for work that runs side by side, and for sleeping until woken."""

import asyncio
from collections.abc import Awaitable, Coroutine, Hashable
from contextlib import suppress
from typing import Any, Protocol
from weakref import WeakValueDictionary


class Locks:
    """A lock for each key, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class BackgroundTasks:
    """Work that is kept so that it can be awaited at shutdown."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self.keep(asyncio.create_task(work))

    def keep(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def finish(self, seconds: float) -> None:
        """Wait this long for the work, and for any that it starts, then cancel what is left."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._running and (left := deadline - loop.time()) > 0:
            await asyncio.wait(self._running, timeout=left)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


class Events(Protocol):
    """A discord.py client's own events. A simulator knows that such a wait is idle, unlike asyncio's."""

    def dispatch(self, event: str, /) -> None: ...

    def wait_for(self, event: str, /, *, timeout: float | None = None) -> Awaitable[Any]: ...


class Alarm:
    def __init__(self, events: Events, name: str) -> None:
        self._events, self._event = events, f"wake_{name.lower()}"  # discord.py only hears lower case

    async def sleep(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            await self._events.wait_for(self._event, timeout=seconds)
        # Before Python 3.12, wait_for loses a cancellation that meets a ring.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError

    def ring(self) -> None:
        self._events.dispatch(self._event)
