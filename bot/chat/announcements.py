"""A server's regular posts: each day's deals, and each month's champions."""

import discord

from bot.chat import errors
from bot.chat.payload import Payload, nonce_for
from bot.chat.roll_call import RollCall
from bot.screens.champions import champions_post
from bot.screens.daily import daily_post
from bot.screens.parts import Screen
from bot.services.app import Services
from bot.tables import daily, periods
from bot.tables.pace import MINUTE
from bot.tables.prefs import Post
from bot.tables.ratings import Ladder
from rules.registry import GAMES

_RETRY = 2 * MINUTE


class Announcer:
    def __init__(self, client: discord.Client, services: Services, roll_call: RollCall) -> None:
        self._client, self._services, self._roll_call = client, services, roll_call

    async def announce(self, post: Post, guild: int) -> None:
        """A channel that refuses it gets the next one."""
        now, channel = (
            self._services.tables.clock(),
            (await self._services.servers.prefs(guild)).channel_for(post),
        )
        today, month = daily.day_at(now), periods.month_of(now)
        if post is Post.DAILY:
            next_at, shown = daily.day_ends(today), await self._deals(guild, today)
        elif closes_at := await self._services.daily.last_closes_at(guild, f"{month}-01"):
            next_at, shown = max(closes_at, now) + MINUTE, None  # last month's stars aren't all won yet
        else:
            next_at, shown = (
                periods.month_ends(month),
                await self._champions(guild, periods.month_before(month)),
            )
        if channel and shown:
            try:
                await self._client.get_partial_messageable(channel).send(
                    nonce=nonce_for(post.value, channel, next_at), **Payload(shown).to_send()
                )
            except errors.FAILURES as error:
                errors.report(f"Server {guild}: could not send the {post} post", error)
                if not errors.is_lasting(error):
                    next_at = now + _RETRY
        await self._services.servers.post_again_at(guild, post, channel, next_at)

    async def _deals(self, guild: int, today: str) -> Screen | None:
        winners = await self._services.daily.winners(guild, daily.day_before(today))
        return daily_post(
            today, winners, is_final=not await self._services.daily.last_closes_at(guild, today)
        )

    async def _champions(self, guild: int, month: str) -> Screen | None:
        while True:  # until all of them are known to be still here
            rated = {}
            for game in (periods.ALL, *GAMES):
                board = await self._services.stats.leaderboard(Ladder(guild, game, month), 0, asker=0)
                rated[game] = [row for row in board.rows if row.rank == 1 and board.has_honours(row)]
            stars = await self._services.daily.month_table(guild, None, month)
            starred = [each for each in stars if each.rank == 1]
            users = {row.user for first in rated.values() for row in first} | {each.user for each in starred}
            if not await self._roll_call.check(guild, users):
                return champions_post(month, rated, starred)
