"""People as members of one server: their names there, and whether they may play."""

from typing import NamedTuple

from bot.play.sql import servers
from bot.store.database import Session


class Member(NamedTuple):
    name: str
    username: str
    has_left: bool = False


async def get(session: Session, guild: int, user: int) -> Member | None:
    sql = "SELECT name, username, has_left FROM members WHERE (user, guild) = (?, ?)"
    row = await session.one(sql, user, guild)
    return Member(*row) if row else None


async def name_of(session: Session, guild: int, user: int) -> str | None:
    """With their username, if someone else there has the same name."""
    name: str | None = await session.value("SELECT name FROM named WHERE (user, guild) = (?, ?)", user, guild)
    return name


async def shown_name(session: Session, guild: int, user: int, member: Member) -> str:
    """What `name_of` gives once this is saved."""
    sql = "SELECT 1 FROM members WHERE guild = ? AND name = ? COLLATE NOCASE AND user != ?"
    has_namesake = member.username and await session.one(sql, guild, member.name, user)
    return f"{member.name} ({member.username})" if has_namesake else member.name


async def save(session: Session, guild: int, user: int, member: Member) -> None:
    await session.write("INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?, ?)", user, guild, *member)


async def update(session: Session, guild: int, user: int, member: Member) -> None:
    sql = "UPDATE members SET (name, username, has_left) = (?, ?, ?) WHERE (user, guild) = (?, ?)"
    await session.write(sql, *member, user, guild)


async def note_left(session: Session, guild: int, user: int) -> None:
    await session.write("UPDATE members SET has_left = 1 WHERE (user, guild) = (?, ?)", user, guild)


async def is_barred(session: Session, user: int, guild: int | None = None) -> bool:
    """With no server, in any."""
    sql = "SELECT 1 FROM bars WHERE user = ?1 AND (?2 IS NULL OR guild = ?2)"
    return await session.one(sql, user, guild) is not None


async def set_barred(session: Session, guild: int, user: int, is_now: bool) -> None:
    await servers.add(session, guild)
    sql = "INSERT INTO bars VALUES (?, ?)" if is_now else "DELETE FROM bars WHERE (user, guild) = (?, ?)"
    await session.write(sql, user, guild)
