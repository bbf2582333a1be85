"""A server's players: keeping their names current, and taking out those who have left or are barred."""

from collections.abc import Awaitable, Callable

from cachetools import LRUCache

from bot.limits import Refusal
from bot.play.model import playing
from bot.play.service.departures import Departures
from bot.play.service.tables import Tables
from bot.play.sql import finding, members
from bot.play.sql.members import Member
from bot.store.database import Database, Session
from bot.times import Clock
from render.language import tr


class Roster:
    def __init__(self, database: Database, clock: Clock, tables: Tables, departures: Departures) -> None:
        self._session, self._clock = database.session, clock
        self._tables, self._departures = tables, departures
        self._seen: LRUCache[tuple[int, int], Member] = LRUCache(10_000)  # by server and user
        # For features, inside the transaction. Each is given the server, the user and the time.
        self.when_renamed: list[Callable[[Session, int, int, float], Awaitable[None]]] = []
        self.when_barred_or_readmitted: list[Callable[[Session, int, int, float], Awaitable[None]]] = []

    async def note_present(self, guild: int, user: int, member: Member) -> bool:
        """True if that changed anything. Nothing is kept of someone who has never played here."""
        if self._seen.get((guild, user)) == member:
            return False
        async with self._session() as session:
            is_news = await members.get(session, guild, user) not in (None, member)
            naming = await finding.naming(session, user, guild) if is_news else []
            shown = await members.shown_name(session, guild, user, member) if is_news else member.name
        if is_news:
            await self._tables.change_each(
                naming, lambda table, _: playing.renamed(table, user, shown, member.username)
            )
            async with self._session() as session:  # last, so that it is all done again if it is cut short
                await members.update(session, guild, user, member)
                for hook in self.when_renamed:
                    await hook(session, guild, user, self._clock())
        self._seen[guild, user] = member
        return is_news

    async def note_left(self, guild: int, user: int) -> None:
        async with self._session() as session:
            await members.note_left(session, guild, user)
            departure = await self._departures.begin(session, user, guild)
            self._seen.pop((guild, user), None)
        await self._departures.see_to(departure)

    async def set_barred(self, guild: int, user: int, is_barred: bool) -> None:
        async with self._session() as session:
            if await members.is_barred(session, user, guild) == is_barred:
                raise Refusal(tr("They are already barred.") if is_barred else tr("They aren't barred."))
            await members.set_barred(session, guild, user, is_barred)
            for hook in self.when_barred_or_readmitted:
                await hook(session, guild, user, self._clock())
            departure = await self._departures.begin(session, user, guild) if is_barred else None
        if departure:
            await self._departures.see_to(departure)
