"""Sending alerts, and editing or removing their messages as they are answered."""

from contextlib import suppress

import discord

from bot.chat import errors
from bot.chat.direct import send_direct
from bot.chat.payload import Payload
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
    return Payload(alert_screen(batch.standing), mentions=mentions)


class AlertSender:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._outbox, self._accounts = client, services.outbox, services.accounts
        self._locks = Locks()  # by batch
        self._unrecorded: dict[str, tuple[int, int]] = {}  # sent, while the database can't be written

    async def deliver(self, alert_id: int) -> None:
        """Work is marked done only once it has been done, so a crash repeats it rather than losing it."""
        if not (name := await self._outbox.batch_of(alert_id)):
            return
        async with self._locks[name]:
            if not (batch := await self._outbox.draw_up(alert_id)):
                return
            try:
                await (self._update(batch) if batch.alerts[0].message else self._send(name, batch))
            except errors.FAILURES as error:
                errors.report(f"Game {batch.alerts[0].game_id}: could not send or change an alert", error)
                await self._outbox.failed(batch, errors.is_lasting(error), errors.is_blocked(error))

    async def _send(self, name: str, batch: Batch) -> None:
        if name not in self._unrecorded:
            first = batch.alerts[0]
            arguments = {"nonce": name, "silent": not batch.standing, **_payload(batch).to_send()}
            if first.channel:
                message = await self._client.get_partial_messageable(first.channel).send(**arguments)
            else:
                message = await send_direct(self._client, self._accounts, first.user, **arguments)
            self._unrecorded[name] = message.channel.id, message.id
        await self._outbox.sent(batch, *self._unrecorded[name])
        del self._unrecorded[name]

    async def _update(self, batch: Batch) -> None:
        first = batch.alerts[0]
        assert first.channel and first.message
        message = self._client.get_partial_messageable(first.channel).get_partial_message(first.message)
        with suppress(discord.NotFound):  # someone has removed it, or its channel
            await (message.edit(**_payload(batch).to_edit()) if batch.standing else message.delete())
        await self._outbox.shown(batch)
