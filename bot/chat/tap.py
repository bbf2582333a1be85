"""One use of a command or a control, and what its handler has to work with."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import discord

from bot.chat.reply import Reply
from bot.limits import Refusal
from bot.screens.parts import Screen
from bot.tables.keeper import Keeper
from bot.tables.model import Table
from bot.wording.words import clean_name, listed

if TYPE_CHECKING:
    from bot.chat.client import DecktetBot

_NEEDED = {"view_channel": "View Channel", "send_messages": "Send Messages", "attach_files": "Attach Files"}
PERMISSIONS = discord.Permissions(
    **dict.fromkeys(_NEEDED, True), send_messages_in_threads=True, create_public_threads=True
)


@dataclass
class Tap:
    bot: "DecktetBot"
    interaction: discord.Interaction[Any]
    reply: Reply
    game_id: int | None = None  # for the log, once known

    @property
    def keeper(self) -> Keeper:
        return self.bot.keeper

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def name(self) -> str:
        return clean_name(self.interaction.user.display_name)

    @property
    def guild(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal("That works only in a server.")
        return self.interaction.guild_id

    @property
    def is_manager(self) -> bool:
        return self.interaction.permissions.manage_guild

    def must_manage(self) -> None:
        if not self.is_manager:
            raise Refusal("That needs the Manage Server permission.")

    async def table(self, game_id: int) -> Table:
        """A game that may be shown here: in its own server, or in a direct message to one of its players."""
        self.game_id = game_id
        table = await self.keeper.get(game_id)
        here = self.interaction.guild_id
        if here != table.guild and (here is not None or all(seat.user != self.user for seat in table.seats)):
            raise Refusal("That game no longer exists.")
        return table

    async def show(self, screen: Screen) -> None:
        """Anything but a panel, in place of the tapped private message or as a new one."""
        await self.bot.panels.release(self)
        await self.reply.show(screen)

    def channel(self) -> int:
        """This channel, once it is known that a table can be posted in it."""
        needed = dict(_NEEDED)
        if isinstance(self.interaction.channel, discord.Thread):
            del needed["send_messages"]
            needed["send_messages_in_threads"] = "Send Messages in Threads"
        granted = self.interaction.app_permissions
        missing = [f"**{name}**" for flag, name in needed.items() if not getattr(granted, flag)]
        if self.guild and missing:
            raise Refusal(
                f"I can't run a game in this channel without {listed(missing)}. "
                "Ask a moderator to allow that for me here, or use another channel."
            )
        assert self.interaction.channel_id is not None
        return self.interaction.channel_id
