"""Where each of a server's own posts goes, and when it is next due."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Due, Session

POSTS = Due("posts", "due_at")
_GATHER = 10  # seconds, for several changes to make one edit


class Post(NamedTuple):
    id: int
    guild: int
    kind: str
    channel: int
    failures: int
    message: int | None
    edition: str
    version: int  # rises when it is asked for again


async def channels(session: Session, guild: int) -> dict[str, int]:
    """By kind."""
    return dict(await session.all("SELECT kind, channel FROM posts WHERE guild = ?", guild))


async def set_channel(session: Session, guild: int, kind: str, channel: int | None) -> None:
    """The first post shows at once that it works."""
    sql = "DELETE FROM posts WHERE (guild, kind) = (?, ?) AND channel IS NOT ?"
    await session.write(sql, guild, kind, channel)
    if channel:
        sql = "INSERT OR IGNORE INTO posts (guild, kind, channel, due_at) VALUES (?, ?, ?, 0)"
        await session.write(sql, guild, kind, channel)
        session.wake(POSTS)


async def follow(session: Session, guild: int, kind: str, channel: int | None, first_at: float) -> None:
    """For a post that nobody sets itself. A change of channel doesn't repeat it."""
    if channel:
        sql = """INSERT INTO posts (guild, kind, channel, due_at) VALUES (?, ?, ?, ?)
                 ON CONFLICT (guild, kind) DO UPDATE SET channel = excluded.channel"""
        await session.write(sql, guild, kind, channel, first_at)
        session.wake(POSTS)
    else:
        await set_channel(session, guild, kind, None)


async def refresh(session: Session, guilds: Iterable[int], kind: str, now: float) -> None:
    """Have it drafted again. One that is failing keeps to its retries."""
    sql = """UPDATE posts SET version = version + 1, due_at = iif(failures, due_at, min(due_at, ?))
             WHERE (guild, kind) = (?, ?)"""
    await session.many(sql, ((now + _GATHER, guild, kind) for guild in guilds))
    session.wake(POSTS)


async def put_off(session: Session, post: Post, at: float | None, failures: int) -> None:
    """Unless it was asked for again meanwhile."""
    sql = "UPDATE posts SET (due_at, failures) = (?1, ?2) WHERE id = ?3 AND (version = ?4 OR ?2)"
    await session.write(sql, at, failures, post.id, post.version)
    await session.write("DELETE FROM posts WHERE id = ? AND due_at IS NULL", post.id)


async def due(session: Session, post_id: int, now: float) -> Post | None:
    sql = """SELECT id, guild, kind, channel, failures, message, edition, version FROM posts
             WHERE id = ? AND due_at <= ?"""
    row = await session.one(sql, post_id, now)
    return Post(*row) if row else None


async def note_sent(session: Session, post: Post, message: int, edition: str) -> None:
    await session.write(
        "UPDATE posts SET (message, edition) = (?, ?) WHERE id = ?", message, edition, post.id
    )
