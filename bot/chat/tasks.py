"""Small tools for work that runs side by side."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary


class Locks:
    """A lock for each key, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Tasks:
    """Background work, kept so that it can be awaited at shutdown."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def keep(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    def release(self) -> None:
        """Stop counting the current task."""
        self._running.discard(asyncio.current_task())

    async def finish(self, seconds: float) -> None:
        """Wait this long for the work, and for any that it starts, then cancel what is left."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._running and (left := deadline - loop.time()) > 0:
            await asyncio.wait(self._running, timeout=left)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


class Taps(Tasks):
    """The taps in hand. In a rush, people who are waiting for an answer come before other work."""

    def __init__(self, rush: int = 20, longest_wait: float = 3) -> None:
        super().__init__()
        self._rush, self._longest_wait = rush, longest_wait
        self._calm = asyncio.Event()

    @property
    def in_a_rush(self) -> bool:
        return len(self) > self._rush

    def keep(self, task: asyncio.Task[Any]) -> None:
        super().keep(task)
        task.add_done_callback(self._done)

    def _done(self, _: object) -> None:
        if not self.in_a_rush:
            self._calm.set()

    async def give_way(self) -> None:
        """Wait for a rush to pass, but not for ever."""
        if self.in_a_rush:
            self._calm.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._calm.wait(), self._longest_wait)
