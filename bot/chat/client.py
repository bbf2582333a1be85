"""A discord.py client that keeps within Discord's limits, and to Discord's time."""

import asyncio
import logging
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import discord
from discord.app_commands import AppCommandContext, AppInstallationType, CommandTree

from bot.chat import rate_limits
from bot.chat.hidden_channels import accept_hidden_channels
from bot.runtime.clock import SteadyClock
from bot.times import Clock

log = logging.getLogger(__name__)


def discord_clock() -> float:
    # discord.py's, because that is the one that the simulator moves.
    return discord.utils.utcnow().timestamp()


def login_pause(remaining: int, total: int, reset_after: float, shards: int) -> float:
    """Seconds to wait so that a crash loop can't use up the day's logins, which would reset the token."""
    if remaining > total / 2:
        return 0
    return reset_after / max((remaining - total / 10) / shards, 1)


@lru_cache(maxsize=2)
def _second(date: str) -> float:
    return parsedate_to_datetime(date).timestamp()


def _listen_for_time(trace: aiohttp.TraceConfig, clock: SteadyClock) -> None:
    async def asked(_: object, request: SimpleNamespace, __: object) -> None:
        request.asked_at = time.monotonic()

    async def answered(_: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams) -> None:
        headers = end.response.headers
        if "Age" not in headers:  # which would mean that it came from a cache
            with suppress(KeyError, ValueError):
                clock.heard(_second(headers["Date"]), request.asked_at)

    trace.on_request_start.append(asked)
    trace.on_request_end.append(answered)


class Client(discord.AutoShardedClient):
    def __init__(self, database: Path, clock: Clock) -> None:
        self.clock, trace = SteadyClock(clock), rate_limits.throttle()
        _listen_for_time(trace, self.clock)
        self.block = rate_limits.AddressBlock(database, on_block=lambda: self.dispatch("address_blocked"))
        self.block.enforce(trace)
        rate_limits.refuse_long_waits(trace)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=1,  # until `connect` asks Discord
            max_messages=None,
            guild_ready_timeout=0.5,
            http_trace=trace,
            max_ratelimit_timeout=rate_limits.LONGEST_WAIT,
        )
        rate_limits.use_long_buckets(self.http)
        rate_limits.pace_old_edits(self.http, self.clock)
        accept_hidden_channels(self)
        self.shards_down: set[int] = set()
        contexts, installs = AppCommandContext(guild=True), AppInstallationType(guild=True)
        self.tree = CommandTree(self, allowed_contexts=contexts, allowed_installs=installs)

    async def login(self, token: str) -> None:
        await self.block.wait_out()
        await super().login(token)

    async def connect(self, *, reconnect: bool = True) -> None:
        shards, _, logins = await self.http.get_bot_gateway()
        left = logins["remaining"]
        if pause := login_pause(left, logins["total"], logins["reset_after"] / 1000, shards):
            log.warning("Only %d of today's logins are left: is the bot crashing? Waiting %d s", left, pause)
            await asyncio.sleep(pause)
        self.shards_down = set(range(shards))
        self.shard_count = None  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)
