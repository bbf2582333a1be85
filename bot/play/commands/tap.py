"""A tap, with the games that its handler can reach."""

import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import discord

from bot.alerts import sql as alerts
from bot.alerts.model import GAME
from bot.chat.parts import Button, Screen, say
from bot.chat.people import People
from bot.chat.router import Handler, Router, read_number
from bot.chat.slash import Argument
from bot.chat.tap import Tap
from bot.games.registry import presenter_for
from bot.limits import Refusal
from bot.play.commands.members import Members, RollCall
from bot.play.messages.panels import Panels
from bot.play.messages.poster import Poster
from bot.play.model.playing import Stale
from bot.play.model.seat import Seat
from bot.play.model.table import DIRECT, Change, Status, Table
from bot.play.service.tables import Tables
from bot.play.sql import games
from bot.store.database import Database
from bot.text import clean_name
from bot.times import Clock
from render.language import Lazy, tr
from rules.game import AnyGame
from rules.registry import GAMES


@dataclass(kw_only=True)
class GameTap(Tap):
    database: Database
    clock: Clock
    people: People
    tables: Tables
    panels: Panels
    poster: Poster
    roll_call: RollCall
    when_tapped: Sequence[Callable[[int], Awaitable[None]]]
    was_awaited: bool = False  # in the game of `game_id`
    was_present: bool = False  # likewise, before this tap

    @cached_property
    def members(self) -> Members:
        return Members(self.interaction)

    @property
    def place(self) -> int:
        """This server, or DIRECT."""
        return DIRECT if self.interaction.guild_id is None else self.guild

    @property
    def seat(self) -> Seat:
        return Seat(self.name, self.user, self.username)

    def server_name(self, guild_id: int) -> str:
        """Or "", for one that the bot isn't in."""
        guild = self.interaction.client.get_guild(guild_id)
        return clean_name(guild.name) if guild else ""

    def check_may_look_up(self, user: int) -> None:
        if self.place == DIRECT and user != self.user:
            raise Refusal(
                tr("Here I show only your own games. Look someone else up in a server that you share.")
            )

    async def before(self) -> None:
        with suppress(sqlite3.OperationalError):  # a full disk mustn't stop people reading
            await self.languages.note_tap(self.interaction)
            for hook in self.when_tapped:
                await hook(self.user)
            if isinstance(member := self.interaction.user, discord.Member):
                await self.roll_call.note_present(member)

    async def after(self) -> None:
        if self.game_id and not self.was_awaited:  # otherwise their move takes the news away
            await self.database.run(alerts.answer_news, GAME, self.game_id, [self.user], self.clock())

    async def unknown(self, words: Sequence[str]) -> None:
        """A game's controls begin with its id, and its player gets their panel as it is now."""
        if game_id := words and read_number(words[0]):
            with suppress(Refusal):
                (await self.table(game_id)).own_seat(self.user)
                return await self.panels.open(self.reply, game_id, notice=f"⚠️ {Stale()}")
        await super().unknown(words)

    async def table(self, game_id: int) -> Table:
        """A game that may be shown here: in its server, or in a direct message to someone it concerns.

        One that was begun in a direct message goes wherever its player does.
        """
        self.game_id = game_id
        table = await self.tables.get(game_id)
        here = self.interaction.guild_id
        may_travel = here is None or table.guild == DIRECT
        if here != table.guild and not (may_travel and await self._is_concerned(table)):
            raise Refusal(tr("That game no longer exists."))
        if table.is_open or table.seat_held_by(self.user) is None:  # their own past games stay theirs
            await self.check_member(table.guild)
        self.was_present = self.tables.saw(game_id, self.user)
        self.was_awaited |= table.people.get(self.user) in table.waiting
        return table

    async def check_member(self, guild: int) -> None:
        """A direct message outlives its reader's place in a server."""
        if self.interaction.guild_id is None and not await self.roll_call.is_member(guild, self.user):
            raise Refusal(tr("You are no longer in that server, so you have resigned from its games."))

    async def _is_concerned(self, table: Table) -> bool:
        known = [table.host, *(seat.user for seat in table.seats)]
        known += [each.user for each in table.guests.invitations]
        return self.user in known or (not table.is_dealt and await self.members.can_see(table))

    async def finished_table(self, game_id: int) -> Table:
        return await self.revealed(await self.table(game_id))

    async def revealed(self, table: Table) -> Table:
        """The one gate to a game's secrets: refuse unless this person may see all of it."""
        if table.status is not Status.FINISHED:
            raise Refusal(tr("That is only for games that were played to a result."))
        is_anothers = table.is_alone and table.seat_held_by(self.user) is None
        if is_anothers and not await self.database.run(games.is_shared, table.id):
            raise Refusal(tr("That game was played privately."))
        for check in self.tables.before_revealing:
            await check(table, self.user)
        table.check_replays()
        return table

    async def change(self, game_id: int, change: Change) -> Table:
        """Change a game that may be shown here."""
        await self.table(game_id)
        return await self.tables.change(game_id, change)

    async def show(self, screen: Screen) -> None:
        """Anything but a panel, in place of the tapped private message or as a new one."""
        await self.panels.release(self.reply)
        await self.reply.show(screen)

    async def say(self, words: str, *buttons: Button) -> None:
        await self.show(say(words, *buttons))


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal(tr("I don't know that game. `/help` lists them."))
    return GAMES[name]


def game_command(
    router: Router, game: AnyGame, name: str, about: Lazy, handler: Handler, *arguments: Argument, **how: bool
) -> None:
    """Offer `/game name`. Its handler is given the game after the tap."""

    async def run(tap: GameTap, **given: object) -> None:
        await handler(tap, game, **given)

    router.command(name, about, run, *arguments, group=(game.name, presenter_for(game).guide.summary), **how)
