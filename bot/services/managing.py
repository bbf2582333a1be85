"""A server's games, as its managers look over them."""

from collections.abc import Collection

from bot.limits import LAST_PAGE
from bot.services.tables import TableService
from bot.store import games
from bot.tables import play
from bot.tables.model import Table

PAGE = 10


class ManagingService:
    def __init__(self, tables: TableService) -> None:
        self._tables = tables

    async def idle(self, guild: int) -> dict[int, float]:
        """The open games, the longest idle first, and since when."""
        async with self._tables.database.session() as session:
            return dict(await games.idle_in(session, guild))

    async def cancel(self, guild: int, game_ids: Collection[int]) -> int:
        """Returns how many were still open."""
        still_open = [each for each in await self.idle(guild) if each in game_ids]
        await self._tables.change_each(still_open, lambda table, _: play.cancel_if_open(table))
        return len(still_open)

    async def results(self, guild: int, page: int) -> tuple[list[Table], bool]:
        """A page of those that could be voided, and whether there is another."""
        async with self._tables.database.session() as session:
            ids = await games.finished_between_people(session, guild, PAGE + 1, min(page, LAST_PAGE) * PAGE)
        return [await self._tables.get(each) for each in ids[:PAGE]], len(ids) > PAGE
