"""The taps that are still to be answered, and how fast they are coming."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from typing import Any

from bot.services.tasks import BackgroundTasks

_GATHERING = 10  # seconds


class PendingTaps(BackgroundTasks):
    """People who are waiting for an answer come before other work."""

    def __init__(self, busy_at: int = 0, rush: int = 150, longest_wait: float = 3) -> None:
        super().__init__()
        self._rush, self._longest_wait = rush, longest_wait
        self._arrivals: deque[float] = deque(maxlen=busy_at)
        self._calm = asyncio.Event()

    @property
    def in_a_rush(self) -> bool:
        """So many are waiting that some could miss Discord's three seconds."""
        return len(self) > self._rush

    @property
    def is_busy(self) -> bool:
        """So many came in the last second that each must be made to cost less."""
        return 0 < len(self._arrivals) == self._arrivals.maxlen and self._arrivals[0] > time.monotonic() - 1

    def keep(self, task: asyncio.Task[Any]) -> None:
        super().keep(task)
        self._arrivals.append(time.monotonic())
        task.add_done_callback(self._done)

    def _done(self, _: object) -> None:
        if not self.in_a_rush:
            self._calm.set()

    async def give_way(self) -> None:
        """Wait for a rush to pass, but not for ever."""
        if self.in_a_rush:
            self._calm.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._longest_wait):
                    await self._calm.wait()

    async def let_changes_gather(self) -> None:
        """Before a redraw. While it is busy, one then shows several moves, or is overtaken by a tap."""
        await (asyncio.sleep(_GATHERING) if self.is_busy else self.give_way())
