"""Who is in a server, who has left it, and who can see a channel.

Discord tells only bots with a privileged intent, so we must ask.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import discord
from cachetools import LRUCache

from bot.chat import errors, places
from bot.limits import Refusal
from bot.play.model.seat import Invitation
from bot.play.model.table import Table
from bot.play.service.roster import Roster
from bot.play.sql.members import Member
from bot.text import clean_name, escaped
from bot.times import MINUTE, Clock
from render.language import tr

_OUT_OF_SIGHT = discord.Forbidden, discord.NotFound
_FOR_PLAYING, _FOR_BOARDS = MINUTE, 10 * MINUTE  # how long an answer is trusted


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
        return isinstance(channel, discord.abc.GuildChannel) and places.sees(member, channel)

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
                raise Refusal(
                    tr("{name} can't see this channel. Post the table in one that you all share.", name=name)
                )

    async def own_name(self, guild_id: int) -> str:
        """In a direct message, Discord doesn't give their name in the server."""
        member = await self.find(guild_id, self._interaction.user.id)
        return clean_name((member or self._interaction.user).display_name)

    async def guest(self, guild_id: int, channel_id: int | None, user: int, now: float) -> Invitation:
        """Or a Refusal that says why they can't be invited to that channel."""
        if user == self._interaction.user.id:
            raise Refusal(tr("You can't invite yourself. Choose someone else, or play the computer."))
        if not (member := await self.find(guild_id, user)):
            raise Refusal(tr("That person isn't in this server."))
        name = clean_name(member.display_name)
        if member.bot:
            raise Refusal(
                tr("{name} is a bot, and bots can't play. A lobby can seat a computer.", name=escaped(name))
            )
        if not await self._sees(member, channel_id):
            raise Refusal(
                tr("{name} can't see this channel. Start the game in one that you share.", name=escaped(name))
            )
        return Invitation(user, name, now, username=member.name)


class RollCall:
    def __init__(self, client: discord.Client, clock: Clock, roster: Roster) -> None:
        self._client, self._clock, self._roster = client, clock, roster
        self._asked_at: LRUCache[tuple[int, int], float] = LRUCache(10_000)  # by server and user

    async def note_present(self, member: discord.Member) -> bool:
        """True if that is news."""
        name = clean_name(member.display_name)
        return await self._roster.note_present(member.guild.id, member.id, Member(name, member.name))

    async def _fetch(self, guild: discord.Guild, user: int) -> tuple[discord.Member | None, bool]:
        """And whether they have left. With neither, Discord didn't say."""
        try:
            return await guild.fetch_member(user), False
        except errors.FAILURES as error:
            if errors.code(error) not in errors.PERSON_GONE:
                errors.report(f"Server {guild.id}: could not look a member up", error)
                return None, False
        self._asked_at.pop((guild.id, user), None)
        await self._roster.note_left(guild.id, user)
        return None, True

    async def member(self, guild_id: int, user: int) -> discord.Member | None:
        """Only if Discord says so now."""
        guild = self._client.get_guild(guild_id)
        member, _ = await self._fetch(guild, user) if guild and not guild.unavailable else (None, False)
        return member

    async def _ask(self, guild_id: int, user: int, trusted_for: float) -> tuple[bool, bool]:
        """Whether they are still there, and whether anything was learnt. In doubt, they are."""
        guild, now = self._client.get_guild(guild_id), self._clock()
        if not guild or now - self._asked_at.get((guild_id, user), 0) < trusted_for:
            return True, False
        member, has_left = await self._fetch(guild, user)
        if not member:
            return not has_left, has_left
        self._asked_at[guild_id, user] = now
        return True, await self.note_present(member)

    async def is_member(self, guild_id: int, user: int) -> bool:
        is_there, _ = await self._ask(guild_id, user, _FOR_PLAYING)
        return is_there

    async def check(self, guild_id: int, users: Iterable[int]) -> bool:
        """True if any of them has left, or has a new name."""
        answers = [await self._ask(guild_id, user, _FOR_BOARDS) for user in users]
        return any(is_news for _, is_news in answers)
