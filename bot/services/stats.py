"""Reading what people have achieved."""

from cachetools import LRUCache

from bot.limits import LAST_PAGE
from bot.services.tables import TableService
from bot.store import leaderboards, stats
from bot.tables.model import Table
from bot.tables.ratings import Ladder


class StatsService:
    def __init__(self, tables: TableService) -> None:
        self._database = tables.database
        self._has_finished: LRUCache[tuple[int, str], bool] = LRUCache(10_000)
        tables.listeners.append(self._changed)

    def _changed(self, table: Table) -> None:
        if table.results:
            for user in table.people:
                self._has_finished.pop((user, table.game), None)

    async def is_newcomer(self, user: int, game: str) -> bool:
        if (user, game) not in self._has_finished:
            async with self._database.session() as session:
                self._has_finished[user, game] = await stats.has_finished(session, user, game)
        return not self._has_finished.get((user, game))

    async def leaderboard(self, ladder: Ladder, page: int, asker: int) -> leaderboards.Leaderboard:
        async with self._database.session() as session:
            return await leaderboards.page(session, ladder, min(page, LAST_PAGE), asker)

    async def first_month(self, guild: int) -> str | None:
        async with self._database.session() as session:
            return await leaderboards.first_month(session, guild)

    async def of_player(self, guild: int, user: int, asker: int) -> stats.Stats:
        async with self._database.session() as session:
            return await stats.stats(session, guild, user, asker)

    async def history(self, guild: int, user: int, page: int) -> tuple[list[stats.Past], bool]:
        """A page of finished games, and whether there is another."""
        async with self._database.session() as session:
            return await stats.history(session, guild, user, min(page, LAST_PAGE))
