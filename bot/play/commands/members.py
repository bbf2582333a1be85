"""Who is in a server, and who can see a channel. Without the members intent, Discord must be asked."""

from contextlib import suppress
from typing import Any

import discord

from bot.chat import errors, places
from bot.limits import Refusal
from bot.play.model.table import Invitation, Table
from bot.text import clean_name, escaped

_OUT_OF_SIGHT = discord.Forbidden, discord.NotFound


class Members:
    """For the length of one interaction."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._client: discord.Client = interaction.client
        self._found: dict[tuple[int, int], discord.Member | None] = {}
        self._channels: dict[int | None, object] = {interaction.channel_id: interaction.channel}
        self.know(interaction.user)

    def know(self, person: discord.abc.Snowflake) -> None:
        """Someone who came with the interaction."""
        if isinstance(person, discord.Member):
            self._found[person.guild.id, person.id] = person

    async def find(self, guild_id: int, user: int) -> discord.Member | None:
        if (guild_id, user) not in self._found:
            guild, member = self._client.get_guild(guild_id), None
            with errors.needed_for_tap("Could not look a member up"), suppress(discord.NotFound):
                member = await guild.fetch_member(user) if guild else None
            self._found[guild_id, user] = member
        return self._found[guild_id, user]

    async def _channel(self, channel_id: int | None) -> object:
        """Discord is asked for an archived thread, which discord.py drops from its cache."""
        if channel_id and channel_id not in self._channels:
            channel: object = self._client.get_channel(channel_id)
            with errors.needed_for_tap("Could not look a channel up"), suppress(*_OUT_OF_SIGHT):
                channel = channel or await self._client.fetch_channel(channel_id)
            self._channels[channel_id] = channel
        return self._channels.get(channel_id)

    async def _sees(self, member: discord.Member, channel_id: int | None) -> bool:
        """A thread goes by its parent: a mention lets someone into a private one."""
        channel = await self._channel(channel_id)
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        if not isinstance(channel, discord.abc.GuildChannel):
            return False
        granted = channel.permissions_for(member)
        return granted.view_channel and (granted.connect or not isinstance(channel, places.VOICE))

    async def _is_private_elsewhere(self, channel_id: int | None) -> bool:
        """A private thread's members aren't known."""
        channel = await self._channel(channel_id)
        is_private = isinstance(channel, discord.Thread) and channel.is_private()
        return is_private and channel_id != self._interaction.channel_id

    async def can_see_channel(self, guild_id: int, channel_id: int | None) -> bool:
        """For the person who tapped."""
        if channel_id == self._interaction.channel_id:
            return True
        if await self._is_private_elsewhere(channel_id):
            return False
        member = await self.find(guild_id, self._interaction.user.id)
        return member is not None and await self._sees(member, channel_id)

    async def can_see(self, table: Table) -> bool:
        """Whether the person who tapped can see where a game is played."""
        posting = table.posting
        if posting.channel == self._interaction.channel_id:
            return True
        if await self._is_private_elsewhere(posting.channel):
            return any(seat.user == self._interaction.user.id for seat in table.seats)
        return await self.can_see_channel(table.guild, posting.parent or posting.channel)

    async def check_all_can_follow(self, table: Table) -> None:
        """Before a table is moved to this channel. Someone who has left the server is no obstacle."""
        here = self._interaction.channel_id
        if here == table.posting.channel:
            return
        for user in {*table.people, *table.invited} - {self._interaction.user.id}:
            member = await self.find(table.guild, user)
            if member and not (
                await self._sees(member, here) and await places.is_let_in(self._interaction.channel, user)
            ):
                name = escaped(clean_name(member.display_name))
                raise Refusal(f"{name} can't see this channel. Post the table in one that you all share.")

    async def own_name(self, guild_id: int) -> str:
        """In a direct message, Discord doesn't give their name in the server."""
        member = await self.find(guild_id, self._interaction.user.id)
        return clean_name((member or self._interaction.user).display_name)

    async def guest(self, guild_id: int, channel_id: int | None, user: int, now: float) -> Invitation:
        """Or a Refusal that says why they can't be invited to that channel."""
        if user == self._interaction.user.id:
            raise Refusal("You can't invite yourself. Choose someone else, or play the computer.")
        if not (member := await self.find(guild_id, user)):
            raise Refusal("That person isn't in this server.")
        name = clean_name(member.display_name)
        if member.bot:
            raise Refusal(f"{escaped(name)} is a bot, and bots can't play. A lobby can seat a computer.")
        if not await self._sees(member, channel_id):
            raise Refusal(f"{escaped(name)} can't see this channel. Start the game in one that you share.")
        return Invitation(user, name, now, username=member.name)
