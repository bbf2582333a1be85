"""Staying under Discord's 50 requests a second, which discord.py only reacts to."""

import aiohttp
from aiolimiter import AsyncLimiter

_PER_SECOND = 42
_BURST = 6  # with the rate, at most 48 in any second


def throttle() -> aiohttp.TraceConfig:
    """Paces every request that counts, retries included. While a table waits, its next updates merge."""
    limiter = AsyncLimiter(_BURST, _BURST / _PER_SECOND)

    async def wait_turn(
        _: aiohttp.ClientSession, __: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        is_answer = "/interactions/" in request.url.path or "/webhooks/" in request.url.path
        if not is_answer:
            await limiter.acquire()

    config = aiohttp.TraceConfig()
    config.on_request_start.append(wait_turn)
    return config
