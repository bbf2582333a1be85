"""A server's one post a day about the daily deals."""

import discord

from bot.chat import errors
from bot.chat.payload import Payload, nonce_for
from bot.screens.daily import daily_post
from bot.services.app import Services
from bot.tables import daily
from bot.tables.pace import MINUTE

_RETRY = 2 * MINUTE


async def post_daily(client: discord.Client, services: Services, guild: int) -> None:
    """A channel that refuses it is tried again the next day."""
    now, channel = services.tables.clock(), (await services.servers.prefs(guild)).daily_channel
    today = daily.day_at(now)
    next_at = daily.day_ends(today)
    if channel:
        shown = daily_post(today, await services.daily.winners(guild, daily.day_before(today)))
        try:
            await client.get_partial_messageable(channel).send(
                nonce=nonce_for("daily", channel, today), **Payload(shown).to_send()
            )
        except errors.FAILURES as error:
            errors.report(f"Server {guild}: could not post the daily deals", error)
            if not errors.is_lasting(error):
                next_at = now + _RETRY
    await services.servers.post_daily_at(guild, channel, next_at)
