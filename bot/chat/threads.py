"""Changing a message that may be in an archived thread."""

from collections.abc import Awaitable, Callable

import discord

from bot.chat import errors


async def even_if_archived(
    client: discord.Client, channel: int, edit: Callable[[], Awaitable[object]]
) -> None:
    """The thread is opened for the edit, which notifies nobody, and then archived again."""
    try:
        await edit()
        return
    except discord.HTTPException as error:
        if error.code != errors.THREAD_ARCHIVED:
            raise
    await client.http.edit_channel(channel, archived=False)
    await edit()
    with errors.unless_passing("A thread stays open"):
        await client.http.edit_channel(channel, archived=True)
