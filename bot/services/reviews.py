"""Slow work on finished games: reviews and animations."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.limits import Refusal
from bot.services.process_pool import JobFailed, ProcessPool
from bot.tables.model import Table
from bot.tables.results import own_choices
from rules.review import Review, conclude, first_look, second_look, suspects

log = logging.getLogger(__name__)
T = TypeVar("T")


class ReviewService:
    def __init__(self, niceness: int) -> None:
        # Apart from the computers' pool, so that it delays no move.
        self._pool = ProcessPool(timeout=120, niceness=niceness)
        self._reviews: LRUCache[tuple[int, int], Review] = LRUCache(50)

    async def run(self, table: Table, user: int, job: Callable[[], T]) -> T:
        try:
            return await self._pool.run_for(user, job)
        except JobFailed as error:
            log.warning("Game %s: a review or animation failed (%s)", table.id, error)
            raise Refusal("I couldn't finish that just now. Please try again in a few minutes.") from None

    def cached(self, table: Table, seat: int) -> Review | None:
        return self._reviews.get((table.id, seat))

    async def review(self, table: Table, seat: int) -> Review:
        # A job for each move, so that other people's jobs come between them.
        user = table.seats[seat].user or 0
        first = [await self.run(table, user, partial(first_look, each)) for each in own_choices(table, seat)]
        second = [await self.run(table, user, partial(second_look, each)) for each in suspects(first)]
        review = self._reviews[table.id, seat] = conclude(first, second)
        return review

    async def stop(self) -> None:
        await self._pool.stop()
