"""Where each person is in each lesson, and which computers they have beaten."""

from bot.features.learn.model import Climb
from bot.store.database import Session
from rules.computer import Level


async def step(session: Session, user: int, game: str) -> int:
    return await session.value("SELECT step FROM lessons WHERE (user, game) = (?, ?)", user, game) or 0


async def set_step(session: Session, user: int, game: str, number: int, is_done: bool) -> None:
    sql = """INSERT INTO lessons VALUES (?, ?, ?, ?)
             ON CONFLICT (user, game)
             DO UPDATE SET step = excluded.step, is_done = is_done OR excluded.is_done"""
    await session.write(sql, user, game, number, is_done)


async def climbs(session: Session, user: int) -> dict[str, Climb]:
    """By game, of those that they have begun to learn or played against a computer, anywhere."""
    rows = await session.all("SELECT game, is_done FROM lessons WHERE user = ?", user)
    found = {game: Climb(bool(is_done)) for game, is_done in rows}
    sql = """SELECT game, versus, max(won AND took_part AND NOT resigned AND NOT EXISTS (
                 SELECT 1 FROM results WHERE game_id = own.game_id AND won AND team != own.team
             )) FROM results own WHERE user = ? AND versus IS NOT NULL GROUP BY game, versus"""
    rows = await session.all(sql, user)
    for game, level, has_won in sorted(rows, key=lambda row: list(Level).index(row[1])):
        climb = found.get(game, Climb())
        found[game] = climb._replace(beaten=Level(level)) if has_won else climb
    return found


async def learners(session: Session) -> list[int]:
    return await session.column("SELECT DISTINCT user FROM lessons")


async def forget(session: Session, user: int, _alias: int, _now: float) -> None:
    await session.write("DELETE FROM lessons WHERE user = ?", user)
