"""Reading what people have achieved."""

from bot.store import people, stats
from bot.store.database import Database
from bot.tables.ratings import Ladder

_LAST_PAGE = 10**6  # keeps an offset within SQLite's integers


class StatsService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leaderboard(self, ladder: Ladder, page: int, asker: int) -> stats.Leaderboard:
        async with self._database.session() as session:
            return await stats.leaderboard(session, ladder, min(page, _LAST_PAGE), asker)

    async def of_player(self, guild: int, user: int, asker: int) -> stats.Stats:
        async with self._database.session() as session:
            return await stats.stats(session, guild, user, asker)

    async def history(self, guild: int, user: int, page: int) -> tuple[list[stats.Past], bool]:
        """A page of finished games, and whether there is another."""
        async with self._database.session() as session:
            return await stats.history(session, guild, user, min(page, _LAST_PAGE))

    async def name_of(self, guild: int, user: int) -> str | None:
        async with self._database.session() as session:
            return await people.name_of(session, guild, user)
