"""Sending alerts, and editing or removing their messages as they are answered."""

import discord
from cachetools import LRUCache

from bot.chat import errors
from bot.chat.direct import send_direct
from bot.chat.payload import Payload
from bot.chat.threads import even_if_archived, may_be_thread
from bot.screens.alerts import alert_screen
from bot.screens.parts import plain
from bot.services.app import Services
from bot.services.outbox import Batch
from bot.services.tasks import Locks
from bot.tables.alerts import Topic
from bot.tables.prefs import Notify


def _payload(batch: Batch) -> Payload:
    if not batch.standing:  # sent again only to learn which message to remove
        return Payload(plain("…"))
    first, mentions = batch.alerts[0], discord.AllowedMentions.none()
    if first.topic is Topic.OPEN_LOBBY:
        mentions.roles = [discord.Object(first.user)]
    elif first.means is Notify.MENTION:
        mentions.users = [discord.Object(first.user)]
    return Payload(alert_screen(batch.standing, batch.seasons), mentions=mentions)


def _subject(batch: Batch) -> str:
    first = batch.alerts[0]
    return f"League {first.league}" if first.league else f"Game {first.game_id}"


class AlertSender:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._outbox, self._accounts = client, services.outbox, services.accounts
        self._locks = Locks()  # by batch
        self._unrecorded: dict[str, tuple[int, int]] = {}  # sent, while the database can't be written
        self._let_in: LRUCache[tuple[int, int], bool] = LRUCache(10_000)  # by thread and user

    def _may_ping_role(self, channel_id: int) -> bool:
        """In a private thread, that would add everyone who has the role. An archived one isn't known."""
        channel = self._client.get_channel(channel_id)
        return not channel.is_private() if isinstance(channel, discord.Thread) else channel is not None

    async def _let_into_threads(self, batch: Batch) -> None:
        """A mention adds its reader to a thread, and a direct message doesn't."""
        for alert, table, _ in batch.standing:
            channel, user = table.posting.channel, alert.user
            is_wanted = table.is_open and (user in table.people or user in table.invited)
            if not channel or not is_wanted or (channel, user) in self._let_in:
                continue
            if may_be_thread(self._client, channel):
                with errors.unless_passing(f"Game {table.id}: a player was not added to its thread"):
                    await self._client.http.add_user_to_thread(channel, user)
                self._let_in[channel, user] = True

    async def deliver(self, alert_id: int) -> None:
        """Work is marked done only once it has been done, so a crash repeats it rather than losing it."""
        if not (name := await self._outbox.batch_of(alert_id, self._may_ping_role)):
            return
        async with self._locks[name]:
            if not (batch := await self._outbox.draw_up(alert_id, name)):
                return
            try:
                await (self._update(batch) if batch.alerts[0].message else self._send(name, batch))
            except errors.FAILURES as error:
                errors.report(f"{_subject(batch)}: could not send or change an alert", error)
                await self._outbox.failed(batch, errors.is_lasting(error), errors.is_blocked(error))

    async def _send(self, name: str, batch: Batch) -> None:
        if name not in self._unrecorded:
            first = batch.alerts[0]
            arguments = {"nonce": name, "silent": not batch.standing, **_payload(batch).to_send()}
            if first.channel:
                message = await self._client.get_partial_messageable(first.channel).send(**arguments)
            else:
                await self._let_into_threads(batch)
                message = await send_direct(self._client, self._accounts, first.user, **arguments)
            self._unrecorded[name] = message.channel.id, message.id
        await self._outbox.sent(batch, *self._unrecorded[name])
        del self._unrecorded[name]

    async def _update(self, batch: Batch) -> None:
        first = batch.alerts[0]
        assert first.channel and first.message
        message = self._client.get_partial_messageable(first.channel).get_partial_message(first.message)

        async def edit() -> None:
            await message.edit(**_payload(batch).to_edit())

        try:
            if not batch.standing:
                await message.delete()
            elif first.means is Notify.MENTION:
                await even_if_archived(self._client, first.channel, edit)
            else:
                await edit()
        except discord.NotFound:
            await self._outbox.gone(batch)
        else:
            await self._outbox.shown(batch)
