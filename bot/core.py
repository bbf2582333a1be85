"""The shared parts, wired together. A feature's `register` takes what it uses from here, and adds its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

import discord

from bot.alerts.post_sql import POSTS
from bot.alerts.posts import Posts
from bot.alerts.sender import Sender
from bot.alerts.sql import ALERTS
from bot.chat.client import Client
from bot.chat.emojis import Emojis
from bot.chat.languages import Languages
from bot.chat.people import People
from bot.chat.reply import Reply
from bot.chat.router import Route, Router
from bot.play.commands import alone, hosting, lobby, more, panel, rematch, start
from bot.play.commands import games as my_games
from bot.play.commands.members import RollCall
from bot.play.commands.tap import GameTap
from bot.play.messages.calls import Calls
from bot.play.messages.panels import Panels
from bot.play.messages.poster import Poster
from bot.play.model.table import Table
from bot.play.service.departures import Departures
from bot.play.service.moves import make_due_move
from bot.play.service.reviews import Reviews
from bot.play.service.roster import Roster
from bot.play.service.servers import Servers
from bot.play.service.tables import Tables
from bot.play.sql import departures, games, recovery, servers
from bot.runtime.pictures import PictureService
from bot.runtime.process_pool import ProcessPool
from bot.runtime.scheduler import Scheduler
from bot.runtime.tasks import BackgroundTasks
from bot.runtime.upkeep import Upkeep
from bot.runtime.uptime import Uptime
from bot.slots import Slots
from bot.store.database import Database, Session
from bot.tuning import Tuning

log = logging.getLogger(__name__)


class Core:
    def __init__(self, client: Client, path: Path, tuning: Tuning) -> None:
        self.tuning, self.slots = tuning, Slots()
        self.clock = clock = client.clock
        self.database = database = Database(path)
        self.loops, self.tasks = BackgroundTasks(), BackgroundTasks()  # at a stop, cancelled and awaited
        self.scheduler = Scheduler(database, clock, self.tasks, events=client)
        self.uptime = Uptime(database, clock)
        self.upkeep = Upkeep(database, clock, self.loops, events=client)
        self.search_pool = ProcessPool(timeout=8, niceness=tuning.niceness)
        self.reviews = Reviews(clock, tuning.niceness)
        self.pictures = PictureService(tuning.drawing_process)
        self.people = people = People(database)
        self.languages = languages = Languages(client, database, people)
        self.emojis = Emojis()
        self.sender = Sender(client, database, self.pictures, self.emojis, languages)
        self.posts = Posts(database, clock, self.sender)
        self.tables = tables = Tables(database, clock, self.uptime, people)
        self.servers = Servers(database, clock, self.uptime, tables)
        self.servers.when_purged.append(languages.purge)
        self.departures = Departures(database, clock, people, tables, self.upkeep)
        self.roster = Roster(database, clock, tables, self.departures)
        self.roll_call = RollCall(client, clock, self.roster)
        self.calls = Calls(database, clock, people, self.sender, tables)
        self._poster = Poster(clock, self.sender, tables)
        tables.listeners.append(self._schedule)
        self.panels = Panels(database, clock, people, languages, tables, self.tasks)
        self.router = Router(client.tree, self._new_tap, languages, clock, tuning.defer_after)
        # For features. The first is for a start after an outage or a restore.
        self.when_behind: list[Callable[[Session, float], Awaitable[None]]] = []
        self.when_joined: list[Callable[[discord.Guild], Awaitable[None]]] = []
        self.when_tapped: list[Callable[[int], Awaitable[None]]] = [self.calls.saw]
        self.when_blocked: list[lobby.Blocked] = []
        self.under_games: list[my_games.Listing] = []

        self.scheduler.add(games.ACT, partial(make_due_move, tables, clock, self.search_pool))
        self.scheduler.add(games.POST, self._poster.catch_up)
        self.scheduler.add(departures.DEPARTURES, self.departures.see_to)
        self.scheduler.add(servers.PURGE, self.servers.purge)
        for commands in start, alone, rematch, hosting, panel, more:
            commands.register(self.router)
        lobby.register(self.router, self.when_blocked)
        my_games.register(self.router, clock, self.under_games)

    def _schedule(self, table: Table) -> None:
        self.scheduler.due(games.ACT, table.id, table.times.act_at)
        self.scheduler.due(games.POST, table.id, table.times.post_at)

    def _new_tap(self, interaction: discord.Interaction[Any], route: Route) -> GameTap:
        is_public = route.public and bool(interaction.guild_id or interaction.message)
        return GameTap(
            interaction,
            Reply(interaction, self.people, self.pictures, self.emojis, is_public, route.apart),
            self.languages,
            database=self.database,
            clock=self.clock,
            people=self.people,
            tables=self.tables,
            panels=self.panels,
            poster=self._poster,
            roll_call=self.roll_call,
            when_tapped=self.when_tapped,
        )

    async def start(self) -> None:
        """Due work then waits for the scheduler to be resumed."""
        # After the features' work, so that a message is there before the alerts that tell of it.
        self.scheduler.add(ALERTS, self.calls.deliver)
        self.scheduler.add(POSTS, self.posts.send)
        await self.database.open()
        async with self.database.session() as session:
            await recovery.retry_suspended(session, self.clock())
            if await recovery.redraw_if_behind(session, self.clock()):
                log.info("After an outage or a restore, the open games are being redrawn")
                for hook in self.when_behind:
                    await hook(session, self.clock())
        await self.upkeep.empty_log()  # a crash may have come between /forget-me and this
        await self.uptime.load()
        self.loops.start(self.scheduler.run())
        if self.tuning.backups:
            self.loops.start(self.upkeep.back_up_daily())

    async def stop(self, grace: float) -> None:
        """Give the work in hand this many seconds. What is cut short is still in the database."""
        self.scheduler.pause(only_deadlines=False)
        await self.loops.finish(0)
        await self.tasks.finish(grace)
        await asyncio.gather(self.search_pool.stop(), self.reviews.pool.stop(), self.pictures.stop())
        await self.database.close()
