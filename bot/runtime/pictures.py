"""Drawing pictures off the event loop."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot.runtime.process_pool import JobFailed, ProcessPool
from bot.runtime.tasks import BackgroundTasks

log = logging.getLogger(__name__)
_THREAD = ThreadPoolExecutor(1, "pictures")
_BATCH = 8  # pictures in one job, when that many are waiting: each job has its own cost
_JOBS = 2  # on their way at once, so that the process never waits for its next
Drawing = Callable[[], bytes]
Order = tuple[Drawing, asyncio.Future[bytes | None]]  # None: the process failed


def _draw_all(drawings: Sequence[Drawing]) -> list[bytes]:
    return [drawing() for drawing in drawings]


class PictureService:
    """Draws in a process if it is to have one, and in a thread otherwise or whenever that fails."""

    def __init__(self, in_process: bool) -> None:
        self._pool = ProcessPool(timeout=10) if in_process else None
        self._urgent: deque[Order] = deque()
        self._unhurried: deque[Order] = deque()
        self._tasks, self._carriers = BackgroundTasks(), 0

    async def warm_up(self, drawings: Iterable[Drawing]) -> None:
        """A process's first pictures are slow, so they should be nobody's."""
        if self._pool:
            with suppress(JobFailed):
                for drawing in drawings:
                    await self._pool.run(drawing)

    async def draw(self, drawings: Sequence[Drawing], urgent: bool = True) -> list[bytes]:
        """Answers to taps are `urgent`, and go first."""
        return [await self._draw(each, self._urgent if urgent else self._unhurried) for each in drawings]

    async def _draw(self, drawing: Drawing, queue: deque[Order]) -> bytes:
        loop = asyncio.get_running_loop()
        if self._pool:
            drawn: asyncio.Future[bytes | None] = loop.create_future()
            queue.append((drawing, drawn))
            if self._carriers < _JOBS:
                self._carriers += 1
                self._tasks.start(self._carry(self._pool))
            if picture := await drawn:
                return picture
        return await loop.run_in_executor(_THREAD, drawing)

    def _next_batch(self) -> list[Order]:
        """With at least one that can wait, so that none waits for ever."""
        batch = [self._urgent.popleft() for _ in range(min(len(self._urgent), _BATCH - 1))]
        return batch + [self._unhurried.popleft() for _ in range(min(len(self._unhurried), 1))]

    async def _carry(self, pool: ProcessPool) -> None:
        while batch := self._next_batch():
            pictures: Sequence[bytes | None] = [None] * len(batch)
            try:
                pictures = await pool.run(_draw_all, [drawing for drawing, _ in batch])
            except JobFailed as error:
                log.warning("The drawing process failed (%s), so a picture was drawn here", error)
            for (_, drawn), picture in zip(batch, pictures, strict=True):
                if not drawn.done():
                    drawn.set_result(picture)
        self._carriers -= 1

    async def stop(self) -> None:
        await self._tasks.finish(0)
        if self._pool:
            await self._pool.stop()
