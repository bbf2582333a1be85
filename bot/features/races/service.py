"""Opening, joining and ending races."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.alerts import sql as alerts
from bot.alerts.model import Topic
from bot.chat.people import People
from bot.features.races import model, sql
from bot.features.races.model import RACE, RACES_PER_SERVER, Race
from bot.limits import Refusal
from bot.play.model.pestering import Unaccepted
from bot.play.model.seat import Answer, Invitation, Seat
from bot.play.model.table import Closed, Table
from bot.play.service.admission import why_not_invited
from bot.play.service.moves import par_for
from bot.play.service.tables import Tables
from bot.play.sql.departures import Departure
from bot.runtime.process_pool import JobFailed, ProcessPool
from bot.runtime.uptime import Uptime
from bot.store.database import Database, Session
from bot.text import when
from bot.times import MINUTE, Clock
from render.language import tr

log = logging.getLogger(__name__)


class Races:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        uptime: Uptime,
        people: People,
        tables: Tables,
        search_pool: ProcessPool,
    ) -> None:
        self._database, self._clock, self._uptime = database, clock, uptime
        self._people, self._tables, self._search_pool = people, tables, search_pool

    async def stored(self, session: Session, race_id: int) -> Race:
        """For use inside a transaction."""
        if not (race := await sql.load(session, race_id)):
            raise Refusal(tr("That race no longer exists."))
        return model.after_outage(race, self._uptime.downtime)

    async def get(self, race_id: int) -> Race:
        return await self._database.run(self.stored, race_id)

    async def leaders(self, race: Race) -> list[Table]:
        """The best two games, which stay secret until the race is over."""
        return [await self._tables.get(each.game_id) for each in race.ranking[:2] if race.is_over]

    async def change(self, race_id: int, change: Callable[[Race], Race]) -> None:
        """For a change that touches no game."""
        async with self._database.session() as session:
            await sql.save(session, change(await self.stored(session, race_id)))

    async def open(
        self, race: Race, host: Seat, guests: Sequence[Invitation], after: int | None = None
    ) -> Race:
        """`after` is the race of which it is the rematch."""
        async with self._tables.transaction() as session:
            if len(await sql.open_in(session, race.guild)) >= RACES_PER_SERVER:
                raise Refusal(
                    tr("This server has {most} open races, which is the limit.", most=RACES_PER_SERVER)
                )
            if after and await self.open_rematch(session, after):
                raise Refusal(tr("Someone has just asked for a rematch. Press **Rematch** again to join it."))
            race = await sql.save(
                session, replace(race, downtime=self._uptime.downtime, act_at=self._clock())
            )
            await self._invite(session, race, await self._deal(session, race, host), guests)
            if after:
                await sql.save(session, replace(await self.stored(session, after), rematch=race.id))
            return await self.stored(session, race.id)

    async def open_rematch(self, session: Session, race_id: int) -> int | None:
        rematch = (await self.stored(session, race_id)).rematch
        return rematch if rematch and not (await self.stored(session, rematch)).is_over else None

    async def _deal(self, session: Session, race: Race, player: Seat) -> Table:
        assert player.user
        table = await self._tables.create_in(session, model.attempt(race, player, self._clock()))
        await sql.add_racer(session, race, player.user, table.id)
        if at := model.reminder_at(race, await self._people.prefs(player.user, session), self._clock()):
            await alerts.add(session, RACE, race.id, [player.user], Topic.REMINDER, at)
        return table

    async def _invite(self, session: Session, race: Race, first: Table, guests: Sequence[Invitation]) -> None:
        """Those who can be. Kept with a game, they count towards the same limits as a lobby's."""
        sent, reasons = list[Invitation](), []
        for guest in guests:
            so_far = [Unaccepted(first.host, each.user, each.answer) for each in sent]
            if reason := await why_not_invited(session, self._people, first, guest, so_far):
                reasons.append(reason)
            else:
                sent.append(guest)
        if race.invite_only and not sent:
            raise Refusal(" ".join(dict.fromkeys(reasons)) or tr("Nobody else from that race is still here."))
        await self._tables.change_in(
            session, first.id, lambda table, _: table.edit_guests(invitations=tuple(sent))
        )
        await alerts.add(session, RACE, race.id, [each.user for each in sent], Topic.INVITED, self._clock())

    async def _answer(self, session: Session, race: Race, user: int, answer: Answer) -> None:
        """Their invitation, if they have one."""
        answered = tuple(
            each._replace(answer=answer) if each.user == user else each for each in race.invitations
        )
        first = race.racers[0].game_id
        await self._tables.change_in(session, first, lambda table, _: table.edit_guests(invitations=answered))
        await alerts.answer(session, RACE, race.id, lambda each: each.user == user, self._clock())
        await sql.save(session, race.changed(self._clock()))

    async def join(self, race_id: int, player: Seat) -> int:
        """Returns their attempt, which is dealt now unless they have it."""
        assert player.user
        async with self._tables.transaction() as session:
            race = await self.stored(session, race_id)
            if own := race.racer(player.user):
                return own.game_id
            model.check_may_join(race, player.user, self._clock())
            await self._answer(session, race, player.user, Answer.JOINED)
            await alerts.answer_news(session, RACE, race.id, [race.racers[0].user], self._clock())
            return (await self._deal(session, race, player)).id

    async def decline(self, race_id: int, user: int) -> bool:
        """False if they had no invitation waiting. Whoever is left to race alone is told."""
        async with self._tables.transaction() as session:
            if user not in (race := await self.stored(session, race_id)).invited:
                return False
            await self._answer(session, race, user, Answer.DECLINED)
            if race.invite_only and len(race.racers) == len(race.invited) == 1 and race.racers[0].is_playing:
                await alerts.add(session, RACE, race.id, [race.racers[0].user], Topic.DECLINED, self._clock())
            return True

    async def person_goes(self, departure: Departure) -> None:
        """Their attempts go with their other games."""
        for race_id in await self._database.run(sql.inviting, departure.user, departure.guild):
            await self.decline(race_id, departure.user)

    async def blocked(self, user: int, host: int) -> None:
        for race_id in await self._database.run(sql.inviting, user, None):
            if (await self.get(race_id)).racers[0].user == host:
                await self.decline(race_id, user)

    async def check_revealed(self, table: Table, _user: int) -> None:
        if (race_id := model.race_of(table)) and not (race := await self.get(race_id)).is_over:
            raise Refusal(
                tr("A race stays hidden until it is over, {when} at the latest.", when=when(race.ends_at))
            )

    async def see_to(self, race_id: int) -> None:
        par = await self._par(await self.get(race_id))
        async with self._tables.transaction() as session:
            race, now = await self.stored(session, race_id), self._clock()
            if not race.is_over and model.is_done(race, now):
                race = await self._end(session, race)
            post_at = race.post_at or (now if race.shown < race.version else None)
            await sql.save(
                session,
                replace(race, par=par, act_at=None if race.is_over else race.ends_at, post_at=post_at),
            )

    async def _par(self, race: Race) -> int | None:
        """A race goes on without it, and it is tried again at the next change."""
        if race.par is not None:
            return race.par
        try:
            return await par_for(self._search_pool, race.game, race.revision, race.seed, race.computer_seed)
        except JobFailed as error:
            log.warning("Race %d: the hard computer could not play it (%s)", race.id, error)
            return None

    async def _end(self, session: Session, race: Race) -> Race:
        now = self._clock()
        for racer in (each for each in race.racers if each.is_playing):
            await self._tables.change_in(
                session, racer.game_id, lambda table, _: table.closed(Closed.RAN_OUT)
            )
        race = replace(await self.stored(session, race.id), is_over=True, ends_at=now).changed(now)
        await sql.set_places(session, race)
        await alerts.answer(session, RACE, race.id, lambda _: True, now)
        # Whoever has just finished is looking at it.
        told = [
            each.user for each in race.ranking if each.user > 0 and (each.finished_at or 0) < now - MINUTE
        ]
        await alerts.add(session, RACE, race.id, told, Topic.ENDED, now)
        return race
