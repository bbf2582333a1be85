"""Discord withholds the details of a channel that the bot can't see, and discord.py can't do without them."""

from typing import Any

import discord

Data = dict[str, Any]
_REQUIRED = {"name": "", "position": 0, "bitrate": 0, "user_limit": 0}


def _whole(channel: Data) -> Data:
    return _REQUIRED | {key: value for key, value in channel.items() if value is not None}


def _with_whole_channels(guild: Data) -> Data:
    return guild | {"channels": [_whole(channel) for channel in guild.get("channels", ())]}


def accept_hidden_channels(client: discord.Client) -> None:
    parsers = client._connection.parsers  # no public hook runs before an event is parsed
    parse = dict(parsers)
    parsers["GUILD_CREATE"] = lambda guild: parse["GUILD_CREATE"](_with_whole_channels(guild))
    parsers["CHANNEL_CREATE"] = lambda channel: parse["CHANNEL_CREATE"](_whole(channel))
    parsers["CHANNEL_UPDATE"] = lambda channel: parse["CHANNEL_UPDATE"](_whole(channel))
