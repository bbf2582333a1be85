"""Staying under Discord's 50 requests a second, which discord.py only reacts to."""

import aiohttp
from aiolimiter import AsyncLimiter
from yarl import URL

_PER_SECOND = 42
_BURST = 6  # with the rate, at most 48 in any second


def is_answer(url: URL) -> bool:
    """To an interaction. Those don't count."""
    return "/interactions/" in url.path or "/webhooks/" in url.path


def throttle() -> aiohttp.TraceConfig:
    """Paces every request that counts, retries included. While a table waits, its next updates merge."""
    limiter = AsyncLimiter(_BURST, _BURST / _PER_SECOND)

    async def wait_turn(
        _: aiohttp.ClientSession, __: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if not is_answer(request.url):
            await limiter.acquire()

    config = aiohttp.TraceConfig()
    config.on_request_start.append(wait_turn)
    return config
