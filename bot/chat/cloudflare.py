"""Cloudflare, in front of Discord, blocks a whole address. Asking again meanwhile can prolong that."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import aiohttp

from bot.chat.errors import AddressBlocked

log = logging.getLogger(__name__)
_IF_UNSAID = 600  # seconds: the time over which Discord counts refused requests


class AddressBlock:
    """Noted in a file beside the database, for the next process."""

    def __init__(self, database: Path, on_block: Callable[[], None] = lambda: None) -> None:
        self._file, self._on_block = Path(f"{os.path.realpath(database)}.blocked"), on_block
        self._ends_at = 0.0  # a monotonic time
        with suppress(OSError, ValueError):
            began, seconds = map(float, self._file.read_text().split())
            self._ends_at = time.monotonic() + seconds - max(time.time() - began, 0)

    @property
    def seconds_left(self) -> float:
        return max(self._ends_at - time.monotonic(), 0)

    def _begin(self, seconds: int) -> None:
        is_news = not self.seconds_left
        self._ends_at = max(self._ends_at, time.monotonic() + seconds)
        with suppress(OSError):
            self._file.unlink(missing_ok=True)  # `sudo decktet doctor` leaves one that isn't ours to write
            self._file.write_text(f"{time.time()} {self.seconds_left}\n")
        if is_news:
            self._on_block()

    async def wait_out(self) -> None:
        if self.seconds_left:
            log.warning(
                "%s. Until then I send Discord nothing, and clocks stand still. "
                "If the address has changed, delete %s and restart",
                AddressBlocked(self.seconds_left),
                self._file,
            )
        while self.seconds_left:
            await asyncio.sleep(self.seconds_left)

    def enforce(self, trace: aiohttp.TraceConfig) -> None:
        async def asking(*_: object) -> None:
            if seconds := self.seconds_left:
                raise AddressBlocked(seconds)

        async def answered(_: aiohttp.ClientSession, __: object, end: aiohttp.TraceRequestEndParams) -> None:
            headers = end.response.headers
            if end.response.status == 429 and "Via" not in headers:
                wait = headers.get("Retry-After", "")
                self._begin((wait.isdecimal() and int(wait)) or _IF_UNSAID)
                raise AddressBlocked(self.seconds_left)

        trace.on_request_start.append(asking)
        trace.on_request_end.append(answered)
