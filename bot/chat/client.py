"""The Discord client: it wires the parts together, and starts and stops them."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from bot.chat import commands, faults, router
from bot.chat.painter import Painter
from bot.chat.panels import Panels
from bot.chat.poster import Poster
from bot.chat.tasks import Taps, Tasks
from bot.chat.throttle import throttle
from bot.chat.worker import Worker
from bot.limits import Allowance, Recent
from bot.sidecar import Sidecar
from bot.store import chores, people
from bot.store.database import Database
from bot.tables import accounts, due
from bot.tables.keeper import Keeper
from bot.tables.model import Table
from bot.tables.prefs import MINUTE
from bot.tables.uptime import PULSE
from rules.review import Lapse

log = logging.getLogger(__name__)
_GRACE = 3.5  # seconds for taps, and again for the work that they cause, when stopping


def _now() -> float:
    # The one clock. discord.py's, because that is the one that the simulator moves.
    return discord.utils.utcnow().timestamp()


def _names(commands: Iterable[Any]) -> set[str]:
    return {command.name for command in commands}


def login_pause(remaining: int, total: int, reset_after: float, shards: int) -> float:
    """Seconds to wait so that a crash loop can't use up the day's logins, which would reset the token."""
    if remaining > total / 2:
        return 0
    return reset_after / max((remaining - total / 10) / shards, 1)


class DecktetBot(discord.AutoShardedClient):
    def __init__(self, database: Path) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=1,  # until `connect` asks Discord
            max_messages=None,
            guild_ready_timeout=0.5,
            http_trace=throttle(),
        )
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.keeper = keeper = Keeper(Database(Path(database)), _now)
        self.searcher = Sidecar(8)
        self.studio = Sidecar(120)  # reviews and animations, apart so that they delay no move
        self.reviews: Recent[tuple[int, int], list[Lapse]] = Recent(200)
        self.taps, self.errands, self._loops = Taps(), Tasks(), Tasks()
        self.painter = Painter()
        self.panels = Panels(keeper, self.taps, self.errands)
        self.poster = Poster(self, keeper, self.painter)
        self.tap_allowance = Allowance(240, 0.5, "taps")
        self.post_allowance = Allowance(10, 60, "tables posted again")
        self.studio_allowance = Allowance(4, 120, "reviews and animations")
        self.patience = 1.0  # seconds before an unanswered tap is acknowledged
        self.stopping = False
        self._down: set[int] = set()  # shards that are disconnected
        self.workers = {
            chore: Worker(self, keeper, self.errands, chore, job)
            for chore, job in (
                (chores.ACT, partial(due.act, keeper, self.searcher)),
                (chores.POST, self._post),
                (chores.DIGEST, self.poster.digest),
                (chores.PAR, partial(due.set_par, keeper, self.searcher)),
                (chores.PURGE, partial(accounts.purge, keeper)),
            )
        }
        keeper.listeners += [self._changed, self.panels.changed]
        commands.register(self)
        self.tree.error(self._command_failed)

    async def _post(self, game_id: int) -> None:
        await self.taps.give_way()
        await self.poster.catch_up(game_id)

    def _changed(self, table: Table) -> None:
        self.workers[chores.ACT].due(table.id, table.act_at)
        self.workers[chores.POST].due(table.id, table.post_at)

    async def connect(self, *, reconnect: bool = True) -> None:
        shards, _, logins = await self.http.get_bot_gateway()
        if pause := login_pause(logins["remaining"], logins["total"], logins["reset_after"] / 1000, shards):
            log.warning(
                "Only %d of today's logins are left: is the bot crashing? Waiting %d s",
                logins["remaining"],
                pause,
            )
            await asyncio.sleep(pause)
        self._down = set(range(shards))
        self._loops.keep(asyncio.create_task(self._pulse()))
        self._loops.keep(asyncio.create_task(self.painter.start()))
        self.patience = 0.04  # with the drawing process, most answers are quicker still
        self.shard_count = None  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def setup_hook(self) -> None:
        await self.keeper.database.open()
        await self.keeper.uptime.load()
        await self._sync_commands()
        for worker in self.workers.values():
            self._loops.keep(asyncio.create_task(worker.run()))
        self._loops.keep(asyncio.create_task(self._note_the_end()))

    async def _note_the_end(self) -> None:
        """However the bot's tasks come to be cancelled, downtime starts then."""
        try:
            await self.wait_for("never")
        finally:
            with suppress(sqlite3.Error):
                await self.keeper.uptime.went_down()

    async def _pulse(self) -> None:
        while True:
            with suppress(sqlite3.Error):
                if await self.keeper.uptime.pulse():
                    self._set_working()
            await asyncio.sleep(PULSE)

    async def _sync_commands(self) -> None:
        described = [self.application_id, *(each.to_dict(self.tree) for each in self.tree.get_commands())]
        digest = sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
        async with self.keeper.database.session() as session:
            unchanged = await session.fact("commands") == digest
        try:
            # Something else with this token may have replaced them.
            if unchanged and _names(await self.tree.fetch_commands()) == _names(self.tree.get_commands()):
                return
            await self.tree.sync()
        except faults.FAULTS as error:
            faults.report("Could not register the commands; the next start will try again", error)
            return
        async with self.keeper.database.session() as session:
            session.set_fact("commands", digest)
        log.info("Registered the slash commands")

    def _set_working(self) -> None:
        """While some people can't tap, no deadline may pass; the rest of the work goes on."""
        for chore, worker in self.workers.items():
            worker.active = not self.stopping and not (self._down and chore == chores.ACT)
            worker.wake()

    async def on_shard_connect(self, shard_id: int) -> None:
        if self.stopping:
            return
        self._down.discard(shard_id)
        with suppress(sqlite3.Error):  # it stays stalled, and is counted once writes work
            await self.keeper.uptime.came_up()
            if self._down:
                await self.keeper.uptime.went_down()
        self._set_working()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if self.stopping:
            return
        self._down.add(shard_id)
        self.workers[chores.ACT].active = False
        with suppress(sqlite3.Error):
            await self.keeper.uptime.went_down(unnoticed=MINUTE)  # a dead connection shows at its heartbeat

    async def on_ready(self) -> None:
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        if not self._down:  # also where there is no real gateway to report its shards
            await self.on_shard_connect(0)
        await self._note_servers()

    async def _note_servers(self, _: object = None) -> None:
        # A server in an outage is still listed, as unavailable.
        if self.is_ready():
            async with self.keeper.database.session() as session:
                await people.note_servers(session, {guild.id for guild in self.guilds}, _now())
            self.workers[chores.PURGE].wake()

    on_guild_join = on_guild_remove = _note_servers

    async def _command_failed(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """Before any handler ran: usually a command that someone's app remembers from another release."""
        faults.report("A command could not be read", error)
        if interaction.type is not discord.InteractionType.autocomplete:
            await router.answer(self, interaction, router.unknown)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await router.route(self, interaction)

    async def close(self) -> None:
        """Finish the work in hand. Whatever is cut short is still in the database for the next start."""
        if not self.stopping:
            self.stopping = True
            await self.taps.finish(_GRACE)
            for worker in self.workers.values():
                worker.active = False
            await self._loops.finish(0)
            await self.errands.finish(_GRACE)
            for sidecar in (self.searcher, self.studio, self.painter.sidecar):
                await sidecar.stop()
            await self.keeper.database.close()
        await super().close()
