"""Which language each person and each server is spoken to in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from cachetools import LRUCache

from bot.chat.people import People
from bot.store.database import Database, Session
from render.language import ENGLISH, language_for, speaking


class Languages:
    def __init__(self, client: discord.Client, database: Database, people: People) -> None:
        self._client, self._database, self._people = client, database, people
        self._chosen: LRUCache[int, str | None] = LRUCache(10_000)  # by server

    async def chosen_by(self, guild: int) -> str | None:
        if guild not in self._chosen:
            async with self._database.session() as session:
                self._chosen[guild] = await session.value("SELECT language FROM guilds WHERE id = ?", guild)
        return self._chosen[guild]

    async def choose(self, session: Session, guild: int, language: str | None) -> None:
        await session.write("UPDATE guilds SET language = ? WHERE id = ?", language, guild)
        self._chosen.pop(guild, None)

    async def purge(self, _: Session, guild: int) -> None:
        self._chosen.pop(guild, None)

    async def of_server(self, guild: int | None) -> str:
        """Only a Community server has told Discord its language."""
        if guild and (chosen := await self.chosen_by(guild)):
            return language_for(chosen)
        found = self._client.get_guild(guild or 0)
        return (
            language_for(str(found.preferred_locale)) if found and "COMMUNITY" in found.features else ENGLISH
        )

    @asynccontextmanager
    async def in_server(self, guild: int) -> AsyncIterator[None]:
        """For making a public message."""
        with speaking(await self.of_server(guild)):
            yield

    async def of_person(self, user: int, guild: int | None) -> str:
        """For a newcomer whose app is unknown, their server's."""
        prefs = await self._people.prefs(user)
        if known := prefs.language or prefs.app_language:
            return language_for(known)
        if (language := await self.of_server(guild)) == ENGLISH:
            return language
        has_played = await self._database.run(
            Session.value, "SELECT 1 FROM seats WHERE user = ? LIMIT 1", user
        )
        return ENGLISH if has_played else language

    async def of_tap(self, interaction: discord.Interaction) -> str:
        prefs = await self._people.prefs(interaction.user.id)
        return language_for(prefs.language or str(interaction.locale))

    async def note_tap(self, interaction: discord.Interaction) -> None:
        """For their alerts. Nothing is stored while both they and their server speak English."""
        user, own = interaction.user.id, language_for(str(interaction.locale))
        known = (await self._people.prefs(user)).app_language
        if known != own and (known or {own, await self.of_server(interaction.guild_id)} != {ENGLISH}):
            await self._people.change(user, lambda prefs: prefs._replace(app_language=own))
