"""The daily deal."""

from typing import NamedTuple

from bot.store.database import Session


class DayScore(NamedTuple):
    user: int
    name: str
    score: int
    won: bool


async def seed_for(session: Session, game: str, day: str, new_seed: str, now: float) -> str:
    """The day's seed, which is `new_seed` if it has none yet."""
    sql = "INSERT OR IGNORE INTO days (game, day, seed, par_at) VALUES (?, ?, ?, ?)"
    await session.write(sql, game, day, new_seed, now)
    seed: str = await session.value("SELECT seed FROM days WHERE (game, day) = (?, ?)", game, day)
    return seed


async def deal_of(session: Session, day_id: int) -> tuple[str, str]:
    [(game, seed)] = await session.all("SELECT game, seed FROM days WHERE id = ?", day_id)
    return game, seed


async def par(session: Session, game: str, day: str) -> int | None:
    score: int | None = await session.value("SELECT par FROM days WHERE (game, day) = (?, ?)", game, day)
    return score


async def set_par(session: Session, day_id: int, score: int) -> None:
    await session.write("UPDATE days SET par = ?, par_at = NULL WHERE id = ?", score, day_id)


async def played_by(session: Session, guild: int, user: int, game: str) -> set[str]:
    sql = "SELECT day FROM results WHERE (user, guild, game) = (?, ?, ?) AND day IS NOT NULL"
    return {day for (day,) in await session.all(sql, user, guild, game)}


async def scores(session: Session, guild: int, game: str, day: str) -> list[DayScore]:
    """The best first."""
    sql = """SELECT user, name, score, won FROM results JOIN members USING (user, guild)
             WHERE (guild, game, day) = (?, ?, ?) ORDER BY won DESC, score DESC, id"""
    return [DayScore(*row) for row in await session.all(sql, guild, game, day)]
