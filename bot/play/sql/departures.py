"""People who are on their way out, and what is kept of those who have been forgotten."""

import json
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bot.play.model.table import DIRECT
from bot.store.database import Due, Session
from bot.text import ANONYMOUS

DEPARTURES = Due("departures", "due_at")
_GAMES = 40  # made anonymous in one transaction


class Departure(NamedTuple):
    user: int
    guild: int | None  # None: from every server
    alias: int | None  # if they are to be forgotten


async def add(session: Session, departure: Departure, mark: str | None, due_at: float) -> int:
    session.wake(DEPARTURES)
    sql = "INSERT INTO departures (user, guild, alias, mark, due_at) VALUES (?, ?, ?, ?, ?) RETURNING id"
    return int(await session.value(sql, *departure, mark, due_at))


async def unfinished(session: Session, departure: int) -> Departure | None:
    sql = "SELECT user, guild, alias FROM departures WHERE id = ? AND due_at IS NOT NULL"
    row = await session.one(sql, departure)
    return Departure(*row) if row else None


async def finish(session: Session, row: int) -> None:
    await session.write("DELETE FROM departures WHERE id = ? AND mark IS NULL", row)
    await session.write("UPDATE departures SET (user, alias, due_at) = (NULL, NULL, NULL) WHERE id = ?", row)


async def is_being_forgotten(session: Session, user: int) -> bool:
    sql = "SELECT 1 FROM departures WHERE due_at IS NOT NULL AND user = ? AND alias IS NOT NULL"
    return await session.one(sql, user) is not None


async def marks(session: Session) -> set[str]:
    return {*await session.column("SELECT mark FROM departures WHERE mark IS NOT NULL")}


async def note_done(session: Session, done: Iterable[str]) -> None:
    await session.many("INSERT INTO departures (mark) VALUES (?)", ((mark,) for mark in done))


async def everyone(session: Session) -> list[int]:
    sql = """SELECT id FROM users UNION SELECT user FROM members UNION SELECT user FROM invitations
             UNION SELECT user FROM blocks UNION SELECT user FROM direct_channels
             UNION SELECT host FROM games WHERE guild = ? AND host IS NOT NULL"""
    return await session.column(sql, DIRECT)


async def some_games(session: Session, user: int) -> set[int]:
    """A few of those that name them."""
    sql = """SELECT game_id FROM seats WHERE user = ?1
             UNION ALL SELECT game_id FROM invitations WHERE user = ?1
             UNION ALL SELECT id FROM games WHERE host = ?1 LIMIT ?2"""
    return {*await session.column(sql, user, _GAMES)}


async def anonymise(session: Session, game_ids: Collection[int], user: int, alias: int) -> None:
    ids = json.dumps(list(game_ids))
    theirs = "user = ?1 AND game_id IN (SELECT value FROM json_each(?2))"
    await session.write(f"DELETE FROM invitations WHERE {theirs}", user, ids)
    # With +, SQLite goes by these games and not through all of theirs.
    await session.write(f"UPDATE results SET user = ?3 WHERE +{theirs}", user, ids, alias)
    sql = f"UPDATE seats SET user = NULL, alias = ?3, name = ?4, username = '' WHERE +{theirs}"
    await session.write(sql, user, ids, alias, ANONYMOUS)
    sql = "UPDATE games SET host = NULL WHERE +host = ?1 AND id IN (SELECT value FROM json_each(?2))"
    await session.write(sql, user, ids)


async def forget(session: Session, user: int) -> None:
    """A bar or a block of them outlasts this."""
    await session.write("DELETE FROM members WHERE user = ?", user)
    await session.write("DELETE FROM blocks WHERE user = ?", user)
