"""Slow work on finished games: reviews and animations."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.limits import RateLimit, Refusal
from bot.play.model.table import MadeBy, Table
from bot.runtime.process_pool import JobFailed, ProcessPool
from bot.times import Clock
from render.language import lazy, tr
from rules.review import Choice, Review, choices, conclude, first_look, second_look, suspects

log = logging.getLogger(__name__)
T = TypeVar("T")


def own_choices(table: Table, number: int) -> list[Choice]:
    """Those that the seat's player made, and no computer for them."""
    made = choices(table.record(), number)
    return [each for each in made if table.log[each.number].by in (MadeBy.PLAYER, MadeBy.PLAN)]


class Reviews:
    def __init__(self, clock: Clock, niceness: int) -> None:
        refusal = lazy("That's too many reviews and animations in a short time.")
        self.limit = RateLimit(clock, 4, seconds=120, refusal=refusal)
        # Apart from the computers' pool, so that it delays no move.
        self.pool = ProcessPool(timeout=120, niceness=niceness)
        self._reviews: LRUCache[tuple[int, int], Review] = LRUCache(50)

    async def run(self, table: Table, user: int, job: Callable[[], T]) -> T:
        try:
            return await self.pool.run_for(user, job)
        except JobFailed as error:
            log.warning("Game %s: a review or animation failed (%s)", table.id, error)
            raise Refusal(tr("I couldn't finish that just now. Please try again in a few minutes.")) from None

    def cached(self, table: Table, seat: int) -> Review | None:
        return self._reviews.get((table.id, seat))

    async def review(self, table: Table, seat: int) -> Review:
        # A job for each move, so that other people's jobs come between them.
        user = table.seats[seat].user or 0
        first = [await self.run(table, user, partial(first_look, each)) for each in own_choices(table, seat)]
        second = [await self.run(table, user, partial(second_look, each)) for each in suspects(first)]
        review = self._reviews[table.id, seat] = conclude(first, second)
        return review
