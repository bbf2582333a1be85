"""Dealing each person their attempt, and having the hard computer play the same cards."""

from typing import NamedTuple

from bot.features.daily import model, sql
from bot.features.daily.model import DayScore
from bot.limits import Refusal
from bot.play.model import attempts, lobby
from bot.play.model.seat import Seat
from bot.play.model.table import Table
from bot.play.screens.standings import Placing
from bot.play.service.moves import par_for
from bot.play.service.tables import Tables
from bot.play.sql import games
from bot.play.sql.departures import Departure
from bot.runtime.process_pool import ProcessPool
from bot.store.database import Database
from bot.text import when
from bot.times import DAY, WEEK, Clock, day_at
from render.language import tr
from rules.game import AnyGame
from rules.registry import GAMES


class DayScores(NamedTuple):
    """One server's deal, as one of its players sees it."""

    guild: int
    day: str
    par: int | None  # the hard computer's margin, once it has played
    scores: list[DayScore]  # the best first
    own: DayScore | None
    streak: int
    yesterday: int | None  # the game in which they finished the day before's
    is_shared: bool


class Deals:
    def __init__(self, database: Database, clock: Clock, tables: Tables, search_pool: ProcessPool) -> None:
        self._database, self._clock, self._tables, self._search_pool = database, clock, tables, search_pool

    async def todays_table(self, game: AnyGame, guild: int, user: int, seat: Seat) -> Table:
        """A person's one attempt, dealt now unless they have begun it, in this server or another.

        An earlier day's that they can still finish here comes first.
        """
        async with self._tables.transaction() as session:
            today = await sql.deal_on(session, game.name, day_at(now := self._clock()), now)
            if await sql.is_spent(session, today, user):
                raise Refusal(tr("You had your one attempt at today's deal before you used `/forget-me`."))
            unfinished = (await sql.still_playing(session, user, game.name, guild or None)).values()
            begun = next(iter(unfinished), None) or await sql.attempt(session, user, game.name, today.day)
            if not begun:
                table = lobby.new_table(game, guild=guild, host=user, channel=None, now=now)
                table = attempts.dealt(table, seat, model.attempt_at(now), today.seed, today.computer_seed)
                return await self._tables.create_in(session, table)
        return await self._tables.get(begun)

    async def check_revealed(self, table: Table, user: int) -> None:
        if not (day := model.day_of(table)):
            return
        if (ends := model.day_ends(day)) > self._clock():
            raise Refusal(tr("A daily deal stays hidden until its day is over, {when}.", when=when(ends)))
        if day in await self._database.run(sql.still_playing, user, table.game):
            raise Refusal(
                tr(
                    "That deal stays hidden from you until you have finished it: `/{command} daily`.",
                    command=table.game,
                )
            )

    async def person_goes(self, departure: Departure) -> None:
        if departure.alias:
            today = day_at(self._clock())
            await self._database.run(sql.note_spent, departure.user, today, model.day_ends(today))

    async def scores(self, table: Table, guild: int, day: str, user: int, zone: str | None) -> DayScores:
        """For the deal of this table, with the streak that it was part of."""
        async with self._database.session() as session:
            before = await sql.scores(session, guild, model.day_before(day), table.game)
            played = await sql.played_by(session, user, table.times.created_at)
            par = (await sql.deal_on(session, table.game, day, self._clock())).par
            return DayScores(
                guild=guild,
                day=day,
                par=par,
                own=model.score_of(table, day, par),
                scores=await sql.scores(session, guild, day, table.game),
                streak=model.streak(played, await sql.outages(session), zone),
                yesterday=next((each.game_id for each in before if each.user == user), None),
                is_shared=await games.is_shared(session, table.id),
            )

    async def between(self, guild: int, first: str, last: str, game: str = "") -> list[list[DayScore]]:
        """The deals that anyone here finished. Each is read on its own, so that taps come between them."""
        dealt = await self._database.run(sql.dealt, first, last, game)
        found = [await self._database.run(sql.scores, guild, *each) for each in dealt]
        return [deal for deal in found if deal]

    async def month_table(self, guild: int, game: str, month: str) -> list[Placing]:
        return model.star_table(await self.between(guild, f"{month}-01", f"{month}-31", game))

    async def in_week(self, guild: int, monday: float) -> list[list[DayScore]]:
        return await self.between(guild, day_at(monday), day_at(monday + WEEK - DAY))

    async def see_to(self, day_id: int) -> None:
        deal = await self._database.run(sql.deal, day_id)
        par, ends = deal.par, model.day_ends(deal.day)
        if par is None:
            revision = GAMES[deal.game].revision
            par = await par_for(self._search_pool, deal.game, revision, deal.seed, deal.computer_seed)
        await self._database.run(sql.set_par, day_id, par, ends if ends > self._clock() else None)
