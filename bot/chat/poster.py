"""Bringing a game's public message up to date, and pinging those who are awaited."""

import sqlite3
from collections.abc import Collection
from functools import partial

import discord

from bot.chat import errors
from bot.chat.direct import DirectMessages
from bot.chat.payload import nonce_for, payload_for
from bot.screens.table import signpost, table_screen, turn_alert
from bot.services.app import Services
from bot.services.bugs import report_bug
from bot.services.tasks import Locks
from bot.tables import clocks, posting
from bot.tables.model import Change, Moment, Status, Table
from bot.tables.prefs import Notify


class TablePoster:
    def __init__(self, client: discord.Client, services: Services, direct: DirectMessages) -> None:
        self._client, self._tables, self._direct = client, services.tables, direct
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
                if table.posting.wants_thread and table.status is Status.PLAYING:
                    table = await self._tidy(await self._into_thread(table))
                await self._tidy(await self._post(table))
            except sqlite3.Error:
                raise
            except Exception as error:
                is_ours = not isinstance(error, errors.FAILURES)
                report = report_bug if is_ours else errors.report
                report(f"Game {game_id}: could not post", error)
                lasting = is_ours or errors.is_lasting(error)
                await self._tables.change(game_id, lambda latest, now: posting.failed(latest, lasting, now))

    async def _post(self, table: Table) -> Table:
        moment = await self._tables.moment(table)
        due = clocks.alerts(table, moment)
        by_dm = [seat for seat in due if await self._sent_by_dm(table, seat, moment)]
        if by_dm:
            await self._record(table.id, lambda latest, _: posting.alerted(latest, table, by_dm, moment.now))
        mentioned = [seat for seat in due if seat not in by_dm]
        message, state = table.posting.message, table.posting
        if mentioned or state.afresh or state.shown < table.version or not message:
            message = await self._show(table, moment, [table.seats[seat].user or 0 for seat in mentioned])

        def done(latest: Table, now: Moment) -> Table:
            return posting.posted(posting.alerted(latest, table, mentioned, moment.now), table, message, now)

        return await self._record(table.id, done)

    async def _show(self, table: Table, moment: Moment, pings: Collection[int]) -> int:
        payload, state = await self._payload(table_screen(table, moment), pings=pings), table.posting
        # An edit notifies nobody, so a ping takes a new message.
        if state.message and not pings and not state.afresh:
            try:
                await self._message(state.channel, state.message).edit(**payload.to_edit())
                return state.message
            except discord.HTTPException as error:
                if not errors.needs_new_message(error):
                    raise
        assert state.channel
        nonce = nonce_for(table.id, table.version, state.channel, state.message, sorted(pings))
        channel = self._client.get_partial_messageable(state.channel)
        return (await channel.send(nonce=nonce, **payload.to_send())).id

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
            name = f"{table.rules.title}, game {table.id}"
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
        return await self._tables.change(table.id, lambda latest, _: posting.threaded(latest, thread))

    async def _sent_by_dm(self, table: Table, number: int, moment: Moment) -> bool:
        seat = table.seats[number]
        if not seat.user or clocks.told_by(table, moment.prefs(seat)) is not Notify.DM:
            return False
        is_reminder = seat.wait and not seat.wait.ping_at
        nonce = nonce_for(table.id, number, table.position.decisions[number], is_reminder, table.nudged_at)
        return await self._direct.send(seat.user, turn_alert(table), nonce)
