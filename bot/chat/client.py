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
from discord import app_commands

from bot.chat.cloudflare import AddressBlock
from bot.chat.hidden_channels import accept_hidden_channels
from bot.chat.rate_limits import LONGEST_WAIT, pace_old_edits, refuse_long_waits, throttle, use_long_buckets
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


class Client(discord.AutoShardedClient):
    def __init__(self, database: Path, clock: Clock) -> None:
        self.clock, trace = SteadyClock(clock), throttle()
        _listen_for_time(trace, self.clock)
        self.block = AddressBlock(database, on_block=lambda: self.dispatch("address_blocked"))
        self.block.enforce(trace)
        refuse_long_waits(trace)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=1,  # until `connect` asks Discord
            max_messages=None,
            guild_ready_timeout=0.5,
            http_trace=trace,
            max_ratelimit_timeout=LONGEST_WAIT,
        )
        use_long_buckets(self.http)
        pace_old_edits(self.http, self.clock)
        accept_hidden_channels(self)
        self.shards_down: set[int] = set()
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )

    async def login(self, token: str) -> None:
        await self.block.wait_out()
        await super().login(token)

    async def connect(self, *, reconnect: bool = True) -> None:
        shards, _, logins = await self.http.get_bot_gateway()
        if pause := login_pause(logins["remaining"], logins["total"], logins["reset_after"] / 1000, shards):
            log.warning(
                "Only %d of today's logins are left: is the bot crashing? Waiting %d s",
                logins["remaining"],
                pause,
            )
            await asyncio.sleep(pause)
        self.shards_down = set(range(shards))
        self.shard_count = None  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)
