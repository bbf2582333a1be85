"""Drawing pictures off the event loop."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress

from bot.services.process_pool import JobFailed, ProcessPool

log = logging.getLogger(__name__)
_THREAD = ThreadPoolExecutor(1, "pictures")
Drawing = Callable[[], bytes]


class PictureService:
    """Draws in a process if it is to have one, and in a thread otherwise or whenever that fails."""

    def __init__(self, in_process: bool) -> None:
        self._pool = ProcessPool(timeout=10) if in_process else None
        self._unhurried = asyncio.Semaphore(2)

    async def warm_up(self, drawings: Iterable[Drawing]) -> None:
        """A process's first pictures are slow, so they should be nobody's."""
        if self._pool:
            with suppress(JobFailed):
                for drawing in drawings:
                    await self._pool.run(drawing)

    async def _draw(self, drawing: Drawing) -> bytes:
        if self._pool:
            try:
                return await self._pool.run(drawing)
            except JobFailed as error:
                log.warning("The drawing process failed (%s), so a picture was drawn here", error)
        return await asyncio.get_running_loop().run_in_executor(_THREAD, drawing)

    async def draw(self, drawings: Sequence[Drawing], urgent: bool = True) -> list[bytes]:
        """Pictures that aren't `urgent` join the queue a few at a time, so that answers to taps go first."""
        async with nullcontext() if urgent or not drawings else self._unhurried:
            return [await self._draw(drawing) for drawing in drawings]

    async def stop(self) -> None:
        if self._pool:
            await self._pool.stop()
