"""A server's players: keeping their names current, and taking out those who have left or are barred."""

from cachetools import LRUCache

from bot.limits import Refusal
from bot.services import admission
from bot.services.departures import Departures
from bot.services.leagues import LeagueService
from bot.services.tables import TableService
from bot.store import games, leagues, members
from bot.store.members import Member
from bot.tables import play
from bot.tables.model import Invitation, Table


class MemberService:
    def __init__(self, tables: TableService, leagues: LeagueService, departures: Departures) -> None:
        self._leagues, self._departures = leagues, departures
        self._tables, self._session = tables, tables.database.session
        self._seen: LRUCache[tuple[int, int], Member] = LRUCache(10_000)  # by server and user

    async def note_present(self, guild: int, user: int, name: str, username: str) -> bool:
        """True if that changed anything. Nothing is kept of someone who has never played here."""
        member = Member(name, username)
        if self._seen.get((guild, user)) == member:
            return False
        async with self._session() as session:
            is_news = await members.get(session, guild, user) not in (None, member)
            naming = await games.naming(session, user, guild) if is_news else []
            shown = await members.shown_name(session, guild, user, member) if is_news else name
        if is_news:
            await self._tables.change_each(
                naming, lambda table, _: play.renamed(table, user, shown, username)
            )
            async with self._session() as session:  # last, so that it is all done again if it is cut short
                await members.update(session, guild, user, member)
                for league_id in await leagues.open_for(session, user, guild):
                    await self._leagues.redraw(session, league_id)
        self._seen[guild, user] = member
        return is_news

    async def note_left(self, guild: int, user: int) -> None:
        async with self._session() as session:
            await members.note_left(session, guild, user)
            departure = await self._departures.begin(session, user, guild)
            self._seen.pop((guild, user), None)
        await self._departures.see_to(departure)

    async def barred(self, guild: int) -> list[int]:
        async with self._session() as session:
            return await members.barred(session, guild)

    async def set_barred(self, guild: int, user: int, is_barred: bool) -> None:
        async with self._session() as session:
            if await members.is_barred(session, user, guild) == is_barred:
                raise Refusal("They are already barred." if is_barred else "They aren't barred.")
            await members.set_barred(session, guild, user, is_barred)
            await self._leagues.note_bar(session, user, guild, is_barred)
            departure = await self._departures.begin(session, user, guild) if is_barred else None
        if departure:
            await self._departures.see_to(departure)

    async def why_not_invited(self, table: Table, guest: Invitation) -> str:
        async with self._session() as session:
            return await admission.why_not_invited(session, table, guest)

    async def name_of(self, guild: int, user: int) -> str | None:
        async with self._session() as session:
            return await members.name_of(session, guild, user)
