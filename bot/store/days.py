"""The daily deal."""

from hashlib import sha256
from typing import NamedTuple

from bot.store.database import Session
from bot.tables.daily import DayScore


class Deal(NamedTuple):
    id: int
    game: str
    day: str
    seed: str
    computer_seed: str
    par: int | None  # the hard computer's margin


_DEAL = f"SELECT {', '.join(Deal._fields)} FROM days"


async def add(session: Session, game: str, day: str, seed: str, computer_seed: str, now: float) -> None:
    """Unless the day has been dealt already."""
    sql = "INSERT OR IGNORE INTO days (game, day, seed, computer_seed, due_at) VALUES (?, ?, ?, ?, ?)"
    await session.write(sql, game, day, seed, computer_seed, now)


async def deal_on(session: Session, game: str, day: str) -> Deal:
    [row] = await session.all(f"{_DEAL} WHERE (game, day) = (?, ?)", game, day)
    return Deal(*row)


async def deal(session: Session, day_id: int) -> Deal:
    [row] = await session.all(f"{_DEAL} WHERE id = ?", day_id)
    return Deal(*row)


async def set_par(session: Session, day_id: int, margin: int) -> None:
    await session.write("UPDATE days SET par = ? WHERE id = ?", margin, day_id)


async def set_due(session: Session, day_id: int, at: float | None) -> None:
    await session.write("UPDATE days SET due_at = ? WHERE id = ?", at, day_id)


def _mark(seed: str, user: int) -> str:
    return sha256(f"{seed} {user}".encode()).hexdigest()


async def note_spent(session: Session, user: int, day: str, ends: float) -> None:
    """Keep the fact of someone's attempts on a day, without their id, until it ends."""
    sql = "SELECT days.id, days.seed FROM games JOIN days USING (game, day) WHERE (host, day) = (?, ?)"
    for day_id, seed in await session.all(sql, user, day):
        await session.write("INSERT OR IGNORE INTO spent VALUES (?, ?)", day_id, _mark(seed, user))
        await session.write("UPDATE days SET due_at = coalesce(due_at, ?) WHERE id = ?", ends, day_id)


async def is_spent(session: Session, of_deal: Deal, user: int) -> bool:
    sql = "SELECT 1 FROM spent WHERE (day_id, mark) = (?, ?)"
    return await session.one(sql, of_deal.id, _mark(of_deal.seed, user)) is not None


async def clear_spent(session: Session, day_id: int) -> None:
    await session.write("DELETE FROM spent WHERE day_id = ?", day_id)


async def played_by(session: Session, user: int, until: float) -> list[float]:
    """When they began each deal that they finished, of any game in any server."""
    sql = """SELECT created_at FROM games WHERE host = ? AND day IS NOT NULL
             AND status = 'finished' AND created_at <= ?"""
    return [at for (at,) in await session.all(sql, user, until)]


async def note_outage(session: Session, began: float, ended: float) -> None:
    await session.write("INSERT INTO outages VALUES (?, ?)", began, ended)


async def outages(session: Session) -> list[tuple[float, float]]:
    return [(began, ended) for began, ended in await session.all("SELECT began, ended FROM outages")]


async def still_playing(session: Session, user: int, game: str, guild: int | None = None) -> dict[str, int]:
    """By day, their attempts that are open: in one server, or in any."""
    sql = """SELECT day, id FROM seats CROSS JOIN games ON id = game_id
             WHERE (user, open, game) = (?1, 1, ?2) AND day IS NOT NULL AND (?3 IS NULL OR guild = ?3)
             ORDER BY day"""
    return dict(await session.all(sql, user, game, guild))


async def last_closes_at(session: Session, guild: int, before_day: str) -> float | None:
    """Of a server's attempts at earlier deals that are still open."""
    sql = "SELECT max(ends_at) FROM games WHERE (guild, status) = (?, 'playing') AND day < ?"
    at: float | None = await session.value(sql, guild, before_day)
    return at


async def scores(session: Session, guild: int, day: str, game: str) -> list[DayScore]:
    """Of one deal, the best first."""
    sql = """SELECT game, day, game_id, user, name, username, score - coalesce((
                 SELECT max(score) FROM results WHERE game_id = own.game_id AND seat > 0
             ), 0) AS margin, won, players = 1, par
             FROM results own CROSS JOIN listed USING (user, guild) CROSS JOIN days USING (game, day)
             WHERE (guild, day, game) = (?, ?, ?) ORDER BY won DESC, margin DESC, own.id"""
    return [DayScore(*row) for row in await session.all(sql, guild, day, game)]


async def dealt(session: Session, first: str, last: str, game: str | None) -> list[tuple[str, str]]:
    """The day and game of each deal in some days: of one game, or all."""
    sql = """SELECT day, game FROM days WHERE day BETWEEN ?1 AND ?2 AND (?3 IS NULL OR game = ?3)
             ORDER BY day, game"""
    return [(day, name) for day, name in await session.all(sql, first, last, game)]
