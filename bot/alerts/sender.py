"""Sending, editing and removing the bot's own messages.

Work is marked done only once it has been done, so a crash repeats it rather than losing it.
"""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from functools import partial
from hashlib import blake2s
from typing import TypeVar

import discord
from discord import Message

from bot.alerts.retry import Fault
from bot.chat import errors
from bot.chat.emojis import Emojis
from bot.chat.languages import Languages
from bot.chat.parts import Screen
from bot.chat.payload import payload_for
from bot.runtime.bugs import report_bug
from bot.runtime.pictures import PictureService
from bot.runtime.tasks import Locks
from bot.store.database import Database, Session

T = TypeVar("T")


def nonce_for(*facts: object) -> str:
    """Makes a post that is repeated after a crash return the first one."""
    return blake2s(repr(facts).encode(), digest_size=12).hexdigest()


class Sender:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        pictures: PictureService,
        emojis: Emojis,
        languages: Languages,
    ) -> None:
        self._client, self._database, self.languages = client, database, languages
        self._payload = partial(payload_for, pictures=pictures, emojis=emojis, urgent=False)
        self._locks = Locks()
        self._unrecorded: dict[Hashable, Callable[[], Awaitable[object]]] = {}

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        """Whoever has a message's turn may change it, and finds all that was sent before on record."""
        async with self._locks[key]:
            if write := self._unrecorded.get(key):
                await self.record(key, write)
            yield

    async def record(self, key: Hashable, write: Callable[[], Awaitable[T]]) -> T:
        """Note what was sent. If the note can't be written, it is tried again rather than the sending."""
        self._unrecorded[key] = write
        written = await write()
        del self._unrecorded[key]
        return written

    async def attempt(self, key: Hashable, doing: str, sending: Awaitable[object]) -> Fault | None:
        """A bug of ours counts as a lasting fault, so that it stops clocks too."""
        try:
            await sending
        except errors.FAILURES as error:
            errors.report(doing, error)
            return Fault(errors.is_lasting(error), errors.code(error) in errors.AUTOMOD)
        except Exception as error:
            if isinstance(error, sqlite3.Error) or key in self._unrecorded:  # it may well have been sent
                raise
            report_bug(doing, error)
            return Fault(is_lasting=True)
        return None

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        # Never from the cache, which forgets archived threads.
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def post(self, channel: int, screen: Screen, nonce: str, silent: bool = True) -> Message:
        """Only an alert is worth a buzz, which in some servers every member would get."""
        send, payload = self._client.get_partial_messageable(channel).send, await self._payload(screen)
        return await payload.deliver(lambda each: send(nonce=nonce, silent=silent, **each.to_send()))

    async def direct(self, user: int, screen: Screen, nonce: str, silent: bool = False) -> Message:
        """Discord limits how often direct channels are opened, so each is opened once."""
        sql = "SELECT channel FROM direct_channels WHERE user = ?"
        if known := await self._database.run(Session.value, sql, user):
            try:
                return await self.post(known, screen, nonce, silent)
            except discord.HTTPException as error:
                if error.code not in errors.NOT_OUR_CHANNEL:  # as when the token is now another bot's
                    raise
        channel = await self._client.create_dm(discord.Object(user))
        sql = "INSERT OR REPLACE INTO direct_channels (user, channel) VALUES (?, ?)"
        await self._database.run(Session.write, sql, user, channel.id)
        return await self.post(channel.id, screen, nonce, silent)

    async def edit(self, channel: int, message: int, screen: Screen, even_if_archived: bool = False) -> None:
        """A thread may be opened for the edit, which notifies nobody, and then archived again."""
        edit, payload = self._message(channel, message).edit, await self._payload(screen)
        try:
            await payload.deliver(lambda each: edit(**each.to_edit()))
        except discord.HTTPException as error:
            is_archived = error.code == errors.THREAD_ARCHIVED and self.may_be_thread(channel)
            if not (is_archived and even_if_archived):
                raise
            await self._client.http.edit_channel(channel, archived=False)
            await self.edit(channel, message, screen)
            with errors.unless_passing("A thread stays open"):
                await self._client.http.edit_channel(channel, archived=True)

    async def show(self, channel: int, message: int | None, screen: Screen, nonce: str, is_over: bool) -> int:
        """Edit a message, or post another if that can't be. Returns the one that shows the screen.

        What `is_over`, and has been shown to be, isn't worth a new message.
        """
        if message and is_over:
            with errors.unless_passing("An old message stays as it was"):
                await self.edit(channel, message, screen, even_if_archived=True)
            return message
        if message:
            try:
                await self.edit(channel, message, screen)
                return message
            except discord.HTTPException as error:
                if not errors.needs_new_message(error):
                    raise
        return (await self.post(channel, screen, nonce)).id

    async def remove(self, channel: int, message: int) -> None:
        await self._message(channel, message).delete()

    def may_be_thread(self, channel: int) -> bool:
        """discord.py knows all of a server's channels, but drops a thread once it is archived."""
        return not isinstance(self._client.get_channel(channel), discord.abc.GuildChannel)

    def may_ping_role(self, channel_id: int) -> bool:
        """In a private thread, that would add everyone who has the role. An archived one isn't known."""
        channel = self._client.get_channel(channel_id)
        return not channel.is_private() if isinstance(channel, discord.Thread) else channel is not None

    async def start_thread(self, channel: int, message: int, name: str) -> int | None:
        """A thread has the id of the message that it hangs from. None if there can't be one."""
        with errors.unless_passing("No thread, so a game stays in its channel"):
            try:
                start = self._client.http.start_thread_with_message
                await start(channel, message, name=name, auto_archive_duration=10080)
            except discord.HTTPException as error:
                if error.code != errors.THREAD_EXISTS:
                    raise
            return message
        return None

    async def add_to_thread(self, thread: int, user: int) -> None:
        with errors.unless_passing("A player was not added to their game's thread"):
            await self._client.http.add_user_to_thread(thread, user)
