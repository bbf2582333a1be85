"""Bringing a game's public message up to date."""

import sqlite3
from functools import partial

import discord

from bot.chat import errors
from bot.chat.payload import Payload, nonce_for, payload_for
from bot.chat.threads import even_if_archived
from bot.screens.table import signpost, table_screen
from bot.services.app import Services
from bot.services.bugs import report_bug
from bot.services.tasks import Locks
from bot.tables import posting
from bot.tables.model import Change, Table


async def edit_if_possible(client: discord.Client, payload: Payload, channel_id: int, message: int) -> int:
    """For something that is over, and not worth a new message."""
    posted = client.get_partial_messageable(channel_id).get_partial_message(message)
    with errors.unless_passing("An old message stays as it was"):
        await payload.deliver(
            lambda each: even_if_archived(client, channel_id, lambda: posted.edit(**each.to_edit()))
        )
    return message


async def edit_or_post(
    client: discord.Client, payload: Payload, channel_id: int, message: int | None, nonce: str
) -> int:
    """Edit a message where it stands, or post another if that can't be. Returns the one that shows it."""
    channel = client.get_partial_messageable(channel_id)
    if message:
        try:
            await payload.deliver(lambda each: channel.get_partial_message(message).edit(**each.to_edit()))
            return message
        except discord.HTTPException as error:
            if not errors.needs_new_message(error):
                raise
    return (await payload.deliver(lambda each: channel.send(nonce=nonce, **each.to_send()))).id


class TablePoster:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._tables = client, services.tables
        self._payload = partial(payload_for, pictures=services.pictures, urgent=False)
        self.locks = Locks()  # by game: whoever holds one may change that game's message
        self._unrecorded: dict[int, Change] = {}

    def _message(self, channel: int | None, message: int | None) -> discord.PartialMessage:
        assert channel and message
        # Never from the cache, which forgets archived threads.
        return self._client.get_partial_messageable(channel).get_partial_message(message)

    async def _record(self, game_id: int, sent: Change) -> Table:
        """Note what was sent. If the note can't be written, it is tried again rather than the sending."""
        self._unrecorded[game_id] = sent
        table = await self._tables.change(game_id, sent)
        del self._unrecorded[game_id]
        return table

    async def catch_up(self, game_id: int) -> None:
        """Work is marked done only once it has been done, so a crash repeats it rather than losing it."""
        async with self.locks[game_id]:
            if sent := self._unrecorded.get(game_id):
                await self._record(game_id, sent)
            table = await self._tables.get(game_id)
            if table.post_at is None or table.post_at > self._tables.clock():
                return
            try:
                table = await self._tidy(table)
                if table.needs_thread:
                    table = await self._tidy(await self._into_thread(table))
                await self._tidy(await self._post(table))
            except sqlite3.Error:
                raise
            except Exception as error:
                is_ours = not isinstance(error, errors.FAILURES)
                report = report_bug if is_ours else errors.report
                report(f"Game {game_id}: could not post", error)
                lasting, blocked = is_ours or errors.is_lasting(error), errors.is_blocked(error)
                await self._tables.change(
                    game_id, lambda latest, now: posting.failed(latest, lasting, now, blocked)
                )

    async def _post(self, table: Table) -> Table:
        message, state = table.posting.message, table.posting
        if state.afresh or state.shown < table.version or not message:
            payload = await self._payload(table_screen(table, await self._tables.moment(table)))
            if state.signpost and not table.is_open:
                await self._announce(table, payload)
            message = await self._show(table, payload, state.channel, state.message, state.afresh)
        return await self._record(table.id, lambda latest, now: posting.posted(latest, table, message, now))

    async def _show(
        self, table: Table, payload: Payload, channel: int | None, message: int | None, afresh: bool = False
    ) -> int:
        assert channel
        if table.posting.shows_end and message:
            return await edit_if_possible(self._client, payload, channel, message)
        nonce = nonce_for(table.id, table.version, channel, message)
        return await edit_or_post(self._client, payload, channel, None if afresh else message, nonce)

    async def _announce(self, table: Table, payload: Payload) -> None:
        """Put the end of a thread game in place of its signpost."""
        with errors.unless_passing(f"Game {table.id}: its result stays in the thread"):
            message = await self._show(table, payload, table.posting.parent, table.posting.signpost)
            await self._record(table.id, lambda latest, _: posting.announced(latest, message))

    async def _tidy(self, table: Table) -> Table:
        if not (message := table.posting.old_message):
            return table
        try:
            old = self._message(table.posting.old_channel, message)
            if table.posting.old_channel == table.posting.channel or not table.posting.channel:
                await old.delete()
            else:
                await old.edit(**(await self._payload(signpost(table))).to_edit())
        except discord.HTTPException as error:
            if not errors.is_lasting(error):
                raise
        return await self._tables.change(table.id, lambda latest, _: posting.tidied(latest, message))

    async def _into_thread(self, table: Table) -> Table:
        state = table.posting
        thread = state.message  # a thread has the id of the message that it hangs from
        if state.channel and thread:
            name = f"{table.title}, game {table.number}"
            try:
                await self._client.http.start_thread_with_message(
                    state.channel, thread, name=name, auto_archive_duration=10080
                )
            except discord.HTTPException as error:
                if not errors.is_lasting(error):
                    raise
                if error.code != errors.THREAD_EXISTS:
                    errors.report(f"Game {table.id}: no thread, so it stays in the channel", error)
                    thread = None
        if thread:
            # That notifies them, so anyone in their quiet hours is added by their first alert.
            moment = await self._tables.moment(table)
            for user in (each for each in table.people if not moment.settings[each].is_quiet(moment.now)):
                with errors.unless_passing(f"Game {table.id}: a player was not added to the thread"):
                    await self._client.http.add_user_to_thread(thread, user)
        return await self._tables.change(table.id, lambda latest, _: posting.threaded(latest, thread))
