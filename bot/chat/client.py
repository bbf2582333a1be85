"""The Discord client: it wires the parts together, and starts and stops them."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.chat import commands
from bot.chat.alerts import AlertSender
from bot.chat.announcements import Announcer
from bot.chat.cloudflare import AddressBlock
from bot.chat.hidden_channels import accept_hidden_channels
from bot.chat.league_poster import LeaguePoster
from bot.chat.long_waits import LONGEST_WAIT, refuse_long_waits, use_long_buckets
from bot.chat.old_edits import pace_old_edits
from bot.chat.panels import Panels
from bot.chat.pending_taps import PendingTaps
from bot.chat.poster import TablePoster
from bot.chat.roll_call import RollCall
from bot.chat.router import Router
from bot.chat.sync import sync_commands
from bot.chat.tap import Context
from bot.chat.throttle import throttle
from bot.chat.time_signal import listen_for_time
from bot.chat.welcome import welcome
from bot.games.registry import presenter_for
from bot.services.app import Services
from bot.services.clock import Clock
from bot.tuning import Tuning
from rules.registry import GAMES

log = logging.getLogger(__name__)
_GRACE = 3.5  # seconds for taps, and again for the work that they cause, when stopping
_ADDRESS = -1  # while it is blocked nobody can play, so it counts as a shard that is down


def discord_clock() -> float:
    # discord.py's, because that is the one that the simulator moves.
    return discord.utils.utcnow().timestamp()


def login_pause(remaining: int, total: int, reset_after: float, shards: int) -> float:
    """Seconds to wait so that a crash loop can't use up the day's logins, which would reset the token."""
    if remaining > total / 2:
        return 0
    return reset_after / max((remaining - total / 10) / shards, 1)


class DecktetBot(discord.AutoShardedClient):
    def __init__(self, database: Path, tuning: Tuning, clock: Callable[[], float] = discord_clock) -> None:
        self.clock, trace = Clock(clock), throttle()
        listen_for_time(trace, self.clock)
        self._block = AddressBlock(database, on_block=lambda: self.dispatch("address_blocked"))
        self._block.enforce(trace)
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
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.services = services = Services(database, tuning, self.clock, events=self)
        self._pending_taps = PendingTaps(tuning.busy_at)
        self._alerts = AlertSender(self, services)
        self._poster = TablePoster(self, services)
        roll_call = RollCall(self, services)
        self._announcer = Announcer(self, services, roll_call)
        context = Context(
            services, Panels(services, self._pending_taps), self._poster, self._pending_taps, roll_call
        )
        self.router = Router(self.tree, context, tuning.defer_after)
        commands.register(self.router)

    async def login(self, token: str) -> None:
        await self._block.wait_out()
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.services.start(
            post_table=self._post_table,
            post_league=LeaguePoster(self, self.services).catch_up,
            send_alert=self._send_alert,
            announce=self._announcer.announce,
        )
        firsts = (
            presenter.illustration(presenter.guide.pages[0])
            for presenter in map(presenter_for, GAMES.values())
        )
        examples = (picture.draw for picture in firsts if picture)
        self.services.background_tasks.start(self.services.pictures.warm_up(examples))
        await sync_commands(self.tree, self.services)

    async def _post_table(self, game_id: int) -> None:
        await self._pending_taps.let_changes_gather()
        await self._poster.catch_up(game_id)

    async def _send_alert(self, alert_id: int) -> None:
        await self._pending_taps.give_way()
        await self._alerts.deliver(alert_id)

    async def connect(self, *, reconnect: bool = True) -> None:
        shards, _, logins = await self.http.get_bot_gateway()
        if pause := login_pause(logins["remaining"], logins["total"], logins["reset_after"] / 1000, shards):
            log.warning(
                "Only %d of today's logins are left: is the bot crashing? Waiting %d s",
                logins["remaining"],
                pause,
            )
            await asyncio.sleep(pause)
        self.services.shards_down = set(range(shards))
        self.shard_count = None  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def on_shard_connect(self, shard_id: int) -> None:
        if not self.router.stopping:
            await self.services.connected(shard_id, is_resumed=False)

    async def on_shard_resumed(self, shard_id: int) -> None:
        if not self.router.stopping:
            await self.services.connected(shard_id, is_resumed=True)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if not self.router.stopping:
            await self.services.disconnected(shard_id)

    async def on_address_blocked(self) -> None:
        await self.wait_until_ready()
        await self.on_shard_disconnect(_ADDRESS)
        await self._block.wait_out()
        await self.on_shard_resumed(_ADDRESS)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        if not self.services.shards_down:  # also where there is no real gateway to report its shards
            await self.on_shard_connect(0)
        await self._note_servers()

    async def _note_servers(self, _: object = None) -> None:
        # A server in an outage is still listed, as unavailable.
        if self.is_ready():
            await self.services.servers.note_present({guild.id for guild in self.guilds})

    on_guild_remove = _note_servers

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_servers()
        await welcome(guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.services.servers.note_channel_deleted(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.services.servers.note_channel_deleted(thread.guild_id, thread.thread_id)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        self.services.tap_arrived(interaction.created_at.timestamp())
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.router.route(interaction)

    async def close(self) -> None:
        """Finish the work in hand. Whatever is cut short is still in the database for the next start."""
        if not self.router.stopping:
            self.router.stopping = True
            await self._pending_taps.finish(_GRACE)
            await self.services.stop(_GRACE)
        await super().close()
