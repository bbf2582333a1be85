"""Starting a server's next game, once Discord says that both players are there and can see its channel."""

from contextlib import suppress

import discord

from bot.chat import places
from bot.features.autojoin.model import Autojoin
from bot.features.autojoin.service import Autojoins, Pair
from bot.limits import Refusal
from bot.play.commands.members import RollCall
from bot.play.model.seat import Seat
from bot.text import clean_name

Found = dict[int | None, discord.Member | None]  # by standing challenge


class Matchmaker:
    def __init__(self, autojoins: Autojoins, roll_call: RollCall) -> None:
        self._autojoins, self._roll_call = autojoins, roll_call

    async def see_to(self, guild: int) -> None:
        """One game at most each time."""
        await self._autojoins.pause_the_absent(guild)
        found: Found = {}
        async for pair in self._autojoins.pairs(guild):
            with suppress(Refusal):  # as when one of them has just been barred
                if await self._try(pair, found):
                    return
        await self._autojoins.rest(guild)

    async def _member(self, each: Autojoin) -> discord.Member | None:
        """None if they can't play where they asked, or Discord doesn't say."""
        member = await self._roll_call.member(each.guild, each.user)
        if member and not places.is_open_to(member.guild.get_channel(each.channel), [member]):
            await self._autojoins.lose_channel(each)
            return None
        return member

    async def _try(self, pair: Pair, found: Found) -> bool:
        members = []
        for each in pair:
            if each.id not in found:
                found[each.id] = await self._member(each)
            if not (member := found[each.id]):
                return False
            members.append(member)
        guild = members[0].guild
        for channel in (guild.get_channel(each.channel) for each in pair):
            if channel and places.is_open_to(channel, members):
                players = [Seat(clean_name(each.display_name), each.id, each.name) for each in members]
                may_thread = places.may_thread(channel.permissions_for(guild.me))
                return await self._autojoins.seat(pair, players, channel.id, may_thread)
        return False
