"""The one place where tables are read and changed."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field, replace

from cachetools import LRUCache

from bot.limits import Refusal
from bot.services.admission import admit, check_room
from bot.services.alerts import AlertService
from bot.services.results import record_result, strike_result
from bot.services.uptime import Uptime
from bot.store import games, invitations, leagues, people
from bot.store.database import Database, Session
from bot.tables import alerts, clocks, play, starting
from bot.tables.model import Change, MadeBy, Moment, Status, Table
from bot.tables.origins import LeagueGame
from bot.tables.pace import LONG_OUTAGE, Pace
from bot.tables.prefs import Prefs
from rules.errors import BadRecord

log = logging.getLogger(__name__)
_CACHED = 750  # tables; any other is replayed from its moves in a few milliseconds


@dataclass
class Transaction:
    session: Session
    written: dict[int, Table] = field(default_factory=dict)  # by id
    wrote_alerts: bool = False


class TableService:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database = database
        self.clock = clock
        self.uptime = Uptime(database, clock)
        self.listeners: list[Callable[[Table], None]] = []  # told of each change once it is committed
        self.alert_listeners: list[Callable[[], None]] = []  # and these, if it wrote any alert
        self._alerts = AlertService()
        self._tables: LRUCache[int, Table] = LRUCache(_CACHED)
        self._prefs: LRUCache[int, Prefs] = LRUCache(10_000)
        self._seen: LRUCache[int, dict[int, float]] = LRUCache(5_000)  # by game and user

    def saw(self, game_id: int, user: int) -> None:
        self._seen[game_id] = self._seen.get(game_id, {}) | {user: self.clock()}

    def looked_away(self, game_id: int, user: int) -> None:
        self._seen[game_id] = {each: at for each, at in self._seen.get(game_id, {}).items() if each != user}

    def uncache_tables(self, game_ids: Iterable[int]) -> None:
        for game_id in game_ids:
            self._tables.pop(game_id, None)

    def uncache_prefs(self, user: int) -> None:
        self._prefs.pop(user, None)

    async def _prefs_of(self, users: Collection[int], session: Session | None) -> dict[int, Prefs]:
        if all(user in self._prefs for user in users):
            return {user: self._prefs[user] for user in users}
        async with nullcontext(session) if session else self.database.session() as own:
            found = await people.prefs(own, users)
            self._prefs.update(found)
        return found

    async def prefs(self, user: int, session: Session | None = None) -> Prefs:
        return (await self._prefs_of([user], session))[user]

    async def moment(self, table: Table, session: Session | None = None) -> Moment:
        settings = await self._prefs_of(table.people, session)
        return Moment(self.clock(), settings, self._seen.get(table.id, {}))

    async def open_for(self, user: int, guild: int | None = None) -> list[games.OpenGame]:
        async with self.database.session() as session:
            return await games.open_for(session, user, guild)

    async def lobbies_for(self, user: int, guild: int | None) -> tuple[list[int], list[int]]:
        """Those that hold a seat for someone, and those that need no invitation."""
        async with self.database.session() as session:
            return await invitations.awaiting(session, user, guild), await games.lobbies(session, user, guild)

    async def stored(self, session: Session, game_id: int) -> Table:
        """For use inside a transaction."""
        if table := self._tables.get(game_id):
            return table
        if not (table := await games.load(session, game_id)):
            raise Refusal("That game no longer exists.")
        if table.damage:
            log.error("Game %d: its stored %s can't be read", game_id, table.damage)
        elif table.seed:
            try:
                table = replace(table, replayed=table.record().replay())
            except BadRecord:
                # The error's text would name a card.
                log.error("Game %d no longer replays; `decktet verify` says why", game_id)
        self._tables[game_id] = table
        return table

    async def load(self, game_ids: Iterable[int]) -> None:
        """Into the cache, one at a time, ahead of a transaction that needs them all."""
        for game_id in game_ids:
            if game_id not in self._tables:
                async with self.database.session() as session:
                    await self.stored(session, game_id)

    async def get(self, game_id: int) -> Table:
        """A table as last committed."""
        if not (table := self._tables.get(game_id)):
            async with self.database.session() as session:
                table = await self.stored(session, game_id)
        # A short outage can wait to be given back until the next change, which any deadline is.
        owed = self.uptime.downtime - table.downtime
        if table.is_open and (owed > _noticeable(table) or table.is_broken != table.is_suspended):
            return await self.change(game_id)
        return table

    async def change(self, game_id: int, change: Change = lambda table, _: table) -> Table:
        """Apply a change and all that follows from it, in one transaction. A Refusal changes nothing."""
        async with self.transaction() as transaction:
            return await self.change_in(transaction, game_id, change)

    async def change_each(self, game_ids: Iterable[int], change: Change) -> None:
        """A transaction for each, so that taps come between them. Their alerts go out together."""
        try:
            for game_id in game_ids:
                async with self.transaction() as transaction:
                    await self.change_in(transaction, game_id, change)
                    transaction.wrote_alerts = False
        finally:
            self._tell_of_alerts()

    def _tell_of_alerts(self) -> None:
        for listener in self.alert_listeners:
            listener()

    async def create(self, table: Table, rematch_of: int | None = None) -> Table:
        """Store a table that a player has opened."""
        async with self.transaction() as transaction:
            await check_room(transaction.session, table)
            table = await self.create_in(transaction, table)
            if rematch_of:
                await self._link_rematch(transaction.session, rematch_of, table)
        return table

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """For changes that stand or fall together. The cache and the listeners hear only of a commit."""
        try:
            await self.uptime.catch_up()
            async with self.database.session() as session:
                yield (transaction := Transaction(session))
                await self.uptime.note_alive(session)
                # If the commit is cut short, only the database knows their fate.
                self.uncache_tables(transaction.written)
        except sqlite3.OperationalError:  # such as a full disk: nobody can move until it is mended
            self.uptime.stalled(self.clock())
            raise
        for table in transaction.written.values():
            self._tables[table.id] = table
            for listener in self.listeners:
                listener(table)
        if transaction.wrote_alerts:
            self._tell_of_alerts()

    async def change_in(self, transaction: Transaction, game_id: int, change: Change) -> Table:
        old = transaction.written.get(game_id) or await self.stored(transaction.session, game_id)
        moment = await self.moment(old, transaction.session)
        return await self._store(transaction, old, change(self._caught_up(old, moment), moment), moment)

    async def create_in(self, transaction: Transaction, table: Table) -> Table:
        """A new table is stored as a change to an empty, closed lobby."""
        table = replace(table, downtime=self.uptime.downtime)
        empty = replace(table, status=Status.LOBBY, seats=(), invitations=(), invite_only=True, log=())
        empty = await games.insert(transaction.session, empty)
        self._seen[empty.id] = {table.host: self.clock()} if table.host else {}
        table = replace(table, id=empty.id)
        return await self._store(transaction, empty, table, await self.moment(table, transaction.session))

    async def _store(self, transaction: Transaction, old: Table, new: Table, moment: Moment) -> Table:
        """Write a change and all that follows from it."""
        session = transaction.session
        if old.status is Status.LOBBY:
            if not new.origin.is_arranged:  # its players were admitted when they signed up
                new = await admit(session, old, new)
            if len(new.seats) > len(old.seats):
                moment = await self.moment(new, session)
                new = starting.started_if_complete(new, moment)
        new, calls = alerts.take_due_calls(play.settled(new, moment), old, moment)
        if old.is_open and new.status is Status.FINISHED:
            new = await record_result(session, new, moment.now)
        elif old.results and not new.results:
            await strike_result(session, new, moment.now)
        if isinstance(new.origin, LeagueGame):
            transaction.wrote_alerts |= await _tell_league(session, new.origin.league, old, new, moment.now)
        await games.update(session, old, new)
        transaction.wrote_alerts |= await self._alerts.update(session, old, new, calls, moment)
        transaction.written[new.id] = new
        return new

    async def _link_rematch(self, session: Session, game_id: int, rematch: Table) -> None:
        old = await self.stored(session, game_id)
        if old.rematch and (await self.stored(session, old.rematch)).is_open:
            raise Refusal("Someone has just asked for a rematch. Press **Rematch** again to join it.")
        await games.update(session, old, replace(old, rematch=rematch.id))
        self.uncache_tables([game_id])

    def _caught_up(self, table: Table, moment: Moment) -> Table:
        owed = self.uptime.downtime - table.downtime
        if table.is_open and owed > 0:
            table = replace(clocks.after_outage(table, owed, moment), downtime=self.uptime.downtime)
            if owed > _noticeable(table):
                table = table.changed()
        return play.suspended_or_resumed(table, moment.now)


async def _tell_league(session: Session, league: int, old: Table, new: Table, now: float) -> bool:
    """True if that answered an alert: whoever moves knows that the season has started."""
    if not new.is_open and new.status is not old.status:
        await leagues.note_game_ended(session, league, now)
    moved = {entry.seat for entry in new.log[len(old.log) :] if entry.by is MadeBy.PLAYER}
    moved -= {entry.seat for entry in old.log if entry.by is MadeBy.PLAYER}
    await leagues.answer_alerts(session, league, [new.seats[seat].user or 0 for seat in moved], now)
    return bool(moved)


def _noticeable(table: Table) -> float:
    """How far a deadline may move before the table must show the new one."""
    return 5 if table.pace is Pace.LIVE else LONG_OUTAGE
