"""A server's games and bars, as its managers look over them."""

from bot.limits import LAST_PAGE
from bot.store.database import Session

PAGE = 10


async def idle(session: Session, guild: int) -> dict[int, float]:
    """The open games, the longest idle first, and since when. Private ones are left to their players."""
    sql = """SELECT id, coalesce(touched_at, created_at) AS idle_since FROM games
             WHERE guild = ? AND status IN ('lobby', 'playing') AND channel IS NOT NULL
             AND origin IS NOT 'alone' ORDER BY idle_since, id"""
    return dict(await session.all(sql, guild))


async def voidable(session: Session, guild: int, page: int) -> list[int]:
    """A page and one more, the latest to have been opened first."""
    sql = """SELECT game_id FROM results WHERE guild = ? AND people > 1 AND seat = 0
             ORDER BY game_id DESC LIMIT ? OFFSET ?"""
    return await session.column(sql, guild, PAGE + 1, min(page, LAST_PAGE) * PAGE)


async def barred(session: Session, guild: int) -> list[int]:
    return await session.column("SELECT user FROM bars WHERE guild = ?", guild)
