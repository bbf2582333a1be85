"""Bringing a league's one message up to date, and announcing its champion."""

from dataclasses import replace

import discord

from bot.chat import errors
from bot.chat.payload import Payload, nonce_for, payload_for
from bot.chat.poster import edit_if_possible, edit_or_post
from bot.screens.league import champion_news, league_screen
from bot.services.app import Services
from bot.tables.leagues import season
from bot.tables.leagues.model import League
from bot.tables.leagues.season import Season


class LeaguePoster:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._services, self._leagues = client, services, services.leagues

    async def catch_up(self, league_id: int) -> None:
        """Work is marked done only once it has been done, so a crash repeats it rather than losing it."""
        found, now = await self._leagues.get(league_id), self._services.tables.clock()
        if found.league.post_at is None or found.league.post_at > now:
            return
        try:
            if found.league.shown < found.league.version:
                await self._post(found)
            if found.league.has_news:
                await self._announce(found.league)
        except errors.FAILURES as error:
            errors.report(f"League {league_id}: could not post", error)
            lasting = errors.is_lasting(error)
            await self._leagues.change(league_id, lambda latest: season.post_failed(latest, lasting, now))

    async def _post(self, found: Season) -> None:
        league = found.league
        payload = await payload_for(league_screen(found), self._services.pictures, urgent=False)
        if league.message and league.is_announced:
            message = await edit_if_possible(self._client, payload, league.channel, league.message)
        else:
            nonce = nonce_for("league", league.id, league.message)
            message = await edit_or_post(self._client, payload, league.channel, league.message, nonce)
        await self._leagues.change(league.id, lambda latest: season.posted(latest, league.version, message))

    async def _announce(self, league: League) -> None:
        """For the channel. Its players have their own alerts."""
        await self._client.get_partial_messageable(league.channel).send(
            nonce=nonce_for("league news", league.id, league.champions, league.correction),
            silent=True,
            **Payload(champion_news(league)).to_send(),
        )
        await self._leagues.change(
            league.id, lambda latest: replace(latest, is_announced=latest.champions == league.champions)
        )
