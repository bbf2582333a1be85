"""One use of a command or a control."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat import places
from bot.chat.languages import Languages
from bot.chat.reply import Reply
from bot.limits import Refusal
from bot.text import clean_name
from render.language import tr


@dataclass
class Tap:
    interaction: discord.Interaction
    reply: Reply
    languages: Languages
    game_id: int | None = None  # for the log, once known
    has_moved: bool = False  # the limit is on taps that lead nowhere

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

    @property
    def is_manager(self) -> bool:
        return self.interaction.permissions.manage_guild

    def must_manage(self) -> None:
        if not self.is_manager:
            raise Refusal(tr("That needs the Manage Server permission."))

    async def channel(self) -> int:
        """This channel, once it is known that a table can be posted in it."""
        return await places.check_channel(self.interaction)

    def in_public(self) -> AbstractAsyncContextManager[None]:
        """For making a message that the whole channel sees."""
        guild = self.interaction.guild_id
        return self.languages.in_server(guild) if guild else nullcontext()

    async def before(self) -> None:
        """Run ahead of any handler."""

    async def after(self) -> None:
        """Run once a handler has answered."""

    async def unknown(self, words: Sequence[str]) -> None:
        """The answer to a command or a control that this release doesn't have."""
        raise Refusal(tr("I don't recognise that. `/games` opens your games, and `/help` lists my commands."))


def _typed(component: Any) -> str:
    """The text in a submitted modal's one box, however it is nested."""
    if "value" in component:
        return str(component["value"])
    return _typed(component["component"] if "component" in component else component["components"][0])
