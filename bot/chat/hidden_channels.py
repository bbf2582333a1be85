"""Discord withholds the details of a channel that the bot can't see, and discord.py can't do without them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord

Data = dict[str, Any]
_REQUIRED = {"name": "", "position": 0, "bitrate": 0, "user_limit": 0}


def _whole(channel: Data) -> Data:
    return _REQUIRED | {key: value for key, value in channel.items() if value is not None}


def _with_whole_channels(guild: Data) -> Data:
    return guild | {"channels": [_whole(channel) for channel in guild.get("channels", ())]}


def _parse_mended(parse: Callable[[Data], None], mend: Callable[[Data], Data], data: Data) -> None:
    parse(mend(data))


def accept_hidden_channels(client: discord.Client) -> None:
    parsers = client._connection.parsers  # no public hook runs before an event is parsed
    menders = {"GUILD_CREATE": _with_whole_channels, "CHANNEL_CREATE": _whole, "CHANNEL_UPDATE": _whole}
    for event, mend in menders.items():
        parsers[event] = partial(_parse_mended, parsers[event], mend)
