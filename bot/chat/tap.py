"""One use of a command or a control, and what its handler has to work with."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import discord

from bot.chat import places
from bot.chat.members import Members
from bot.chat.panels import Panels
from bot.chat.pending_taps import PendingTaps
from bot.chat.poster import TablePoster
from bot.chat.reply import Reply
from bot.chat.roll_call import RollCall
from bot.limits import Refusal
from bot.screens.parts import Screen, say
from bot.services.app import Services
from bot.services.tables import TableService
from bot.tables.model import Change, Table
from bot.tables.origins import DailyDeal
from bot.tables.results import check_revealed
from bot.text import clean_name
from rules.game import AnyGame
from rules.registry import GAMES


class Context(NamedTuple):
    """All that a handler can reach."""

    services: Services
    panels: Panels
    poster: TablePoster
    pending_taps: PendingTaps
    roll_call: RollCall


@dataclass
class Tap:
    context: Context
    interaction: discord.Interaction[Any]
    reply: Reply
    game_id: int | None = None  # for the log, once known
    was_awaited: bool = False  # in that game

    @property
    def services(self) -> Services:
        return self.context.services

    @property
    def tables(self) -> TableService:
        return self.context.services.tables

    @property
    def panels(self) -> Panels:
        return self.context.panels

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def name(self) -> str:
        return clean_name(self.interaction.user.display_name)

    @property
    def username(self) -> str:
        return self.interaction.user.name

    @property
    def guild(self) -> int:
        return places.check_server(self.interaction)

    @property
    def typed(self) -> str:
        """The answer in a submitted modal."""
        return _typed(self.interaction.data)

    @cached_property
    def members(self) -> Members:
        return Members(self.interaction)

    @property
    def is_manager(self) -> bool:
        return self.interaction.permissions.manage_guild

    def must_manage(self) -> None:
        if not self.is_manager:
            raise Refusal("That needs the Manage Server permission.")

    async def table(self, game_id: int) -> Table:
        """A game that may be shown here: in its server, or in a direct message to someone it concerns."""
        self.game_id = game_id
        table = await self.tables.get(game_id)
        here = self.interaction.guild_id
        if here != table.guild and (here is not None or not await self._is_concerned(table)):
            raise Refusal("That game no longer exists.")
        await self.check_member(table.guild)
        self.tables.saw(game_id, self.user)
        self.was_awaited |= table.people.get(self.user) in table.waiting
        return table

    async def check_member(self, guild: int) -> None:
        """A direct message outlives its reader's place in a server."""
        if self.interaction.guild_id is None and not await self.context.roll_call.is_member(guild, self.user):
            raise Refusal("You are no longer in that server, so you have resigned from its games.")

    async def _is_concerned(self, table: Table) -> bool:
        known = [table.host, *(seat.user for seat in table.seats), *(each.user for each in table.invitations)]
        return self.user in known or (not table.seed and await self.members.can_see(table))

    async def finished_table(self, game_id: int) -> Table:
        """A game that may be shown here with all its secrets."""
        table = await self.table(game_id)
        check_revealed(table, self.tables.clock())
        origin = table.origin
        if isinstance(origin, DailyDeal) and await self.services.daily.is_playing(
            self.user, table.game, origin.day
        ):
            raise Refusal(
                f"That deal stays hidden from you until you have finished it: `/{table.game} daily`."
            )
        return table

    async def change(self, game_id: int, change: Change) -> Table:
        """Change a game that may be shown here."""
        await self.table(game_id)
        return await self.tables.change(game_id, change)

    async def show(self, screen: Screen) -> None:
        """Anything but a panel, in place of the tapped private message or as a new one."""
        await self.panels.release(self.reply)
        await self.reply.show(screen)

    async def begin_slow_work(self, meanwhile: str) -> None:
        """Answer with a new private message, which `finish_slow_work` fills."""
        self.services.review_limit.spend(self.user)
        await self.reply.private(say(meanwhile))
        self.context.pending_taps.release()  # it is answered, so it need not hurry other taps or a shutdown

    async def finish_slow_work(self, screen: Screen) -> None:
        await self.reply.refresh(await self.reply.prepare(screen))

    async def channel(self) -> int:
        """This channel, once it is known that a table can be posted in it."""
        return await places.check_channel(self.interaction)


def _typed(component: Any) -> str:
    """The text in a submitted modal's one box, however it is nested."""
    if "value" in component:
        return str(component["value"])
    return _typed(component["component"] if "component" in component else component["components"][0])


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal("I don't know that game. `/help` lists them.")
    return GAMES[name]
