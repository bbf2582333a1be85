"""A server's own posts, which are about no game: each kind has a channel, and says when it is next due."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import NamedTuple

from bot.alerts.sender import Sender, nonce_for
from bot.chat.parts import Screen
from bot.store.database import Database, Due, Session
from bot.times import Clock

POSTS = Due("posts", "due_at")


class Draft(NamedTuple):
    screen: Screen | None  # None: there is nothing to say this time
    next_at: float | None = None  # None: this is the last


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


class Posts:
    def __init__(self, database: Database, clock: Clock, sender: Sender) -> None:
        self._run, self._clock, self._sender = database.run, clock, sender
        self.kinds: dict[str, Callable[[int], Awaitable[Draft]]] = {}  # each is given the server

    async def send(self, post_id: int) -> None:
        async with self._sender.turn(key := ("post", post_id)):
            sql = "SELECT guild, kind, channel, failures FROM posts WHERE id = ? AND due_at <= ?"
            if not (row := await self._run(Session.one, sql, post_id, self._clock())):
                return
            (guild, kind, channel, failures), fault = row, None
            screen, next_at = await self.kinds[kind](guild) if kind in self.kinds else Draft(None)
            if screen:
                sending = self._sender.post(channel, screen, nonce_for(kind, channel, next_at))
                doing = f"Server {guild}: could not send the {kind} post"
                fault = await self._sender.attempt(key, doing, sending)
            if fault and not fault.is_final(failures):
                next_at = min(fault.retry_at(failures, self._clock()), next_at or inf)
            failures = failures + 1 if fault else 0
            await self._sender.record(key, partial(self._run, _put_off, post_id, next_at, failures))


async def _put_off(session: Session, post_id: int, at: float | None, failures: int) -> None:
    await session.write("UPDATE posts SET (due_at, failures) = (?, ?) WHERE id = ?", at, failures, post_id)
    await session.write("DELETE FROM posts WHERE id = ? AND due_at IS NULL", post_id)
