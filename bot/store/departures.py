"""People who are on their way out, and the marks of those who have been forgotten."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Session


class Departure(NamedTuple):
    user: int
    guild: int | None  # None: from every server
    alias: int | None  # if they are to be forgotten


async def add(
    session: Session, user: int, guild: int | None, alias: int | None, mark: str | None, *, due_at: float
) -> int:
    sql = "INSERT INTO departures (user, guild, alias, mark, due_at) VALUES (?, ?, ?, ?, ?) RETURNING id"
    departure: int = await session.value(sql, user, guild, alias, mark, due_at)
    return departure


async def unfinished(session: Session, departure: int) -> Departure | None:
    sql = "SELECT user, guild, alias FROM departures WHERE id = ? AND due_at IS NOT NULL"
    row = await session.one(sql, departure)
    return Departure(*row) if row else None


async def finish(session: Session, departure: int) -> None:
    await session.write("DELETE FROM departures WHERE id = ? AND mark IS NULL", departure)
    await session.write(
        "UPDATE departures SET user = NULL, alias = NULL, due_at = NULL WHERE id = ?", departure
    )


async def is_being_forgotten(session: Session, user: int) -> bool:
    sql = "SELECT 1 FROM departures WHERE due_at IS NOT NULL AND user = ? AND alias IS NOT NULL"
    return await session.one(sql, user) is not None


async def marks(session: Session) -> set[str]:
    return {mark for (mark,) in await session.all("SELECT mark FROM departures WHERE mark IS NOT NULL")}


async def note_done(session: Session, done: Iterable[str]) -> None:
    await session.many("INSERT INTO departures (mark) VALUES (?)", ((mark,) for mark in done))
