"""Work still to do. Each kind is a column that says when a row next needs the bot."""

from typing import NamedTuple

from bot.store.database import Session


class Chore(NamedTuple):
    table: str
    column: str


ACT = Chore("games", "act_at")
POST = Chore("games", "post_at")
DIGEST = Chore("users", "digest_at")
PURGE = Chore("guilds", "purge_at")
PAR = Chore("days", "par_at")


async def soonest(session: Session, chore: Chore, count: int) -> list[tuple[int, float]]:
    table, column = chore
    sql = f"SELECT id, {column} FROM {table} WHERE {column} IS NOT NULL ORDER BY {column} LIMIT ?"
    return [(row_id, due) for row_id, due in await session.all(sql, count)]
