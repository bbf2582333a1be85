"""Bringing a game's public message up to date."""

from contextlib import AbstractAsyncContextManager
from functools import partial

from bot.alerts.model import GAME
from bot.alerts.sender import Sender, nonce_for
from bot.chat import errors
from bot.chat.parts import Screen
from bot.play.model import posting
from bot.play.model.table import Change, Table
from bot.play.screens.table import signpost, table_screen
from bot.play.service.tables import Tables
from bot.times import Clock
from render.language import tr


class Poster:
    def __init__(self, clock: Clock, sender: Sender, tables: Tables) -> None:
        self._clock, self._sender, self._tables = clock, sender, tables

    def turn(self, game_id: int) -> AbstractAsyncContextManager[None]:
        """Whoever has it may change that game's message."""
        return self._sender.turn((GAME, game_id))

    async def _record(self, table: Table, sent: Change) -> Table:
        return await self._sender.record((GAME, table.id), partial(self._tables.change, table.id, sent))

    async def note_posted(self, told: Table, message: int) -> Table:
        return await self._record(told, lambda latest, now: posting.posted(latest, told, message, now))

    async def catch_up(self, game_id: int) -> None:
        async with self.turn(game_id):
            table = await self._tables.get(game_id)
            if table.times.post_at is None or table.times.post_at > self._clock():
                return
            doing = f"Game {game_id}: could not post"
            async with self._sender.languages.in_server(table.guild):
                fault = await self._sender.attempt((GAME, game_id), doing, self._send(table))
            if fault:
                await self._tables.change(game_id, lambda latest, now: posting.failed(latest, fault, now))

    async def _send(self, table: Table) -> None:
        table = await self._tidy(table)
        if not table.posting.has_table:
            return
        if table.needs_thread and table.posting.message:  # which the thread hangs from
            table = await self._tidy(await self._into_thread(table))
        message, state = table.posting.message, table.posting
        if state.afresh or state.shown < table.version or not message:
            screen = table_screen(table, await self._tables.moment(table))
            if state.parent and not table.is_open and (state.signpost or not state.shows_end):
                with errors.unless_passing(f"Game {table.id}: its result stays in the thread"):
                    result = await self._show(table, screen, state.parent, state.signpost)
                    await self._record(table, lambda latest, _: latest.edit_posting(signpost=result))
            message = await self._show(table, screen, state.channel, state.message, state.afresh)
        await self._tidy(await self.note_posted(table, message))

    async def _show(
        self, table: Table, screen: Screen, channel: int | None, message: int | None, afresh: bool = False
    ) -> int:
        assert channel
        nonce, is_over = nonce_for(table.id, table.version, channel, message), table.posting.shows_end
        to_edit = None if afresh and not is_over else message
        return await self._sender.show(channel, to_edit, screen, nonce, is_over)

    async def _tidy(self, table: Table) -> Table:
        channel, message = table.posting.old_channel, table.posting.old_message
        if not channel or not message:
            return table
        with errors.unless_passing(f"Game {table.id}: an old table stays as it was"):
            if table.posting.channel in (channel, None):
                await self._sender.remove(channel, message)
            else:
                await self._sender.edit(channel, message, signpost(table))
        return await self._tables.change(table.id, lambda latest, _: posting.tidied(latest, message))

    async def _into_thread(self, table: Table) -> Table:
        channel, thread = table.posting.channel, table.posting.message
        if channel and thread:
            thread = await self._sender.start_thread(
                channel, thread, tr("{game}, game {number}", game=table.title, number=table.number)
            )
        if thread:
            # That notifies them, so anyone in their quiet hours is added by their first alert.
            moment = await self._tables.moment(table)
            for user in (each for each in table.people if not moment.settings[each].is_quiet(moment.now)):
                await self._sender.add_to_thread(thread, user)
        return await self._tables.change(table.id, lambda latest, _: posting.threaded(latest, thread))
