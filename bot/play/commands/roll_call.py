"""Finding out who has left a server. Discord tells only bots with a privileged intent, so we must ask."""

from collections.abc import Iterable

import discord
from cachetools import LRUCache

from bot.chat import errors
from bot.play.service.members import Roster
from bot.play.sql.members import Member
from bot.text import clean_name
from bot.times import MINUTE, Clock

_FOR_PLAYING, _FOR_BOARDS = MINUTE, 10 * MINUTE  # how long an answer is trusted


class RollCall:
    def __init__(self, client: discord.Client, clock: Clock, roster: Roster) -> None:
        self._client, self._clock, self._roster = client, clock, roster
        self._asked_at: LRUCache[tuple[int, int], float] = LRUCache(10_000)  # by server and user

    async def note_present(self, member: discord.Member) -> bool:
        """True if that is news."""
        name = clean_name(member.display_name)
        return await self._roster.note_present(member.guild.id, member.id, Member(name, member.name))

    async def _ask(self, guild_id: int, user: int, trusted_for: float) -> tuple[bool, bool]:
        """Whether they are still there, and whether anything was learnt. In doubt, they are."""
        guild, now = self._client.get_guild(guild_id), self._clock()
        if not guild or now - self._asked_at.get((guild_id, user), 0) < trusted_for:
            return True, False
        try:
            member = await guild.fetch_member(user)
        except errors.FAILURES as error:
            if errors.code(error) not in errors.PERSON_GONE:
                errors.report(f"Server {guild_id}: could not look a member up", error)
                return True, False
            self._asked_at.pop((guild_id, user), None)
            await self._roster.note_left(guild_id, user)
            return False, True
        self._asked_at[guild_id, user] = now
        return True, await self.note_present(member)

    async def is_member(self, guild_id: int, user: int) -> bool:
        is_there, _ = await self._ask(guild_id, user, _FOR_PLAYING)
        return is_there

    async def check(self, guild_id: int, users: Iterable[int]) -> bool:
        """True if any of them has left, or has a new name."""
        answers = [await self._ask(guild_id, user, _FOR_BOARDS) for user in users]
        return any(is_news for _, is_news in answers)
