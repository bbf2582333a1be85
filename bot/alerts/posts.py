"""A server's own posts, which are about no game: each kind has a channel, and says when it is next due."""

from collections.abc import Awaitable, Callable
from functools import partial
from math import inf
from typing import NamedTuple

from bot.alerts import post_sql
from bot.alerts.sender import Sender, nonce_for
from bot.chat import errors
from bot.chat.parts import Screen
from bot.store.database import Database
from bot.times import Clock


class Draft(NamedTuple):
    screen: Screen | None  # None: there is nothing to say this time
    next_at: float | None = None  # None: this is the last
    edition: str = ""  # if set, it takes the last one's place: by an edit, if that was the same edition


class Posts:
    def __init__(self, database: Database, clock: Clock, sender: Sender) -> None:
        self._run, self._clock, self._sender = database.run, clock, sender
        self.kinds: dict[str, Callable[[int], Awaitable[Draft]]] = {}  # each is given the server

    async def send(self, post_id: int) -> None:
        async with self._sender.turn(key := ("post", post_id)):
            if not (post := await self._run(post_sql.due, post_id, self._clock())):
                return
            async with self._sender.languages.in_server(post.guild):
                draft = await self.kinds[post.kind](post.guild) if post.kind in self.kinds else Draft(None)
            doing, next_at = f"Server {post.guild}: could not send the {post.kind} post", draft.next_at
            fault = await self._sender.attempt(key, doing, self._show(post, draft))
            if fault and not fault.is_final(post.failures):
                next_at = min(fault.retry_at(post.failures, self._clock()), next_at or inf)
            failures = post.failures + 1 if fault else 0
            await self._sender.record(key, partial(self._run, post_sql.put_off, post, next_at, failures))

    async def _show(self, post: post_sql.Post, draft: Draft) -> None:
        if not draft.screen:
            return
        if post.message and draft.edition == post.edition:
            with errors.unless_passing("A post stays as it was"):  # also if a moderator has deleted it
                await self._sender.edit(post.channel, post.message, draft.screen)
            return
        if post.message:
            with errors.unless_passing("The last post stays"):
                await self._sender.remove(post.channel, post.message)
        nonce = nonce_for(post.kind, post.channel, draft.next_at)
        sent = await self._sender.post(post.channel, draft.screen, nonce)
        if draft.edition:
            note = partial(self._run, post_sql.note_sent, post, sent.id, draft.edition)
            await self._sender.record(("post", post.id), note)
