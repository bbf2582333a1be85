"""The daily deal."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from bot.services.moves import hard_move
from bot.services.process_pool import ProcessPool
from bot.services.scheduler import Scheduler
from bot.services.tables import TableService
from bot.store import days, games
from bot.store.due_work import Due
from bot.tables import daily, lobby, starting
from bot.tables.model import Table
from rules.game import AnyGame
from rules.record import Record
from rules.registry import GAMES

_TOP = 10


class DayScores(NamedTuple):
    """One server's day, as one of its players sees it."""

    day: str
    par: int | None  # the hard computer's score, once it has played
    top: list[days.DayScore]
    players: int
    own_rank: int | None
    streak: int


class DailyService:
    def __init__(self, tables: TableService, scheduler: Scheduler, search_pool: ProcessPool) -> None:
        self._tables, self._scheduler, self._search_pool = tables, scheduler, search_pool
        scheduler.add(Due.PAR, self._set_par)

    async def todays_table(self, game: AnyGame, guild: int, user: int, name: str) -> Table:
        """A person's one attempt, dealt now unless they have begun it, in this server or another."""
        now = self._tables.clock()
        day = daily.day_at(now)
        async with self._tables.database.session() as session:
            begun = await games.daily_of(session, user, game.name, day)
            # Drawn at random when the day is first asked for, so that no source code can tell it.
            seed = await days.seed_for(session, game.name, day, secrets.token_hex(16), now)
        self._scheduler.wake(Due.PAR)
        if begun:
            return await self._tables.get(begun)
        table = replace(lobby.new_table(game, guild=guild, host=user, channel=None, now=now), day=day)
        return await self._tables.create(starting.deal_alone(table, name, seed))

    async def scores(self, guild: int, user: int, game: str, day: str) -> DayScores:
        async with self._tables.database.session() as session:
            scores = await days.scores(session, guild, game, day)
            return DayScores(
                day=day,
                par=await days.par(session, game, day),
                top=scores[:_TOP],
                players=len(scores),
                own_rank=next((rank for rank, each in enumerate(scores, 1) if each.user == user), None),
                streak=daily.streak(await days.played_by(session, guild, user, game), day),
            )

    async def _set_par(self, day_id: int) -> None:
        """Have the hard computer play a deal, seeing no more than a person would."""
        async with self._tables.database.session() as session:
            game, seed = await days.deal_of(session, day_id)
        position = Record(game, 1, seed, revision=GAMES[game].revision).replay()
        while position.waiting:
            position = position.play(0, await hard_move(self._search_pool, position, 0))
        async with self._tables.database.session() as session:
            await days.set_par(session, day_id, position.scores[0])
