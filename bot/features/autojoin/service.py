"""Keeping standing challenges, choosing pairs from them and seating those."""

from collections import defaultdict
from collections.abc import AsyncIterator, Sequence

from cachetools import LRUCache

from bot.chat.people import People
from bot.features.autojoin import model, sql
from bot.features.autojoin.model import Autojoin, Pause
from bot.features.ratings import sql as ratings
from bot.features.ratings.model import START
from bot.limits import GAMES_PER_PERSON, GAMES_PER_SERVER
from bot.play.model import lobby
from bot.play.model.seat import Seat
from bot.play.model.table import Moment
from bot.play.service.admission import enrol
from bot.play.service.tables import Tables
from bot.play.sql import finding, members, servers
from bot.play.sql.departures import Departure
from bot.store.database import Database, Session
from bot.times import HOUR, Clock
from rules.registry import GAMES

Pair = tuple[Autojoin, Autojoin]


class Autojoins:
    def __init__(self, database: Database, clock: Clock, people: People, tables: Tables) -> None:
        self._database, self._clock, self._people, self._tables = database, clock, people, tables
        self._noted: LRUCache[int, float] = LRUCache(10_000)  # when each person's tap was last written

    async def note_tap(self, user: int) -> None:
        if (now := self._clock()) - self._noted.get(user, 0) > HOUR:
            await self._database.run(sql.note_tap, user, now)
            self._noted[user] = now

    async def ask(self, guild: int, player: Seat, game: str, channel: int, games: int) -> Autojoin:
        """In place of whatever they had for that game."""
        assert player.user
        async with self._database.session() as session:
            await enrol(session, guild, player.user, members.Member(player.name, player.username))
            await servers.add(session, guild)
            await sql.delete_game(session, guild, player.user, game, now := self._clock())
            is_away = (await self._people.prefs(player.user, session)).is_away(now)
            new = Autojoin(player.user, guild, game, channel, games, now, now)
            await sql.save(session, [new := new._replace(paused_for=Pause.HOLIDAY if is_away else None)])
            await sql.look_by(session, guild, now + model.GAP)
            return new

    async def stop(self, guild: int, user: int, game: str) -> None:
        await self._database.run(sql.delete_game, guild, user, game, self._clock())

    async def resume(self, guild: int, user: int) -> list[Autojoin]:
        """All of theirs in a server, unless they are on holiday. Returns them."""
        async with self._database.session() as session:
            await sql.answer_alerts(
                session, own := await sql.of_person(session, user, guild), now := self._clock()
            )
            pause = Pause.HOLIDAY if (await self._people.prefs(user, session)).is_away(now) else None
            own = [each._replace(paused_for=pause, tapped_at=now, unanswered=0) for each in own]
            await sql.save(session, own)
            await sql.look_by(session, guild, now + model.GAP)
            return own

    async def person_goes(self, departure: Departure) -> None:
        """Someone who is barred is told of that, and someone who is forgotten of nothing."""
        user, guild, alias = departure
        async with self._database.session() as session:
            own = await sql.of_person(session, user, guild)
            if alias or await members.is_barred(session, user, guild):
                await sql.delete(session, own, self._clock())
            else:
                await sql.pause(session, own, Pause.LEFT, self._clock())

    async def lose_channel(self, lost: Autojoin) -> None:
        async with self._database.session() as session:
            own = await sql.of_person(session, lost.user, lost.guild)
            there = [each for each in own if each.channel == lost.channel]
            await sql.pause(session, there, Pause.NO_CHANNEL, self._clock())

    async def pause_the_absent(self, guild: int) -> None:
        async with self._database.session() as session:
            watched, now = await sql.watched_in(session, guild), self._clock()
            prefs = await self._people.prefs_of({each.user for each in watched}, session)
            pausing = defaultdict(list)
            for each in watched:
                if why := model.pause_due(each, prefs[each.user], now):
                    pausing[each.user, why].append(each)
                elif each.paused_for:
                    await sql.answer_alerts(session, [each], now)
                    await sql.save(session, [model.back_from_holiday(each, now)])
                    self._noted.pop(each.user, None)
            for (_, why), rows in pausing.items():
                await sql.pause(session, rows, why, now)

    async def _with_room(self, session: Session, guild: int) -> list[Autojoin]:
        if await finding.count_public(session, guild) >= GAMES_PER_SERVER:
            return []
        watched, playing = await sql.watched_in(session, guild), await sql.playing(session, guild)
        prefs, now = await self._people.prefs_of({each.user for each in watched}, session), self._clock()
        return [
            each
            for each in watched
            if model.has_room(each, playing[each.user, each.game], prefs[each.user], now)
            and each.game in GAMES
            and len(await finding.held_by(session, each.user)) < GAMES_PER_PERSON
        ]

    async def pairs(self, guild: int) -> AsyncIterator[Pair]:
        """Whoever has waited longest with their best opponent, and then each next best."""
        waiting = await self._database.run(self._with_room, guild)
        while waiting:
            own = waiting.pop(0)
            if others := [each for each in waiting if each.game == own.game]:
                for other in await self._database.run(self._best_first, own, others):
                    yield own, other

    async def _best_first(
        self, session: Session, own: Autojoin, others: Sequence[Autojoin]
    ) -> list[Autojoin]:
        users, blocks = [each.user for each in (own, *others)], await sql.blocks(session, own.user)
        rated = dict.fromkeys(users, START) | await ratings.current(session, own.guild, own.game, users)
        met = await sql.opponents(session, own.guild, own.user, self._clock() - model.LATELY)
        return model.best_first(own, (each for each in others if each.user not in blocks), met, rated)

    async def seat(self, pair: Pair, players: Sequence[Seat], channel: int, may_thread: bool) -> bool:
        """False if either has changed their mind, or been seated elsewhere, since they were chosen."""
        guild, game, now = pair[0].guild, GAMES[pair[0].game], self._clock()
        async with self._tables.transaction() as session:
            ids = [each.id for each in pair]
            latest = [each for each in await self._with_room(session, guild) if each.id in ids]
            if len(latest) < len(pair):
                return False
            server = await servers.prefs(session, guild)
            pace = model.pace_in(server.pace)
            table = lobby.new_table(game, guild=guild, host=None, channel=channel, now=now, pace=pace)
            table = table.edit_posting(wants_thread=server.threads and may_thread)
            table = lobby.at_once_by_default(table) if server.at_once else table
            moment = Moment(now, await self._people.prefs_of([each.user for each in pair], session))
            await self._tables.create_in(session, model.started(table, players, moment))
            await sql.save(
                session, (each._replace(seated_at=now, unanswered=each.unanswered + 1) for each in latest)
            )
            await sql.look_next(session, guild, now + model.GAP)
            for each in pair:
                self._noted.pop(each.user, None)
        return True

    async def rest(self, guild: int) -> None:
        await self._database.run(sql.look_next, guild, self._clock() + model.LOOK_EVERY)
