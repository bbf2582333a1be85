"""The daily deal."""

import secrets
from dataclasses import replace
from typing import NamedTuple

from bot.limits import Refusal
from bot.services.moves import searched_move
from bot.services.process_pool import ProcessPool
from bot.services.scheduler import Scheduler
from bot.services.tables import TableService
from bot.store import days, games
from bot.store.due_work import Due
from bot.tables import computers, daily, lobby, starting
from bot.tables.daily import DayScore, MonthScore
from bot.tables.model import Table
from bot.tables.origins import DailyDeal
from rules.computer import Level
from rules.game import AnyGame
from rules.record import Record
from rules.registry import GAMES


class DayScores(NamedTuple):
    """One server's deal, as one of its players sees it."""

    day: str
    par: int | None  # the hard computer's margin, once it has played
    scores: list[DayScore]  # the best first
    streak: int
    yesterday: int | None  # the game in which they finished the day before's


class DailyService:
    def __init__(self, tables: TableService, scheduler: Scheduler, search_pool: ProcessPool) -> None:
        self._tables, self._scheduler, self._search_pool = tables, scheduler, search_pool
        scheduler.add(Due.DAY, self._see_to)

    async def todays_table(self, game: AnyGame, guild: int, user: int, name: str, username: str) -> Table:
        """A person's one attempt, dealt now unless they have begun it, in this server or another.

        An earlier day's that they can still finish here comes first.
        """
        now = self._tables.clock()
        day = daily.day_at(now)
        async with self._tables.database.session() as session:
            unfinished = (await days.still_playing(session, user, game.name, guild)).values()
            begun = next(iter(unfinished), None) or await games.daily_of(session, user, game.name, day)
            # Drawn at random when the day is first asked for, so that no source code can tell them.
            await days.add(session, game.name, day, secrets.token_hex(16), secrets.token_hex(16), now)
            deal = await days.deal_on(session, game.name, day)
            is_spent = await days.is_spent(session, deal, user)
        self._scheduler.wake(Due.DAY)
        if is_spent:
            raise Refusal("You had your one attempt at today's deal before you used `/forget-me`.")
        if begun:
            return await self._tables.get(begun)
        table = lobby.new_table(game, guild=guild, host=user, channel=None, now=now)
        table = replace(
            table, origin=DailyDeal(day, ends_at=daily.closes_at(now)), computer_seed=deal.computer_seed
        )
        return await self._tables.create(starting.deal_daily(table, name, username, deal.seed))

    async def is_playing(self, user: int, game: str, day: str) -> bool:
        async with self._tables.database.session() as session:
            return day in await days.still_playing(session, user, game)

    async def last_closes_at(self, guild: int, before: str) -> float | None:
        """Until then, the scores of the days before this one may change."""
        async with self._tables.database.session() as session:
            return await days.last_closes_at(session, guild, before)

    async def scores(self, table: Table, user: int, day: str) -> DayScores:
        """For the deal of this table, with the streak that it was part of."""
        async with self._tables.database.session() as session:
            deal = await days.deal_on(session, table.game, day)
            scores = await days.scores(session, table.guild, day, table.game)
            before = await days.scores(session, table.guild, daily.day_before(day), table.game)
            played, outages = (
                await days.played_by(session, user, table.created_at),
                await days.outages(session),
            )
        return DayScores(
            day=day,
            par=deal.par,
            scores=scores,
            streak=daily.streak(played, outages, (await self._tables.prefs(user)).zone),
            yesterday=next((each.game_id for each in before if each.user == user), None),
        )

    async def _deals(self, guild: int, first: str, last: str, game: str | None) -> list[list[DayScore]]:
        """Those that anyone here finished. Each is read on its own, so that taps come between them."""
        async with self._tables.database.session() as session:
            dealt = await days.dealt(session, first, last, game)
        found = []
        for day, name in dealt:
            async with self._tables.database.session() as session:
                found.append(await days.scores(session, guild, day, name))
        return [deal for deal in found if deal]

    async def winners(self, guild: int, day: str) -> list[list[DayScore]]:
        return [daily.winners(deal) for deal in await self._deals(guild, day, day, None)]

    async def month_table(self, guild: int, game: str | None, month: str) -> list[MonthScore]:
        return daily.month_table(await self._deals(guild, f"{month}-01", f"{month}-31", game))

    async def _see_to(self, day_id: int) -> None:
        async with self._tables.database.session() as session:
            deal = await days.deal(session, day_id)
        par = await self._play(deal) if deal.par is None else deal.par
        ends = daily.day_ends(deal.day)
        async with self._tables.database.session() as session:
            await days.set_par(session, day_id, par)
            if is_over := ends <= self._tables.clock():
                await days.clear_spent(session, day_id)
            await days.set_due(session, day_id, None if is_over else ends)

    async def _play(self, deal: days.Deal) -> int:
        """The hard computer's margin from the first seat, seeing no more than a person would."""
        game = GAMES[deal.game]
        assert game.daily
        players, options = game.daily
        position = Record(deal.game, players, deal.seed, options=options, revision=game.revision).replay()
        while position.waiting:
            seat = max(position.waiting)  # the computers don't wait for the person
            if seat == 0:
                move = await searched_move(self._search_pool, position, seat, Level.HARD)
            else:
                move = computers.move(position, seat, starting.DAILY_LEVEL, deal.computer_seed)
            position = position.play(seat, move)
        return daily.margin(position.scores)
