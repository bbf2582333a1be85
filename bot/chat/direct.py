"""Direct messages, and the daily digest that goes by them."""

import discord

from bot.chat import errors
from bot.chat.payload import nonce_for, payload_for
from bot.screens.games import GAMES_PAGE, digest_screen
from bot.screens.parts import Screen
from bot.services.app import Services
from bot.tables import play
from bot.tables.model import Moment, Table


class DirectMessages:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._services = client, services

    async def send(self, user: int, screen: Screen, nonce: str) -> bool:
        """False if it could not be delivered."""
        payload = await payload_for(screen, self._services.pictures, urgent=False)
        try:
            channel = await self._client.create_dm(discord.Object(user))
            await channel.send(nonce=nonce, **payload.to_send())
        except errors.FAILURES as error:
            errors.report("Could not send a direct message, so a mention is used", error)
            return False
        return True

    async def digest(self, user: int) -> None:
        prefs, now = await self._services.tables.prefs(user), self._services.tables.clock()
        next_at: float | None = prefs.after(now)  # later than now only if it has slipped into quiet hours
        if next_at == now:
            next_at = prefs.next_digest(now)
            if next_at and not prefs.is_away(now):
                await self._send_digest(user, nonce_for(user, next_at))
        await self._services.accounts.set_next_digest(user, next_at)

    async def _send_digest(self, user: int, nonce: str) -> None:
        tables = self._services.tables
        waiting = [await tables.get(game.id) for game in await tables.open_for(user) if game.waits_on_them]
        waiting = [table for table in waiting if user in table.people]
        shown = [(table, await tables.moment(table)) for table in waiting[:GAMES_PAGE]]
        if not waiting or await self.send(user, digest_screen(shown, user, len(waiting)), nonce):
            return

        def mention_instead(table: Table, moment: Moment) -> Table:
            return play.pinged_again(table, table.people[user], moment) if user in table.people else table

        for table in waiting:
            await tables.change(table.id, mention_instead)
