"""The taps that are still to be answered."""

import asyncio
from contextlib import suppress
from typing import Any

from bot.services.tasks import BackgroundTasks


class PendingTaps(BackgroundTasks):
    """In a rush, people who are waiting for an answer come before other work."""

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
                async with asyncio.timeout(self._longest_wait):
                    await self._calm.wait()
