"""Slow work on finished games: reviews and animations."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.limits import Refusal
from bot.services.process_pool import JobFailed, ProcessPool
from bot.tables.model import MadeBy, Table
from rules.review import Mistake, costliest, final_choices, judge

log = logging.getLogger(__name__)
T = TypeVar("T")


class ReviewService:
    def __init__(self, niceness: int) -> None:
        # Apart from the computers' pool, so that it delays no move.
        self._pool = ProcessPool(timeout=120, niceness=niceness)
        self._reviews: LRUCache[tuple[int, int], list[Mistake]] = LRUCache(200)

    async def run(self, table: Table, user: int, job: Callable[[], T]) -> T:
        try:
            return await self._pool.run_for(user, job)
        except JobFailed as error:
            log.warning("Game %s: a review or animation failed (%s)", table.id, error)
            raise Refusal("I couldn't finish that just now. Please try again in a few minutes.") from None

    def cached(self, table: Table, seat: int) -> list[Mistake] | None:
        return self._reviews.get((table.id, seat))

    async def review(self, table: Table, seat: int) -> list[Mistake]:
        record = table.record()
        own = [at for at in final_choices(record, seat) if table.log[at].by in (MadeBy.PLAYER, MadeBy.PLAN)]
        # A job for each move, so that other people's jobs come between them.
        user = table.seats[seat].user or 0
        judged = [await self.run(table, user, partial(judge, record, at)) for at in own]
        mistakes = self._reviews[table.id, seat] = costliest(judged)
        return mistakes

    async def stop(self) -> None:
        await self._pool.stop()
