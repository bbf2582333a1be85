"""Discord's rate limits, where discord.py's own handling isn't enough.

A long wait is a failure, which stops a table's clock. A sleep would let it run.
"""

import logging
from asyncio import sleep
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic, time
from typing import Any

import aiohttp
import discord
from aiolimiter import AsyncLimiter
from cachetools import LRUCache
from discord.http import HTTPClient, Ratelimit
from yarl import URL

from bot.chat import errors
from bot.store.files import beside
from bot.times import HOUR, Clock

log = logging.getLogger(__name__)
LONGEST_WAIT = 30  # seconds; the least `max_ratelimit_timeout` that discord.py takes
_TRIES = 5  # that discord.py makes
_GLOBAL = "every request that counts"
_PER_SECOND, _BURST = 42, 6  # at most 48 in any second
_OLD_EDITS, _OLD_EDITS_SECONDS = 3, 6
_BLOCK_IF_UNSAID = 600  # seconds: the time over which Discord counts refused requests


def is_answer(url: URL) -> bool:
    """To an interaction. Those don't count."""
    return "/interactions/" in url.path or "/webhooks/" in url.path


def throttle() -> aiohttp.TraceConfig:
    """Stays under 50 requests a second, retries included. While a table waits, its next updates merge."""
    limiter = AsyncLimiter(_BURST, _BURST / _PER_SECOND)

    async def wait_turn(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
        if not is_answer(request.url):
            await limiter.acquire()

    config = aiohttp.TraceConfig()
    config.on_request_start.append(wait_turn)
    return config


def refuse_long_waits(trace: aiohttp.TraceConfig) -> None:
    """`max_ratelimit_timeout` covers neither answers to taps nor a run of waits, and forgets each 429."""
    held_until: LRUCache[str, float] = LRUCache(10_000)  # by method and path

    async def asking(_: object, __: object, start: aiohttp.TraceRequestStartParams) -> None:
        until = held_until.get(f"{start.method} {start.url.path}", 0)
        if not is_answer(start.url):
            until = max(until, held_until.get(_GLOBAL, 0))
        if (seconds := until - monotonic()) > 0:
            raise errors.MustWait(seconds)

    async def answered(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.status != 429:
            return
        body: dict[str, Any] = {}
        with suppress(ValueError):
            body = await end.response.json(content_type=None) or {}
        if (seconds := body.get("retry_after", 0)) > LONGEST_WAIT / _TRIES:
            held = _GLOBAL if body.get("global") else f"{end.method} {end.url.path}"
            held_until[held] = monotonic() + seconds
            refusal = discord.HTTPException(end.response, body)
            raise refusal if errors.needs_new_message(refusal) else errors.MustWait(seconds)

    trace.on_request_start.append(asking)
    trace.on_request_end.append(answered)


def use_long_buckets(http: HTTPClient) -> None:
    """With `max_ratelimit_timeout`, discord.py refuses any bucket that resets later than that, even one with
    room in it: a channel would get one new thread in five minutes."""
    get_bucket = http.get_ratelimit

    def get_ratelimit(key: str) -> Ratelimit:
        bucket = get_bucket(key)
        if bucket.remaining > 0 and bucket.reset_after > LONGEST_WAIT:
            bucket.expires = None  # until the next answer
        return bucket

    http.get_ratelimit = get_ratelimit  # type: ignore[method-assign]


def pace_old_edits(http: HTTPClient, clock: Clock) -> None:
    """Discord limits them for each channel, without saying so in its headers.

    They wait outside discord.py's bucket, where they would hold up the channel's newer messages.
    """
    edit = http.edit_message
    latest_turns: LRUCache[int, deque[float]] = LRUCache(10_000)  # by channel

    async def edit_message(channel_id: int | str, message_id: int | str, *, params: Any) -> Any:
        if clock() - discord.utils.snowflake_time(int(message_id)).timestamp() > HOUR:
            turns, now = latest_turns.setdefault(int(channel_id), deque(maxlen=_OLD_EDITS)), monotonic()
            wait = max(turns[0] + _OLD_EDITS_SECONDS - now, 0) if len(turns) == _OLD_EDITS else 0
            if wait > LONGEST_WAIT:
                raise errors.MustWait(wait)
            turns.append(now + wait)
            await sleep(wait)
        return await edit(channel_id, message_id, params=params)

    http.edit_message = edit_message  # type: ignore[method-assign]


class AddressBlock:
    """Cloudflare, in front of Discord, blocks a whole address. Asking again meanwhile can prolong that.

    It is noted in a file beside the database, for the next process.
    """

    def __init__(self, database: Path, on_block: Callable[[], None] = lambda: None) -> None:
        self._file, self._on_block = beside(database, ".blocked"), on_block
        self._ends_at = 0.0  # a monotonic time
        with suppress(OSError, ValueError):
            began, seconds = map(float, self._file.read_text().split())
            self._ends_at = monotonic() + seconds - max(time() - began, 0)

    @property
    def seconds_left(self) -> float:
        return max(self._ends_at - monotonic(), 0)

    def _begin(self, seconds: int) -> None:
        is_news = not self.seconds_left
        self._ends_at = max(self._ends_at, monotonic() + seconds)
        with suppress(OSError):
            self._file.unlink(missing_ok=True)  # `sudo decktet doctor` leaves one that isn't ours to write
            self._file.write_text(f"{time()} {self.seconds_left}\n")
        if is_news:
            self._on_block()

    async def wait_out(self) -> None:
        if self.seconds_left:
            effect = "Until then I send Discord nothing, and clocks stand still"
            remedy = f"If the address has changed, delete {self._file} and restart"
            log.warning("%s. %s. %s", errors.AddressBlocked(self.seconds_left), effect, remedy)
        while self.seconds_left:
            await sleep(self.seconds_left)

    def enforce(self, trace: aiohttp.TraceConfig) -> None:
        async def asking(*_: object) -> None:
            if seconds := self.seconds_left:
                raise errors.AddressBlocked(seconds)

        async def answered(_: object, __: object, end: aiohttp.TraceRequestEndParams) -> None:
            headers = end.response.headers
            if end.response.status == 429 and "Via" not in headers:
                wait = headers.get("Retry-After", "")
                self._begin((wait.isdecimal() and int(wait)) or _BLOCK_IF_UNSAID)
                raise errors.AddressBlocked(self.seconds_left)

        trace.on_request_start.append(asking)
        trace.on_request_end.append(answered)
