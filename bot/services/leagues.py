"""Leagues, which run themselves from the sign-up on."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.limits import Refusal
from bot.services.admission import enrol
from bot.services.scheduler import Scheduler
from bot.services.tables import TableService, Transaction
from bot.store import leagues, servers, standings
from bot.store.database import Session
from bot.store.due_work import Due
from bot.store.members import Member
from bot.tables import play
from bot.tables.leagues import season
from bot.tables.leagues.model import Entrant, League, Listing, Stage
from bot.tables.leagues.standings import Division, Fixture, divisions
from bot.tables.model import Table
from bot.tables.origins import LeagueGame
from bot.tables.periods import season_period
from bot.tables.ratings import Ladder, Standing

_RECENT = 25  # seasons that can be looked up in a server


class Season(NamedTuple):
    """A league with its games."""

    league: League
    fixtures: list[Fixture]

    @property
    def divisions(self) -> list[Division]:
        return divisions(self.league, self.fixtures)

    def open_games(self, user: int | None = None) -> list[int]:
        """Everyone's, or one person's."""
        still_open = (game for game in self.fixtures if game.is_open)
        return [game.id for game in still_open if not user or any(seat.user == user for seat in game.seats)]


class LeagueService:
    def __init__(self, tables: TableService, scheduler: Scheduler) -> None:
        self._tables, self._scheduler, self._session = tables, scheduler, tables.database.session
        scheduler.add(Due.LEAGUE, self._see_to)
        tables.listeners.append(self._table_changed)

    def _table_changed(self, table: Table) -> None:
        if isinstance(table.origin, LeagueGame) and not table.is_open:
            self._scheduler.wake(Due.LEAGUE)

    async def _load(self, session: Session, league_id: int) -> Season:
        if not (league := await leagues.load(session, league_id)):
            raise Refusal("That league no longer exists.")
        return Season(league, await leagues.fixtures(session, league_id))

    async def _save(self, session: Session, league: League) -> League:
        # The workers can't look until this transaction is over.
        self._scheduler.wake(Due.LEAGUE, Due.LEAGUE_POST)
        return await leagues.save(session, season.scheduled(league, self._tables.clock()))

    async def get(self, league_id: int) -> Season:
        async with self._session() as session:
            return await self._load(session, league_id)

    async def open_one(self, guild: int, game: str) -> int | None:
        async with self._session() as session:
            return await leagues.open_one(session, guild, game)

    async def recent(self, guild: int) -> list[Listing]:
        async with self._session() as session:
            return await leagues.recent(session, guild, _RECENT)

    async def change(self, league_id: int, change: Callable[[League], League]) -> League:
        """For a change that touches no game."""
        async with self._session() as session:
            return await self._save(session, change((await self._load(session, league_id)).league))

    async def create(self, league: League) -> League:
        async with self._session() as session:
            if await leagues.open_one(session, league.guild, league.game):
                raise Refusal(
                    f"This server already has a {league.rules.short_title} league. "
                    "`/league table` shows it, and `/league cancel` ends it."
                )
            last = await leagues.last_season(session, league.guild, league.game)
            return await self._save(session, replace(league, season=last + 1))

    async def join(self, league_id: int, user: int, name: str, username: str) -> League:
        async with self._session() as session:
            league = (await self._load(session, league_id)).league
            await enrol(session, league.guild, user, Member(name, username))
            return await self._save(session, season.join(league, Entrant(user, name, username)))

    async def withdraw(self, league_id: int, user: int, stage: Stage) -> None:
        """`stage` is what they were shown, so that a late Leave resigns no games."""
        async with self._tables.transaction() as transaction:
            found = await self._load(transaction.session, league_id)
            if found.league.is_open and found.league.stage is not stage:
                raise Refusal(
                    "The season has started. To resign your games, press **Withdraw** under the standings."
                )
            await self._withdraw(transaction, found, user)

    async def _withdraw(self, transaction: Transaction, found: Season, user: int) -> None:
        await self._save(transaction.session, season.without(found.league, user))
        for game_id in found.open_games(user):
            await self._tables.change_in(transaction, game_id, lambda table, _: play.without(table, user))

    async def take_out(self, transaction: Transaction, user: int, guild: int | None = None) -> None:
        """Withdraw someone from every league, or from one server's."""
        for league_id in await leagues.open_for(transaction.session, user, guild):
            found = await self._load(transaction.session, league_id)
            if season.is_in(found.league, user):
                await self._withdraw(transaction, found, user)

    async def redraw_for(self, session: Session, user: int, guild: int | None = None) -> None:
        """Their name is changing in this transaction."""
        for league_id in await leagues.open_for(session, user, guild):
            await self._save(session, (await self._load(session, league_id)).league.changed())

    async def start_now(self, league_id: int) -> None:
        async with self._tables.transaction() as transaction:
            league = (await self._load(transaction.session, league_id)).league
            season.check_ready(league)
            await self._start(transaction, league)

    async def _start(self, transaction: Transaction, league: League) -> None:
        """All of its games in one transaction, so that each player's alerts are one message."""
        period = season_period(await servers.season(transaction.session, league.guild))
        ladder, users = Ladder(league.guild, league.game, period), [each.user for each in league.entrants]
        rated = await standings.load(transaction.session, [ladder], users)
        ratings = {user: rated.get((ladder, user), Standing()).rating for user in users}
        league = season.started(replace(league, act_at=None), ratings, self._tables.clock())
        await self._save(transaction.session, league)
        if league.stage is Stage.PLAYING:
            for table in season.tables(league):
                await self._tables.create_in(transaction, table)

    async def cancel(self, league_id: int) -> None:
        async with self._tables.transaction() as transaction:
            found = await self._load(transaction.session, league_id)
            await self._save(transaction.session, season.cancelled(found.league))
            for game_id in found.open_games():
                await self._tables.change_in(
                    transaction, game_id, lambda table, _: play.cancel_if_open(table)
                )

    async def _see_to(self, league_id: int) -> None:
        async with self._tables.transaction() as transaction:
            session, now = transaction.session, self._tables.clock()
            found = await self._load(session, league_id)
            league = replace(found.league, act_at=None)
            if league.stage is Stage.SIGN_UP and league.starts_at <= now:
                await self._start(transaction, league)
                return
            is_ending = league.stage is Stage.PLAYING and not found.open_games()
            if is_ending or league.stage is Stage.FINISHED:
                league = season.finished(league, found.divisions)
            await self._save(session, league)
            if is_ending and league.repeats:
                await self._save(session, season.next_season(league, found.divisions, now))
