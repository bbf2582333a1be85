"""What is kept of people and servers, and how it is removed."""

import secrets
from collections.abc import Collection
from dataclasses import astuple, fields
from typing import NamedTuple

from bot.store.database import Query, Session
from bot.tables.model import DEFAULT_PACE
from bot.tables.prefs import DAY, Prefs

ANONYMOUS = "Anonymous"
KEPT_AFTER_REMOVAL = 30 * DAY
_PREFS = ", ".join(field.name for field in fields(Prefs))


class ServerPrefs(NamedTuple):
    threads: bool = False
    pace: str = DEFAULT_PACE


async def prefs(session: Session, user: int) -> Prefs:
    return Prefs(*await session.one(f"SELECT {_PREFS} FROM users WHERE id = ?", user) or ())


def seated_prefs(game_id: int) -> Query:
    """Each row is a user at a game, and then their settings, or nulls if they have never set any."""
    sql = f"""SELECT user, {_PREFS} FROM seats LEFT JOIN users ON users.id = user
              WHERE game_id = ? AND user IS NOT NULL"""
    return sql, game_id


def set_prefs(session: Session, user: int, new: Prefs, now: float) -> None:
    sql = f"INSERT OR REPLACE INTO users (id, {_PREFS}, digest_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    session.write(sql, user, *astuple(new), new.next_digest(now))


def set_digest(session: Session, user: int, at: float | None) -> None:
    session.write("UPDATE users SET digest_at = ? WHERE id = ?", at, user)


def set_name(session: Session, guild: int, user: int, name: str) -> None:
    session.write("INSERT OR REPLACE INTO members VALUES (?, ?, ?)", user, guild, name)


def forget(session: Session, user: int) -> None:
    # Their results keep an alias, without which everyone else's ratings could not be rebuilt.
    session.write("UPDATE results SET user = ? WHERE user = ?", -1 - secrets.randbits(62), user)
    session.write("UPDATE seats SET user = NULL, name = ? WHERE user = ?", ANONYMOUS, user)
    session.write("UPDATE games SET host = NULL WHERE host = ?", user)
    session.write("DELETE FROM standings WHERE user = ?", user)
    session.write("DELETE FROM members WHERE user = ?", user)
    session.write("DELETE FROM users WHERE id = ?", user)


async def server_prefs(session: Session, guild: int) -> ServerPrefs:
    threads, pace = await session.one("SELECT threads, pace FROM guilds WHERE id = ?", guild) or (0, None)
    return ServerPrefs(bool(threads), pace or DEFAULT_PACE)


def set_server_prefs(session: Session, guild: int, new: ServerPrefs) -> None:
    session.write("INSERT OR REPLACE INTO guilds (id, threads, pace) VALUES (?, ?, ?)", guild, *new)


async def note_servers(session: Session, present: Collection[int], now: float) -> None:
    """Start the countdown for each server that the bot has left, and stop it for each that it is in."""
    session.many(
        "UPDATE guilds SET purge_at = ? WHERE id = ?",
        (
            (None if guild in present else now + KEPT_AFTER_REMOVAL, guild)
            for guild, purge_at in await session.all("SELECT id, purge_at FROM guilds")
            if (guild in present) != (purge_at is None)
        ),
    )


async def purge_some(session: Session, guild: int, now: float) -> list[int]:
    """Delete a batch of a departed server's games, and after the last the rest of it. Returns their ids."""
    if not await session.value("SELECT purge_at <= ? FROM guilds WHERE id = ?", now, guild):
        return []
    sql = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild = ? LIMIT 100) RETURNING id"
    gone = [game_id for (game_id,) in await session.all(sql, guild)]
    if not gone:
        session.write("DELETE FROM standings WHERE guild = ?", guild)
        session.write("DELETE FROM members WHERE guild = ?", guild)
        session.write("DELETE FROM guilds WHERE id = ?", guild)
    return gone
