"""Setting the bot's clock by the date on Discord's answers."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import lru_cache
from types import SimpleNamespace

import aiohttp

from bot.services.clock import Clock


@lru_cache(maxsize=2)
def _second(date: str) -> float:
    return parsedate_to_datetime(date).timestamp()


def listen_for_time(trace: aiohttp.TraceConfig, clock: Clock) -> None:
    async def asked(_: aiohttp.ClientSession, request: SimpleNamespace, __: object) -> None:
        request.asked_at = time.monotonic()

    async def answered(
        _: aiohttp.ClientSession, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        headers = end.response.headers
        if "Age" not in headers:  # which would mean that it came from a cache
            with suppress(KeyError, ValueError):
                clock.heard(_second(headers["Date"]), request.asked_at)

    trace.on_request_start.append(asked)
    trace.on_request_end.append(answered)
