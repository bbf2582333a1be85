"""A long wait for a rate limit is a failure, which stops a table's clock. A sleep would let it run."""

import time
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from cachetools import LRUCache
from discord.http import HTTPClient, Ratelimit
from yarl import URL

from bot.chat import errors
from bot.chat.throttle import is_answer

LONGEST_WAIT = 30  # seconds; the least `max_ratelimit_timeout` that discord.py takes
_TRIES = 5  # that discord.py makes
_GLOBAL = "every request that counts"


def refuse_long_waits(trace: aiohttp.TraceConfig) -> None:
    """`max_ratelimit_timeout` covers neither answers to taps nor a run of waits, and forgets each 429."""
    held_until: LRUCache[str, float] = LRUCache(10_000)  # by request

    def name(method: str, url: URL) -> str:
        return f"{method} {url.path}"

    async def asking(_: aiohttp.ClientSession, __: object, start: aiohttp.TraceRequestStartParams) -> None:
        until = held_until.get(name(start.method, start.url), 0)
        if not is_answer(start.url):
            until = max(until, held_until.get(_GLOBAL, 0))
        if (seconds := until - time.monotonic()) > 0:
            raise errors.MustWait(seconds)

    async def answered(_: aiohttp.ClientSession, __: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.status != 429:
            return
        body: dict[str, Any] = {}
        with suppress(ValueError):
            body = await end.response.json(content_type=None) or {}
        if (seconds := body.get("retry_after", 0)) > LONGEST_WAIT / _TRIES:
            held = _GLOBAL if body.get("global") else name(end.method, end.url)
            held_until[held] = time.monotonic() + seconds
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
