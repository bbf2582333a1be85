"""A server's players: keeping their names current, and taking out those who have left or are barred."""

from cachetools import LRUCache

from bot.limits import Refusal
from bot.services.leagues import LeagueService
from bot.services.tables import TableService, Transaction
from bot.store import games, members
from bot.store.members import Member
from bot.tables import play


class MemberService:
    def __init__(self, tables: TableService, leagues: LeagueService) -> None:
        self._leagues = leagues
        self._tables, self._session = tables, tables.database.session
        self._seen: LRUCache[tuple[int, int], Member] = LRUCache(10_000)  # by server and user

    async def note_present(self, guild: int, user: int, name: str, username: str) -> bool:
        """True if that changed anything. Nothing is kept of someone who has never played here."""
        member = Member(name, username)
        if self._seen.get((guild, user)) == member:
            return False
        async with self._session() as session:
            is_news = await members.get(session, guild, user) not in (None, member)
        if is_news:
            async with self._tables.transaction() as transaction:
                await members.update(transaction.session, guild, user, member)
                await self._leagues.redraw_for(transaction.session, user, guild)
                for game_id in await games.naming(transaction.session, user, guild):
                    await self._tables.change_in(
                        transaction, game_id, lambda table, _: play.renamed(table, user, name, username)
                    )
        self._seen[guild, user] = member
        return is_news

    async def note_left(self, guild: int, user: int) -> None:
        async with self._tables.transaction() as transaction:
            await members.note_left(transaction.session, guild, user)
            await self._take_out(transaction, guild, user)
            self._seen.pop((guild, user), None)

    async def _take_out(self, transaction: Transaction, guild: int, user: int) -> None:
        await self._leagues.take_out(transaction, user, guild)
        for game_id in await games.naming(transaction.session, user, guild):
            await self._tables.change_in(transaction, game_id, lambda table, _: play.without(table, user))

    async def barred(self, guild: int) -> list[int]:
        async with self._session() as session:
            return await members.barred(session, guild)

    async def set_barred(self, guild: int, user: int, is_barred: bool) -> None:
        async with self._tables.transaction() as transaction:
            if await members.is_barred(transaction.session, user, guild) == is_barred:
                raise Refusal("They are already barred." if is_barred else "They aren't barred.")
            await members.set_barred(transaction.session, guild, user, is_barred)
            if is_barred:
                await self._take_out(transaction, guild, user)

    async def name_of(self, guild: int, user: int) -> str | None:
        async with self._session() as session:
            member = await members.get(session, guild, user)
        return member.name if member else None
