"""The daily deal."""

import secrets
from datetime import date, timedelta
from typing import NamedTuple

from bot.store.database import Session

_TOP = 10


class DayScore(NamedTuple):
    user: int
    name: str
    score: int
    won: bool


class DayTable(NamedTuple):
    par: int | None  # None until the computer has played
    top: list[DayScore]
    players: int
    own_rank: int | None
    streak: int


async def seed_for(session: Session, game: str, day: str, now: float) -> str:
    """Drawn at random when the day is first asked for, so that no source code can tell it."""
    sql = "INSERT OR IGNORE INTO days (game, day, seed, par_at) VALUES (?, ?, ?, ?)"
    session.write(sql, game, day, secrets.token_hex(16), now)
    seed: str = await session.value("SELECT seed FROM days WHERE (game, day) = (?, ?)", game, day)
    return seed


async def deal_of(session: Session, day_id: int) -> tuple[str, str]:
    [(game, seed)] = await session.all("SELECT game, seed FROM days WHERE id = ?", day_id)
    return game, seed


def set_par(session: Session, day_id: int, par: int) -> None:
    session.write("UPDATE days SET par = ?, par_at = NULL WHERE id = ?", par, day_id)


async def _streak(session: Session, guild: int, user: int, game: str, day: str) -> int:
    """Days in a row with the deal played to its end, up to this day or the one before."""
    sql = "SELECT day FROM results WHERE (user, guild, game) = (?, ?, ?) AND day <= ?"
    played = {date.fromisoformat(each) for (each,) in await session.all(sql, user, guild, game, day)}
    last, streak = date.fromisoformat(day), 0
    last -= timedelta(last not in played)
    while last - timedelta(streak) in played:
        streak += 1
    return streak


async def day_table(session: Session, guild: int, user: int, game: str, day: str) -> DayTable:
    rows = await session.all(
        """SELECT user, name, score, won FROM results JOIN members USING (user, guild)
           WHERE (guild, game, day) = (?, ?, ?) ORDER BY won DESC, score DESC, id""",
        *(guild, game, day),
    )
    scores = [DayScore(*row) for row in rows]
    return DayTable(
        await session.value("SELECT par FROM days WHERE (game, day) = (?, ?)", game, day),
        scores[:_TOP],
        len(scores),
        next((rank for rank, each in enumerate(scores, 1) if each.user == user), None),
        await _streak(session, guild, user, game, day),
    )
