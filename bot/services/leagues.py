"""Leagues, which run themselves from the sign-up on."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.limits import Refusal
from bot.services.admission import enrol
from bot.services.scheduler import Scheduler
from bot.services.tables import TableService, Transaction
from bot.store import alerts, leagues, servers, standings
from bot.store.database import Session
from bot.store.due_work import Due
from bot.store.members import Member
from bot.tables import play
from bot.tables.alerts import Alert, Topic
from bot.tables.leagues import season
from bot.tables.leagues.model import SIGN_UP, Entrant, League, Listing, Stage
from bot.tables.leagues.season import Season
from bot.tables.model import Table
from bot.tables.origins import LeagueGame
from bot.tables.periods import season_period
from bot.tables.ratings import Ladder, Standing


class LeagueService:
    def __init__(self, tables: TableService, scheduler: Scheduler) -> None:
        self._tables, self._scheduler, self._session = tables, scheduler, tables.database.session
        self._clock = tables.clock
        scheduler.add(Due.LEAGUE, self._see_to)
        tables.listeners.append(self._table_changed)

    def _table_changed(self, table: Table) -> None:
        if isinstance(table.origin, LeagueGame) and not table.is_open:
            self._scheduler.wake(Due.LEAGUE)

    async def _league(self, session: Session, league_id: int) -> League:
        if not (league := await leagues.load(session, league_id)):
            raise Refusal("That league no longer exists.")
        return season.after_outage(league, self._tables.uptime.downtime)

    async def stored(self, session: Session, league_id: int) -> Season:
        """For use inside a transaction."""
        league, following = await self._league(session, league_id), None
        if league.repeats and (following := await leagues.following(session, league)):
            following = season.after_outage(following, self._tables.uptime.downtime)
        return Season(league, await leagues.fixtures(session, league_id), following)

    async def _save(self, session: Session, league: League) -> League:
        # The workers can't look until this transaction is over.
        self._scheduler.wake(Due.LEAGUE, Due.LEAGUE_POST)
        return await leagues.save(session, season.scheduled(league, self._clock()))

    async def _alert(self, session: Session, league: League, told: Iterable[Entrant], topic: Topic) -> None:
        """In place of whatever they were last told of it."""
        users, now = [each.user for each in told if each.user > 0 and not each.is_barred], self._clock()
        await leagues.answer_alerts(session, league.id, users, now)
        await alerts.save(
            session, (Alert(None, user, topic, now, due_at=now, league=league.id) for user in users)
        )
        self._scheduler.wake(Due.ALERT)

    async def looked(self, league_id: int, user: int) -> None:
        async with self._session() as session:
            await leagues.answer_alerts(session, league_id, [user], self._clock())
        self._scheduler.wake(Due.ALERT)

    async def get(self, league_id: int) -> Season:
        async with self._session() as session:
            return await self.stored(session, league_id)

    async def open_one(self, guild: int, game: str) -> int | None:
        async with self._session() as session:
            return await leagues.open_one(session, guild, game)

    async def most_wanted(self, guild: int, game: str | None) -> int | None:
        """Until the next season is near, the last one's standings are what people want."""
        async with self._session() as session:
            return await leagues.most_wanted(session, guild, game, near=self._clock() + SIGN_UP)

    async def every(self, guild: int) -> list[Listing]:
        async with self._session() as session:
            return await leagues.every(session, guild)

    async def change(self, league_id: int, change: Callable[[League], League]) -> League:
        """For a change that touches no game."""
        async with self._session() as session:
            return await self._save(session, change(await self._league(session, league_id)))

    async def create(self, league: League) -> League:
        async with self._tables.transaction() as transaction:
            session = transaction.session
            if await leagues.open_one(session, league.guild, league.game):
                raise Refusal(
                    f"This server already has a {league.rules.short_title} league. "
                    "`/league table` shows it, and `/league cancel` ends it."
                )
            last = await leagues.last_season(session, league.guild, league.game)
            return await self._save(
                session, replace(league, season=last + 1, downtime=self._tables.uptime.downtime)
            )

    async def join(self, league_id: int, user: int, name: str, username: str) -> League:
        async with self._session() as session:
            league = await self._league(session, league_id)
            await enrol(session, league.guild, user, Member(name, username))
            return await self._save(session, season.join(league, Entrant(user, name, username)))

    async def withdraw(self, league_id: int, user: int, stage: Stage) -> None:
        """`stage` is what they were shown, so that a late Leave resigns no games."""
        async with self._tables.transaction() as transaction:
            found = await self.stored(transaction.session, league_id)
            if found.league.is_open and found.league.stage is not stage:
                raise Refusal(
                    "The season has started. To resign your games, press **Withdraw** under the standings."
                )
            await self._withdraw(transaction, found, user)

    async def _withdraw(self, transaction: Transaction, found: Season, user: int) -> None:
        entrant = found.league.entrant(user)
        if found.league.stage is Stage.PLAYING and entrant and entrant.division in found.undealt:
            await self._deal(transaction, found.league, entrant.division)
            found = await self.stored(transaction.session, found.league.id)
        await self._save(transaction.session, season.without(found.league, user))
        await leagues.answer_alerts(transaction.session, found.league.id, [user], self._clock())
        transaction.wrote_alerts = True
        for game_id in found.open_games(user):
            await self._tables.change_in(transaction, game_id, lambda table, _: play.without(table, user))

    async def take_out(self, user: int, guild: int | None) -> None:
        """Withdraw someone from one server's leagues, or with None from every league."""
        async with self._session() as session:
            theirs = await leagues.open_for(session, user, guild)
        for league_id in theirs:
            async with self._tables.transaction() as transaction:
                found = await self.stored(transaction.session, league_id)
                if season.is_in(found.league, user):
                    await self._withdraw(transaction, found, user)

    async def note_bar(self, session: Session, user: int, guild: int, is_barred: bool) -> None:
        await leagues.note_bar(session, user, guild, is_barred, self._clock())
        self._scheduler.wake(Due.LEAGUE)

    async def redraw(self, session: Session, league_id: int) -> None:
        """A player's name is changing in this transaction."""
        await leagues.redraw(session, league_id, self._clock())
        await alerts.redraw_league(session, league_id, self._clock())
        self._scheduler.wake(Due.LEAGUE_POST, Due.ALERT)

    async def start_now(self, league_id: int) -> None:
        async with self._session() as session:
            season.check_ready(league := await self._league(session, league_id))
            await self._start(session, league)

    async def _start(self, session: Session, league: League) -> None:
        """It stays due, for its games to be dealt."""
        period = season_period(await servers.season(session, league.guild))
        ladder, users = Ladder(league.guild, league.game, period), [each.user for each in league.entrants]
        rated = await standings.load(session, [ladder], users)
        ratings = {user: rated.get((ladder, user), Standing()).rating for user in users}
        league = season.started(replace(league, act_at=self._clock()), ratings, self._clock())
        await self._save(session, league)
        if league.stage is Stage.TOO_FEW:
            await self._alert(session, league, league.entrants, Topic.SEASON_ENDED)

    async def cancel(self, league_id: int) -> None:
        """It stays due, for its games to be cancelled."""
        async with self._session() as session:
            league = season.cancelled(await self._league(session, league_id))
            await self._save(session, replace(league, act_at=self._clock()))

    async def _see_to(self, league_id: int) -> None:
        """A step in each transaction, so that taps come between them."""
        while True:
            found = await self.get(league_id)
            if found.league.stage is Stage.CANCELLED:
                await self._tables.change_each(
                    found.open_games(), lambda table, _: play.cancel_if_open(table)
                )
            async with self._tables.transaction() as transaction:
                if not await self._step(transaction, await self.stored(transaction.session, league_id)):
                    return

    async def _step(self, transaction: Transaction, found: Season) -> bool:
        """True if there may be more to do."""
        session, league = transaction.session, found.league
        if league.stage is Stage.SIGN_UP and league.starts_at <= self._clock():
            await self._start(session, league)
            return True
        if league.stage is Stage.PLAYING and found.undealt:
            await self._deal(transaction, league, found.undealt[0])
            return True
        if league.stage is Stage.CANCELLED and found.open_games():
            return True
        league = replace(league, act_at=None)
        if league.stage is Stage.FINISHED:
            league = await self._corrected(session, league, found)
        elif league.stage is Stage.PLAYING and not found.open_games():
            league = await self._ended(session, league, found)
        elif league.stage is Stage.CANCELLED and not league.is_announced:
            league = replace(league, is_announced=True)
            staying = (each for each in league.entrants if not each.has_withdrawn)
            await self._alert(session, league, staying, Topic.SEASON_ENDED)
        await self._save(session, league)
        return False

    async def _deal(self, transaction: Transaction, league: League, division: int) -> None:
        """All of a division's games at once, so that each player's alerts are one message."""
        for table in season.tables(league, division):
            await self._tables.create_in(transaction, table)
        await self._save(transaction.session, league.changed())
        players = (each for each in league.entrants if each.division == division)
        await self._alert(transaction.session, league, players, Topic.SEASON_STARTED)

    async def _ended(self, session: Session, league: League, found: Season) -> League:
        league = season.finished(league, found.divisions)
        await self._alert(session, league, league.entrants, Topic.SEASON_ENDED)
        if league.repeats:
            await self._save(session, season.next_season(league, found.divisions, self._clock()))
        return league

    async def _corrected(self, session: Session, old: League, found: Season) -> League:
        league = season.finished(old, found.divisions)
        await alerts.redraw_league(session, league.id, self._clock())
        await self._alert(session, league, season.affected(old, league), Topic.SEASON_CORRECTED)
        if found.following and found.following.stage is Stage.SIGN_UP:
            await self._save(session, season.reseeded(found.following, found.divisions))
        return league
