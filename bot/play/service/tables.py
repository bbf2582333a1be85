"""The one place where tables are read and changed."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace

from cachetools import LRUCache

from bot.alerts import sql as alerts
from bot.alerts.model import GAME
from bot.chat.people import People
from bot.limits import Refusal
from bot.play.model import calls, clocks, playing, posting, starting
from bot.play.model.pace import Pace
from bot.play.model.results import is_between_people, why_unrated
from bot.play.model.table import Change, Closed, Guests, Moment, Status, Table
from bot.play.service.admission import admit, check_room
from bot.play.sql import games, results, servers
from bot.runtime.uptime import Uptime
from bot.store.database import Database, Session
from bot.times import LONG_OUTAGE, Clock
from render.language import Lazy, tr
from rules import BadRecord

log = logging.getLogger(__name__)
_CACHED = 750  # tables; any other is replayed from its moves in a few milliseconds


class Tables:
    def __init__(self, database: Database, clock: Clock, uptime: Uptime, people: People) -> None:
        self._database, self._clock, self._uptime, self._people = database, clock, uptime, people
        self._tables: LRUCache[int, Table] = LRUCache(_CACHED)
        self._written: dict[int, Table] = {}  # in the transaction that has the lock
        self._seen: LRUCache[int, dict[int, float]] = LRUCache(5_000)  # by game and user
        self._last_alerts: LRUCache[int, calls.LastDue] = LRUCache(5_000)  # to space repeats out
        self.listeners: list[Callable[[Table], None]] = []  # told of each change once it is committed
        # For features, inside the transaction. A game ends with a result or without, and again if voided.
        self.when_ended: list[Callable[[Session, Table, float], Awaitable[Table]]] = []
        self.when_moved: list[Callable[[Session, Table, Table, float], Awaitable[None]]] = []
        self.offers: dict[str, Lazy] = {}  # as in Moment. Each verb is given the game's id.
        # Each may refuse to show a user a finished game's secrets.
        self.before_revealing: list[Callable[[Table, int], Awaitable[None]]] = []

    def saw(self, game_id: int, user: int) -> bool:
        """Returns whether they were at the table already."""
        before = Moment(self._clock(), seen=self._seen.get(game_id, {}))
        self._seen[game_id] = {**before.seen, user: before.now}
        return before.is_present(user)

    def looked_away(self, game_id: int, user: int) -> None:
        self._seen[game_id] = {each: at for each, at in self._seen.get(game_id, {}).items() if each != user}

    def uncache(self, game_ids: Iterable[int]) -> None:
        for game_id in game_ids:
            self._tables.pop(game_id, None)

    async def moment(self, table: Table, session: Session | None = None) -> Moment:
        settings = await self._people.prefs_of(table.people, session)
        return Moment(self._clock(), settings, self._seen.get(table.id, {}), self.offers)

    async def stored(self, session: Session, game_id: int) -> Table:
        """For use inside a transaction."""
        if table := self._tables.get(game_id):
            return table
        if not (table := await games.load(session, game_id)):
            raise Refusal(tr("That game no longer exists."))
        if table.deal.damage:
            log.error("Game %d: its stored %s can't be read", game_id, table.deal.damage)
        elif table.is_dealt:
            try:
                table = table.replayed()
            except BadRecord:  # whose text would name a card
                log.error("Game %d no longer replays; `decktet verify` says why", game_id)
        self._tables[game_id] = table
        return table

    async def get(self, game_id: int) -> Table:
        """A table as last committed."""
        table = self._tables.get(game_id) or await self._database.run(self.stored, game_id)
        # A short outage can wait to be given back until the next change, which any deadline is.
        owed = self._uptime.downtime - table.times.downtime
        if table.is_open and (owed > _noticeable(table) or table.is_broken != table.deal.is_suspended):
            return await self.change(game_id)
        return table

    async def change(self, game_id: int, change: Change = lambda table, _: table) -> Table:
        """Apply a change and all that follows from it, in one transaction. A Refusal changes nothing."""
        async with self.transaction() as session:
            return await self.change_in(session, game_id, change)

    async def change_each(self, game_ids: Iterable[int], change: Change) -> None:
        """A transaction for each, so that taps come between them. Their alerts go out together."""
        try:
            for game_id in game_ids:
                async with self.transaction() as session:
                    await self.change_in(session, game_id, change)
                    session.woken.discard(alerts.ALERTS)
        finally:
            self._database.wake(alerts.ALERTS)

    async def create(self, table: Table) -> Table:
        async with self.transaction() as session:
            return await self.create_in(session, table)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        """For changes that stand or fall together. The cache and the listeners hear only of a commit."""
        try:
            await self._uptime.catch_up()
            async with self._database.session() as session:
                self._written = written = dict[int, Table]()
                yield session
                await self._uptime.note_alive(session)
                self.uncache(written)  # if the commit is cut short, only the database knows their fate
        except sqlite3.OperationalError:  # such as a full disk: nobody can move until it is mended
            self._uptime.stalled(self._clock())
            raise
        for table in written.values():
            self._tables[table.id] = table
            for listener in self.listeners:
                listener(table)

    async def change_in(self, session: Session, game_id: int, change: Change) -> Table:
        """Inside `transaction`."""
        old = self._written.get(game_id) or await self.stored(session, game_id)
        moment = await self.moment(old, session)
        return await self._store(session, old, change(self._caught_up(old, moment), moment), moment)

    async def create_in(self, session: Session, table: Table) -> Table:
        """Inside `transaction`. A new table is stored as a change to an empty, closed lobby."""
        if table.host:
            await check_room(session, table, table.host)
        table = table.edit_times(downtime=self._uptime.downtime)
        empty = replace(table, status=Status.LOBBY, seats=(), guests=Guests(invite_only=True))
        empty = await games.insert(session, empty.edit_deal(log=()))
        self._seen[empty.id] = {table.host: self._clock()} if table.host else {}
        table = replace(table, id=empty.id)
        return await self._store(session, empty, table, await self.moment(table, session))

    async def _store(self, session: Session, old: Table, new: Table, moment: Moment) -> Table:
        """Write a change and all that follows from it."""
        if old.is_lobby:
            if not new.origin.is_arranged:  # its players were admitted when they signed up
                new = await admit(session, self._people, old, new)
            if len(new.seats) > len(old.seats):
                moment = await self.moment(new, session)
                new = starting.started_if_complete(new, moment)
        new, due = calls.take_due_calls(playing.settled(new, moment), old, moment)
        if new.status is not old.status and not new.is_open:
            new = await self._ended(session, new, moment.now)
        for hook in self.when_moved if len(new.log) > len(old.log) else ():
            await hook(session, old, new, moment.now)
        await games.update(session, old, new)
        await self._alert(session, old, new, due, moment)
        self._written[new.id] = new
        return new

    async def _ended(self, session: Session, table: Table, now: float) -> Table:
        if table.status is Status.FINISHED:
            await results.insert(session, table, now)
            stored = await results.of_game(session, table.id)
            table = replace(table, results=stored, unrated=why_unrated(table))
            if is_between_people(table):
                table = posting.for_result(table)
        elif table.closed_for is Closed.VOIDED:
            await results.delete(session, table.id)
        for hook in self.when_ended:
            table = await hook(session, table, now)
        return table

    async def _alert(
        self, session: Session, old: Table, new: Table, due: list[calls.Raised], moment: Moment
    ) -> None:
        """Raise and answer alerts."""
        if new.is_solo:  # nobody is kept waiting
            had_lobby = new.is_alone and new.posting.channel  # whose alerts must go
            if not (had_lobby or old.times.closes_at or new.times.closes_at):
                return
            due = []
        if not (due or calls.concerns_alerts(old, new)):
            return
        is_opened = old.guests.invite_only and not new.guests.invite_only
        role = (await servers.prefs(session, new.guild)).lobby_role if is_opened else None
        wanted, last = [*due, *calls.raised(old, new, moment, role)], self._last_alerts.get(new.id, {})
        stored = await alerts.about(session, GAME, new.id)
        if written := calls.updated(stored, wanted, last, old, new, moment):
            await alerts.save(session, written)
            session.wake(alerts.ALERTS)
        for alert in written:
            if alert.id is None and alert.topic in calls.REPEATABLE:
                self._last_alerts.setdefault(new.id, {})[alert.user, alert.topic] = alert.not_before

    def _caught_up(self, table: Table, moment: Moment) -> Table:
        owed = self._uptime.downtime - table.times.downtime
        if table.is_open and owed > 0:
            table = clocks.after_outage(table, owed, moment).edit_times(downtime=self._uptime.downtime)
            if owed > _noticeable(table):
                table = table.changed()
        return playing.suspended_or_resumed(table, moment.now)


def _noticeable(table: Table) -> float:
    """How far a deadline may move before the table must show the new one."""
    return 5 if table.pace is Pace.LIVE else LONG_OUTAGE
