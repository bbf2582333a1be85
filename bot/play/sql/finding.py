"""Lists of games: a person's, a channel's and a server's."""

from typing import NamedTuple

from bot.play.model.table import DIRECT
from bot.store.database import Session


class OpenGame(NamedTuple):
    id: int
    waits_on_them: bool


async def open_for(session: Session, user: int, guild: int | None = None) -> list[OpenGame]:
    """A person's open games, with any begun in a direct message: those that wait on them first."""
    sql = f"""SELECT game_id, since IS NOT NULL AND move_at IS NULL AS mine
             FROM seats CROSS JOIN games ON games.id = game_id
             WHERE user = ?1 AND open = 1 AND (?2 IS NULL OR guild IN (?2, {DIRECT}))
             ORDER BY mine DESC, deadline IS NULL, deadline, since, game_id"""
    return [OpenGame(*row) for row in await session.all(sql, user, guild)]


async def lobbies(session: Session, user: int, guild: int | None) -> list[int]:
    """Those that need no invitation, in one server or else in each where this person has played."""
    sql = """SELECT id FROM games WHERE status = 'lobby' AND NOT invite_only AND guild IN (
                 SELECT ?2 UNION SELECT guild FROM members WHERE user = ?1 AND ?2 IS NULL
             ) ORDER BY id DESC"""
    return await session.column(sql, user, guild)


async def inviting(session: Session, user: int, guild: int | None = None) -> list[int]:
    """The lobbies that hold a seat for someone."""
    sql = """SELECT game_id FROM invitations CROSS JOIN games ON games.id = game_id
             WHERE user = ?1 AND answer = 'awaited' AND status = 'lobby' AND (?2 IS NULL OR guild = ?2)
             ORDER BY game_id"""
    return await session.column(sql, user, guild)


async def held_by(session: Session, user: int) -> list[int]:
    """The open games that a person sits in, and the lobbies that they opened."""
    sql = """SELECT game_id FROM seats WHERE user = ?1 AND open = 1
             UNION SELECT id FROM games WHERE host = ?1 AND status = 'lobby'"""
    return await session.column(sql, user)


async def naming(session: Session, user: int, guild: int | None) -> list[int]:
    """The open games that a person sits in, has resigned from, hosts or is invited to."""
    sql = """SELECT id FROM games WHERE status IN ('lobby', 'playing') AND (?2 IS NULL OR guild = ?2)
             AND id IN (
                 SELECT game_id FROM seats WHERE user = ?1 AND (open OR resigned)
                 UNION SELECT game_id FROM invitations WHERE user = ?1 AND answer = 'awaited'
                 UNION SELECT id FROM games WHERE host = ?1 AND status = 'lobby'
             )"""
    return await session.column(sql, user, guild)


async def open_in(session: Session, guild: int, channel: int | None = None) -> list[int]:
    """In a server, or in one channel and the threads that the bot made there."""
    sql = """SELECT id FROM games WHERE guild = ?1 AND status IN ('lobby', 'playing')
             AND (?2 IS NULL OR ?2 IN (channel, parent))"""
    return await session.column(sql, guild, channel)


async def count_public(session: Session, guild: int) -> int:
    """A server's lobbies, and its games with a table or a clock."""
    sql = """SELECT count(*) FROM games WHERE guild = ? AND status IN ('lobby', 'playing')
             AND channel IS NOT NULL AND origin IS NOT 'alone'"""
    return int(await session.value(sql, guild))


async def dealt_or_open(session: Session) -> list[int]:
    return await session.column("SELECT id FROM games WHERE seed != '' OR status = 'lobby' ORDER BY id")


async def has_joined(session: Session, user: int) -> bool:
    """Any game, in any server."""
    return await session.one("SELECT 1 FROM seats WHERE user = ? LIMIT 1", user) is not None
