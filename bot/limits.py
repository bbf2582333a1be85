"""Limits of size and rate, each well above real use (docs/hosting.md lists them)."""

from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from bot.text import when
from bot.times import Clock
from render.language import Lazy, tr

GAMES_PER_PERSON = 50
GAMES_PER_SERVER = 500
RATED_MEETINGS = 5  # games of one kind in a week, between the same opponents
# Invitations in a day that weren't accepted:
INVITATIONS_BETWEEN = 3  # from one person to another
INVITATIONS_FROM = 20
INVITATIONS_TO = 10
BLOCKS = 100  # people whom one person has blocked
ROLE_PING_EVERY = 3600  # seconds, in one server
SPARE_MOVES = 30  # moves in a row while not awaited, such as changing a pick
SERVERS_ASKED = 10  # a bot in no more than these asks each whether someone who writes to it is a member
LAST_PAGE = 10**6  # of any list, which keeps an offset within SQLite's integers
RECORD_BYTES = 1_000_000
RECORD_FILE_BYTES = 64_000_000
RECORD_FILE_LINES = 2_000_000  # that aren't blank
RECORD_NESTING = 32
DAILY_BACKUPS = 5


class Refusal(Exception):
    """A request that can't be granted. The message is for the person who made it, and nothing changed."""


class Refusals:
    """For a request of several parts, of which the good ones stand."""

    def __init__(self) -> None:
        self.reasons: dict[str, str] = {}  # by part

    @contextmanager
    def noting(self, part: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.reasons[part] = str(refusal)

    def check(self) -> None:
        """For when nothing changed."""
        if self.reasons:
            raise Refusal("\n".join(self.reasons.values()))


class RateLimit:
    """Lets each person do something `burst` times at once, and once more every `seconds`."""

    def __init__(self, clock: Clock, burst: int, seconds: float, refusal: Lazy) -> None:
        self._clock, self._burst, self._seconds, self._refusal = clock, burst, seconds, refusal
        self._spent_until: LRUCache[int, float] = LRUCache(10_000)

    def spend(self, user: int) -> None:
        now = self._clock()
        until = max(self._spent_until.get(user, now), now) + self._seconds
        if (free_at := until - self._burst * self._seconds) > now + 0.001:
            raise Refusal(tr("{refusal} Try again {when}.", refusal=self._refusal, when=when(free_at + 1)))
        self._spent_until[user] = until

    def restore(self, user: int) -> None:
        self._spent_until.pop(user, None)
