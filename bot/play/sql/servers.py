"""What is kept of servers, and how it is removed."""

from collections.abc import Collection
from typing import NamedTuple

from bot.alerts import sql as alerts
from bot.alerts.model import GAME
from bot.limits import ROLE_PING_EVERY
from bot.play.model.pace import Pace
from bot.store.database import Due, Session

PURGE = Due("guilds", "purge_at", is_deadline=True)


class ServerPrefs(NamedTuple):
    threads: bool = False
    pace: Pace = Pace.DAILY
    lobby_role: int | None = None  # pinged for open lobbies
    at_once: bool = True  # for slow games that have the option and don't say


async def prefs(session: Session, guild: int) -> ServerPrefs:
    row = await session.one("SELECT threads, pace, lobby_role, at_once FROM guilds WHERE id = ?", guild)
    stored = ServerPrefs(*row or ())
    return stored._replace(pace=Pace(stored.pace or ServerPrefs().pace))


async def add(session: Session, guild: int) -> None:
    await session.write(
        "INSERT OR IGNORE INTO guilds (id, at_once) VALUES (?, ?)", guild, ServerPrefs().at_once
    )


async def set_prefs(session: Session, guild: int, new: ServerPrefs) -> None:
    await add(session, guild)
    sql = "UPDATE guilds SET (threads, pace, lobby_role, at_once) = (?, ?, ?, ?) WHERE id = ?"
    await session.write(sql, *new, guild)


async def note_role_ping(session: Session, guild: int, role: int, now: float) -> bool:
    """False, with nothing noted, if it was pinged not long ago or is no longer the server's choice."""
    sql = """UPDATE guilds SET role_pinged_at = ?
             WHERE id = ? AND lobby_role = ? AND coalesce(role_pinged_at, 0) <= ? RETURNING id"""
    return bool(await session.value(sql, now, guild, role, now - ROLE_PING_EVERY))


async def note_present(session: Session, present: Collection[int], purge_at: float, downtime: float) -> None:
    """Start the countdown for each server that the bot has left, and stop it for each that it is in."""
    counting = await session.all("SELECT id, purge_at IS NOT NULL FROM guilds")
    wrong = (guild for guild, is_counting in counting if is_counting == (guild in present))
    sql = "UPDATE guilds SET purge_at = ?, downtime = ? WHERE id = ?"
    await session.many(sql, ((None if guild in present else purge_at, downtime, guild) for guild in wrong))
    session.wake(PURGE)


async def is_to_be_purged(session: Session, guild: int, now: float, downtime: float) -> bool:
    sql = """UPDATE guilds SET purge_at = purge_at + ?1 - downtime, downtime = ?1 WHERE id = ?2
             RETURNING purge_at <= ?3"""
    return bool(await session.value(sql, downtime, guild, now))


async def purge_some_games(session: Session, guild: int) -> list[int]:
    sql = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild = ? LIMIT 100) RETURNING id"
    await alerts.purge(session, GAME, gone := await session.column(sql, guild))
    return gone


async def purge(session: Session, guild: int) -> None:
    await session.write("DELETE FROM members WHERE guild = ?", guild)
    await session.write("DELETE FROM bars WHERE guild = ?", guild)
    await session.write("DELETE FROM posts WHERE guild = ?", guild)
    await session.write("DELETE FROM guilds WHERE id = ?", guild)
