"""Direct messages. Discord limits how often their channels are opened, so each is opened once."""

from typing import Any

import discord

from bot.chat import errors
from bot.services.accounts import AccountService


async def send_direct(
    client: discord.Client, accounts: AccountService, user: int, **message: Any
) -> discord.Message:
    if known := await accounts.direct_channel(user):
        try:
            return await client.get_partial_messageable(known).send(**message)
        except discord.HTTPException as error:
            if error.code not in errors.NOT_OUR_CHANNEL:  # as when the token is now another bot's
                raise
    channel = await client.create_dm(discord.Object(user))
    await accounts.note_direct_channel(user, channel.id)
    return await channel.send(**message)
