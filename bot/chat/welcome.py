"""One message on joining a server."""

import discord

from bot.chat import errors
from bot.chat.payload import Payload, nonce_for
from bot.screens.pages import welcome_screen


async def welcome(guild: discord.Guild) -> None:
    """In the server's channel for notices, or else the first in which both I and everyone may write."""
    open_to_all = [
        each for each in guild.text_channels if each.permissions_for(guild.default_role).send_messages
    ]
    channels = filter(None, [guild.system_channel, *open_to_all])
    if channel := next((each for each in channels if each.permissions_for(guild.me).send_messages), None):
        try:
            await channel.send(nonce=nonce_for("welcome", guild.id), **Payload(welcome_screen()).to_send())
        except errors.FAILURES as error:
            errors.report("Could not say hello to a new server", error)
