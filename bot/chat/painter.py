"""Drawing a screen's pictures off the event loop."""

import asyncio
import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress

from bot.chat.payload import Payload
from bot.screens.parts import Screen
from bot.sidecar import Sidecar, SidecarFailed
from bot.wording.base import Figure
from bot.wording.registry import WORDINGS

log = logging.getLogger(__name__)
_THREAD = ThreadPoolExecutor(1, "painter")


class Painter:
    """Draws in a thread until `start` gives it a process, and again whenever that fails."""

    def __init__(self) -> None:
        self.sidecar = Sidecar(10, niceness=0, depth=3)
        self._started = False
        self._unhurried = asyncio.Semaphore(2)

    async def start(self) -> None:
        self._started = True
        with suppress(SidecarFailed):  # its first pictures are slow, so they should be nobody's
            for wording in WORDINGS.values():
                await self.sidecar.run(wording.example().draw)

    async def _draw(self, figure: Figure) -> bytes:
        if self._started:
            try:
                return await self.sidecar.run(figure.draw)
            except SidecarFailed as error:
                log.warning("The drawing process failed (%s), so a picture was drawn here", error)
        return await asyncio.get_running_loop().run_in_executor(_THREAD, figure.draw)

    async def payload(self, screen: Screen, pings: Collection[int] = (), urgent: bool = True) -> Payload:
        """Pictures that aren't `urgent` join the queue a few at a time, so that answers to taps go first."""
        async with nullcontext() if urgent or not screen.figures else self._unhurried:
            return Payload(screen, [await self._draw(figure) for figure in screen.figures], pings)
