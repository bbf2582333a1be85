"""Work still to do. Each kind is a column that says when a row next needs the bot."""

from enum import Enum

from bot.store.database import Row, Session


class Due(Enum):
    MOVE = "games", "act_at"
    POST = "games", "post_at"
    ALERT = "alerts", "due_at"
    RERATE = "guilds", "rerate_at"
    DEPARTURE = "departures", "due_at"
    PURGE = "guilds", "purge_at"
    DAY = "days", "due_at"
    DAILY_POST = "guilds", "daily_at"
    CHAMPIONS_POST = "guilds", "champions_at"
    LEAGUE = "leagues", "act_at"
    LEAGUE_POST = "leagues", "post_at"


async def soonest(session: Session, kind: Due, count: int) -> list[tuple[int, float]]:
    table, column = kind.value
    sql = f"SELECT id, {column} FROM {table} WHERE {column} IS NOT NULL ORDER BY {column} LIMIT ?"
    return [(row_id, due) for row_id, due in await session.all(sql, count)]


async def pending(session: Session, kind: Due, row_id: int) -> Row | None:
    """When a row is next due, and then all of its columns. None if nothing is left to do."""
    table, column = kind.value
    return await session.one(f"SELECT {column}, * FROM {table} WHERE id = ? AND {column} IS NOT NULL", row_id)
