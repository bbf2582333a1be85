"""Staying under Discord's 50 requests a second, which discord.py only reacts to."""

import asyncio
import time

import aiohttp

_PER_SECOND = 42
_BURST = 6  # with the rate, at most 48 in any second


def throttle() -> aiohttp.TraceConfig:
    """Paces every request that counts, retries included. While a table waits, its next updates merge."""
    free_at = 0.0

    async def wait_turn(
        _: aiohttp.ClientSession, __: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        nonlocal free_at
        if "/interactions/" in request.url.path or "/webhooks/" in request.url.path:
            return
        now = time.monotonic()
        free_at = max(free_at, now - _BURST / _PER_SECOND) + 1 / _PER_SECOND
        if free_at > now:
            await asyncio.sleep(free_at - now)

    config = aiohttp.TraceConfig()
    config.on_request_start.append(wait_turn)
    return config
