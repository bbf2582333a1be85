"""Leagues, which run themselves from the sign-up on."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.alerts import sql as alerts
from bot.features.leagues import season, sql
from bot.features.leagues.model import LEAGUE, Entrant, League, SeasonTopic, Stage
from bot.features.leagues.season import Season
from bot.features.ratings import sql as ratings
from bot.limits import Refusal
from bot.play.model import playing
from bot.play.service.admission import enrol
from bot.play.service.departures import Departures
from bot.play.service.tables import Tables
from bot.play.sql.departures import Departure
from bot.play.sql.members import Member
from bot.runtime.uptime import Uptime
from bot.store.database import Database, Session
from bot.times import Clock
from render.language import tr


class Leagues:
    def __init__(self, database: Database, clock: Clock, uptime: Uptime, tables: Tables) -> None:
        self._database, self._session, self._clock = database, database.session, clock
        self._uptime, self._tables = uptime, tables

    async def _league(self, session: Session, league_id: int) -> League:
        if not (league := await sql.load(session, league_id)):
            raise Refusal(tr("That league no longer exists."))
        return season.after_outage(league, self._uptime.downtime)

    async def stored(self, session: Session, league_id: int) -> Season:
        """For use inside a transaction."""
        league, following = await self._league(session, league_id), None
        if league.repeats and (following := await sql.following(session, league)):
            following = season.after_outage(following, self._uptime.downtime)
        return Season(league, await sql.fixtures(session, league), following)

    async def _save(self, session: Session, league: League) -> League:
        return await sql.save(session, season.scheduled(league, self._clock()))

    async def _alert(self, session: Session, league: League, told: Iterable[Entrant], topic: str) -> None:
        """In place of whatever they were last told of it."""
        users, now = [each.user for each in told if each.user > 0 and not each.is_barred], self._clock()
        await alerts.answer_news(session, LEAGUE, league.id, users, now)
        await alerts.add(session, LEAGUE, league.id, users, topic, now)

    async def get(self, league_id: int) -> Season:
        return await self._database.run(self.stored, league_id)

    async def change(self, league_id: int, change: Callable[[League], League]) -> League:
        """For a change that touches no game."""
        async with self._session() as session:
            return await self._save(session, change(await self._league(session, league_id)))

    async def create(self, league: League) -> League:
        async with self._tables.transaction() as session:
            if await sql.open_one(session, league.guild, league.game):
                raise Refusal(
                    tr(
                        "This server already has a {game} league. `/league table` shows it, and `/league "
                        "cancel` ends it.",
                        game=league.rules.short_title,
                    )
                )
            last = await sql.last_season(session, league.guild, league.game)
            return await self._save(session, replace(league, season=last + 1, downtime=self._uptime.downtime))

    async def join(self, league_id: int, user: int, name: str, username: str) -> League:
        async with self._session() as session:
            league = await self._league(session, league_id)
            await enrol(session, league.guild, user, Member(name, username))
            return await self._save(session, season.join(league, Entrant(user, name, username)))

    async def withdraw(self, league_id: int, user: int, stage: Stage) -> None:
        """`stage` is what they were shown, so that a late Leave resigns no games."""
        async with self._tables.transaction() as session:
            found = await self.stored(session, league_id)
            if found.league.is_open and found.league.stage is not stage:
                raise Refusal(
                    tr(
                        "The season has started. To resign your games, press **Withdraw** under the "
                        "standings."
                    )
                )
            await self._withdraw(session, found, user)

    async def _withdraw(self, session: Session, found: Season, user: int) -> None:
        entrant = found.league.entrant(user)
        if found.league.stage is Stage.PLAYING and entrant and entrant.division in found.undealt:
            await self._deal(session, found.league, entrant.division)
            found = await self.stored(session, found.league.id)
        await self._save(session, season.without(found.league, user))
        await alerts.answer_news(session, LEAGUE, found.league.id, [user], self._clock())
        for game_id in found.open_games(user):
            await self._tables.change_in(session, game_id, lambda table, _: playing.without(table, user))

    async def person_goes(self, departures: Departures, departure: Departure) -> None:
        user, guild, alias = departure
        for league_id in await self._database.run(sql.open_for, user, guild):
            async with self._tables.transaction() as session:
                found = await self.stored(session, league_id)
                if season.is_in(found.league, user):
                    await self._withdraw(session, found, user)
        if not alias:
            return
        for league_id in await self._database.run(sql.entered_by, user):
            async with self._session() as session:
                theirs = await sql.anonymise(session, await self._league(session, league_id), user, alias)
                await departures.anonymise(session, theirs, user, alias)
                await sql.redraw(session, league_id, self._clock())

    async def start_now(self, league_id: int) -> None:
        async with self._session() as session:
            season.check_ready(league := await self._league(session, league_id))
            await self._start(session, league)

    async def _start(self, session: Session, league: League) -> None:
        """It stays due, for its games to be dealt."""
        users = [each.user for each in league.entrants]
        rated = await ratings.current(session, league.guild, league.game, users)
        league = season.started(replace(league, act_at=self._clock()), rated, self._clock())
        await self._save(session, league)
        if league.stage is Stage.TOO_FEW:
            await self._alert(session, league, league.entrants, SeasonTopic.ENDED)

    async def see_to(self, league_id: int) -> None:
        """A step in each transaction, so that taps come between them."""
        while True:
            found = await self.get(league_id)
            if found.league.stage is Stage.CANCELLED:
                unfinished = found.open_games()
                await self._tables.change_each(unfinished, lambda table, _: playing.cancel_if_open(table))
            async with self._tables.transaction() as session:
                if not await self._step(session, await self.stored(session, league_id)):
                    return

    async def _step(self, session: Session, found: Season) -> bool:
        """True if there may be more to do."""
        league = found.league
        if league.stage is Stage.SIGN_UP and league.starts_at <= self._clock():
            await self._start(session, league)
            return True
        if league.stage is Stage.PLAYING and found.undealt:
            await self._deal(session, league, found.undealt[0])
            return True
        if league.stage is Stage.CANCELLED and found.open_games():
            return True
        league = replace(league, act_at=None)
        if league.stage is Stage.FINISHED:
            league = await self._corrected(session, league, found)
        elif league.stage is Stage.PLAYING and not found.open_games():
            league = season.finished(league, found.divisions)
            await self._alert(session, league, league.entrants, SeasonTopic.ENDED)
            if league.repeats:
                await self._save(session, season.next_season(league, found.divisions, self._clock()))
        elif league.stage is Stage.CANCELLED and not league.is_announced:
            league = replace(league, is_announced=True)
            staying = (each for each in league.entrants if not each.has_withdrawn)
            await self._alert(session, league, staying, SeasonTopic.ENDED)
        await self._save(session, league)
        return False

    async def _deal(self, session: Session, league: League, division: int) -> None:
        """All of a division's games at once, so that each player's alerts are one message."""
        for table in season.tables(league, division):
            await self._tables.create_in(session, table)
        await self._save(session, league.changed())
        await self._alert(session, league, league.in_division(division), SeasonTopic.STARTED)

    async def _corrected(self, session: Session, old: League, found: Season) -> League:
        league = season.finished(old, found.divisions)
        await alerts.redraw(session, LEAGUE, [league.id], self._clock())
        await self._alert(session, league, season.affected(old, league), SeasonTopic.CORRECTED)
        if found.following and found.following.stage is Stage.SIGN_UP:
            await self._save(session, season.reseeded(found.following, found.divisions))
        return league
