"""Threads, which may have been archived."""

from collections.abc import Awaitable, Callable

import discord

from bot.chat import errors


def may_be_thread(client: discord.Client, channel: int) -> bool:
    """discord.py knows all of a server's channels, but drops a thread once it is archived."""
    return not isinstance(client.get_channel(channel), discord.abc.GuildChannel)


async def even_if_archived(
    client: discord.Client, channel: int, edit: Callable[[], Awaitable[object]]
) -> None:
    """The thread is opened for the edit, which notifies nobody, and then archived again."""
    try:
        await edit()
        return
    except discord.HTTPException as error:
        if error.code != errors.THREAD_ARCHIVED or not may_be_thread(client, channel):
            raise
    await client.http.edit_channel(channel, archived=False)
    await edit()
    with errors.unless_passing("A thread stays open"):
        await client.http.edit_channel(channel, archived=True)
