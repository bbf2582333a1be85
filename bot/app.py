"""The list of features, and the bot's life from start to stop."""

import logging
import sqlite3
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import discord

from bot.chat.client import Client, discord_clock
from bot.chat.slash import sync_commands
from bot.core import Core
from bot.games.card_words import suit_artwork
from bot.games.registry import PRESENTERS
from bot.runtime.tasks import Alarm
from bot.runtime.uptime import PULSE
from bot.times import MINUTE, Clock
from bot.tuning import Tuning

# Folders or files in bot/features/, each with a `register`.
FEATURES = [
    "daily",
    "races",
    "autojoin",
    "settings",
    "help",
    "learn",
    "ratings",
    "leagues",
    "weekly",
    "stats",
    "review",
    "moderation",
    "forget",
]

log = logging.getLogger(__name__)
_GRACE = 3.5  # seconds for taps, and again for the work that they cause, when stopping
_UNNOTICED = MINUTE  # a dead connection shows only at its heartbeat
_ADDRESS = -1  # while it is blocked nobody can play, so it counts as a shard that is down


class DecktetBot(Client):
    def __init__(self, database: Path, tuning: Tuning, clock: Clock = discord_clock) -> None:
        super().__init__(database, clock)
        self.core = core = Core(self, database, tuning)
        self._router, self._scheduler, self._uptime = core.router, core.scheduler, core.uptime
        self._dropped_at: dict[int, float] = {}  # by shard
        for name in FEATURES:
            import_module(f"bot.features.{name}").register(core)

    async def setup_hook(self) -> None:
        await self.core.start()
        self.core.loops.start(self._stay_alive(Alarm(self, "pulse")))
        firsts = (each.illustration(each.guide.pages[0]) for each in PRESENTERS.values())
        self.core.tasks.start(self.core.pictures.warm_up(picture.draw for picture in firsts if picture))
        if self.core.tuning.emojis:
            self.core.tasks.start(self.core.emojis.upload(self, self.core.pictures, suit_artwork()))
        await sync_commands(self.tree, self.core.database, self.core.tasks)

    async def _stay_alive(self, alarm: Alarm) -> None:
        try:
            while self.core.tuning.pulse:
                with suppress(sqlite3.Error):
                    if await self._uptime.pulse():
                        self._scheduler.wake()
                await alarm.sleep(PULSE)
            await alarm.sleep(None)
        finally:  # however the bot's tasks come to be cancelled, downtime starts then
            with suppress(sqlite3.Error):
                await self._uptime.went_down()

    async def on_shard_connect(self, shard: int) -> None:
        if dropped_at := self._dropped_at.get(shard):  # and any taps in that time are lost
            self._uptime.stalled(dropped_at - _UNNOTICED)
        await self.on_shard_resumed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        """While some people can't tap, no deadline may pass; the rest of the work goes on."""
        if self._router.stopping:
            return
        self.shards_down.discard(shard)
        self._dropped_at.pop(shard, None)
        with suppress(sqlite3.Error):  # it stays stalled, and is counted once writes work
            await self._uptime.came_up()
            if self.shards_down:
                await self._uptime.went_down()
            await self.core.departures.forget_again()  # before anything is posted
        self._scheduler.resume(with_deadlines=not self.shards_down)

    async def on_shard_disconnect(self, shard: int) -> None:
        if self._router.stopping:
            return
        self.shards_down.add(shard)
        self._dropped_at.setdefault(shard, self.clock())
        self._scheduler.pause(only_deadlines=True)
        with suppress(sqlite3.Error):
            await self._uptime.went_down()

    async def on_address_blocked(self) -> None:
        await self.wait_until_ready()
        await self.on_shard_disconnect(_ADDRESS)
        await self.block.wait_out()
        await self.on_shard_resumed(_ADDRESS)

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        if not self.shards_down:  # also where there is no real gateway to report its shards
            await self.on_shard_connect(0)
        await self._note_servers()

    async def _note_servers(self, _: object = None) -> None:
        # A server in an outage is still listed, as unavailable.
        if self.is_ready():
            await self.core.servers.note_present({guild.id for guild in self.guilds})

    on_guild_remove = _note_servers

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_servers()
        for hook in self.core.when_joined:
            await hook(guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.core.servers.note_channel_deleted(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.core.servers.note_channel_deleted(thread.guild_id, thread.thread_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if self._dropped_at:  # a connection that resumes first hands over the taps that it missed
            dropped_at = min(self._dropped_at.values()) - _UNNOTICED
            self._uptime.stalled(max(interaction.created_at.timestamp(), dropped_at))
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._router.route(interaction)

    async def close(self) -> None:
        """Finish the work in hand. Whatever is cut short is still in the database for the next start."""
        if not self._router.stopping:
            self._router.stopping = True
            await self._router.unanswered.finish(_GRACE)
            await self.core.stop(_GRACE)
        await super().close()
