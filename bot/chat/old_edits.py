"""Pacing edits of old messages, which Discord limits for each channel without saying so in its headers."""

from asyncio import sleep
from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import Any

import discord
from cachetools import LRUCache
from discord.http import HTTPClient

from bot.chat import errors
from bot.chat.long_waits import LONGEST_WAIT
from bot.tables.pace import HOUR

_EDITS, _SECONDS = 3, 6


def pace_old_edits(http: HTTPClient, clock: Callable[[], float]) -> None:
    """They wait outside discord.py's bucket, where they would hold up the channel's newer messages."""
    edit = http.edit_message
    latest_turns: LRUCache[int, deque[float]] = LRUCache(10_000)  # by channel

    async def edit_message(channel_id: int | str, message_id: int | str, *, params: Any) -> Any:
        if clock() - discord.utils.snowflake_time(int(message_id)).timestamp() > HOUR:
            turns, now = latest_turns.setdefault(int(channel_id), deque(maxlen=_EDITS)), monotonic()
            wait = max(turns[0] + _SECONDS - now, 0) if len(turns) == _EDITS else 0
            if wait > LONGEST_WAIT:
                raise errors.MustWait(wait)
            turns.append(now + wait)
            await sleep(wait)
        return await edit(channel_id, message_id, params=params)

    http.edit_message = edit_message  # type: ignore[method-assign]
