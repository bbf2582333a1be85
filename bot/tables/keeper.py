"""The one place where tables are read and changed."""

import logging
import sqlite3
from collections.abc import Callable
from dataclasses import replace

from bot.limits import GAMES_PER_PERSON, GAMES_PER_SERVER, Recent, Refusal
from bot.store import games, people, standings
from bot.store.database import Database, Session
from bot.tables import clocks, play
from bot.tables.model import FINISHED, LIVE, Change, Moment, Table
from bot.tables.prefs import MINUTE, Prefs
from bot.tables.uptime import Uptime
from rules.errors import BadRecord

log = logging.getLogger(__name__)
_CACHED = 750  # tables; any other is replayed from its moves in a few milliseconds
_PRESENT = 3 * MINUTE  # after a tap, a player still counts as being at the table


class Keeper:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database = database
        self.clock = clock
        self.uptime = Uptime(database, clock)
        self.listeners: list[Callable[[Table], None]] = []  # told of each change once it is committed
        self._tables: Recent[int, Table] = Recent(_CACHED)
        self._prefs: Recent[int, Prefs] = Recent(10_000)
        self._seen: Recent[tuple[int, int], float] = Recent(10_000)

    def saw(self, game_id: int, user: int) -> None:
        self._seen.put((game_id, user), self.clock())

    def drop(self, game_id: int) -> None:
        self._tables.drop(game_id)

    def drop_all(self) -> None:
        """After rows were changed behind the caches' backs."""
        self._tables.clear()
        self._prefs.clear()

    async def prefs(self, user: int, session: Session | None = None) -> Prefs:
        if prefs := self._prefs.get(user):
            return prefs
        if session is None:
            async with self.database.session() as own:
                return await self.prefs(user, own)
        self._prefs.put(user, prefs := await people.prefs(session, user))
        return prefs

    async def set_prefs(self, user: int, prefs: Prefs) -> None:
        async with self.database.session() as session:
            people.set_prefs(session, user, prefs, self.clock())
            self._prefs.drop(user)

    async def moment(self, table: Table, session: Session | None = None) -> Moment:
        now = self.clock()
        settings = {user: await self.prefs(user, session) for user in table.people}
        present = {user for user in settings if now - (self._seen.get((table.id, user)) or 0) < _PRESENT}
        return Moment(now, settings, present)

    async def _stored(self, session: Session, game_id: int) -> Table:
        if table := self._tables.get(game_id):
            return table
        if not (found := await games.load(session, game_id)):
            raise Refusal("That game no longer exists.")
        table, settings = found
        for user, prefs in settings.items():
            self._prefs.put(user, prefs)
        if table.seed:
            try:
                table = replace(table, replayed=table.record().replay())
            except BadRecord:
                # The error's text would name a card.
                log.error("Game %d no longer replays; `decktet verify` says why", game_id)
        self._tables.put(game_id, table)
        return table

    async def get(self, game_id: int) -> Table:
        """A table as last committed."""
        if not (table := self._tables.get(game_id)):
            async with self.database.session() as session:
                table = await self._stored(session, game_id)
        # A short outage can wait to be given back until the next change, which any deadline is.
        owed = self.uptime.downtime - table.downtime
        if table.is_open and (owed > _noticeable(table) or _is_broken(table)):
            return await self.change(game_id)
        return table

    async def change(self, game_id: int, change: Change = lambda table, _: table) -> Table:
        """Apply a change and all that follows from it, in one transaction. A Refusal changes nothing."""
        try:
            await self.uptime.catch_up()
            return self._committed(await self._write(game_id, change))
        except sqlite3.OperationalError:  # such as a full disk: nobody can move until it is mended
            self.uptime.stalled(self.clock())
            raise

    async def _write(self, game_id: int, change: Change) -> Table:
        async with self.database.session() as session:
            old = await self._stored(session, game_id)
            moment = await self.moment(old, session)
            new = change(self._caught_up(old, moment), moment)
            for seat in new.seats:
                if seat.person and seat.person not in old.people:
                    await self._seat(session, new, seat.person, seat.name)
            new = play.settled(new, moment)
            if old.is_open and not new.is_open:
                new = await self._ended(session, new, moment)
            games.update(session, old, new)
            self.uptime.note_alive(session)
            self._tables.drop(game_id)  # if the commit is cut short, only the database knows its fate
        return new

    async def create(self, table: Table, rematch_of: int | None = None) -> Table:
        async with self.database.session() as session:
            if await games.count_in(session, table.guild) >= GAMES_PER_SERVER:
                raise Refusal(f"This server has {GAMES_PER_SERVER} open games, which is the limit.")
            assert table.host is not None
            await self._has_room(session, table.host)
            if table.day and await games.daily_of(session, table.host, table.game, table.day):
                raise Refusal("You've already started today's deal. Run the command again to open it.")
            for seat in table.seats:
                if seat.person:
                    people.set_name(session, table.guild, seat.person, seat.name)
            moment = replace(await self.moment(table, session), present=table.people)
            table = play.settled(replace(table, downtime=self.uptime.downtime), moment)
            table = await games.insert(session, table)
            if rematch_of:
                await self._link_rematch(session, rematch_of, table)
        return self._committed(table)

    async def _link_rematch(self, session: Session, game_id: int, rematch: Table) -> None:
        old = await self._stored(session, game_id)
        if old.rematch and (await self._stored(session, old.rematch)).is_open:
            raise Refusal(
                f"A rematch is already open: game {old.rematch}. Look for it below, or in `/games`."
            )
        games.update(session, old, replace(old, rematch=rematch.id))
        self._tables.drop(game_id)

    def _committed(self, table: Table) -> Table:
        self._tables.put(table.id, table)
        for listener in self.listeners:
            listener(table)
        return table

    def _caught_up(self, table: Table, moment: Moment) -> Table:
        if table.is_open and _is_broken(table):
            return table.closed("This game's moves no longer replay, so it was set aside. It isn't rated.")
        owed = self.uptime.downtime - table.downtime
        if table.is_open and owed > 0:
            # While posting is paused the clocks already stand still.
            table = table if table.posting.paused_at else clocks.credited(table, owed, moment)
            table = replace(
                table, downtime=self.uptime.downtime, version=table.version + (owed > _noticeable(table))
            )
        return table

    async def _has_room(self, session: Session, user: int) -> None:
        if await games.count_for(session, user) >= GAMES_PER_PERSON:
            raise Refusal(f"You have {GAMES_PER_PERSON} open games, which is the limit. `/games` lists them.")

    async def _seat(self, session: Session, table: Table, user: int, name: str) -> None:
        if user != table.host:
            await self._has_room(session, user)
        people.set_name(session, table.guild, user, name)

    async def _ended(self, session: Session, table: Table, moment: Moment) -> Table:
        if table.status != FINISHED:
            return table
        table = await standings.record(session, table, moment.now)
        # A new message, so that those who aren't watching see that the channel has news.
        return clocks.scheduled(replace(table, posting=replace(table.posting, afresh=True)), moment)


def _noticeable(table: Table) -> float:
    """How far a deadline may move before the table must show the new one."""
    return 5 if table.pace == LIVE else 5 * MINUTE


def _is_broken(table: Table) -> bool:
    return bool(table.seed) and table.replayed is None
