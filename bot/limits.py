"""Limits of size and rate, each well above real use (docs/hosting.md lists them)."""

from collections import OrderedDict
from typing import Generic, TypeVar

GAMES_PER_PERSON = 50
GAMES_PER_SERVER = 500
SPARE_MOVES = 30  # moves in a row while not awaited, such as changing a pick
RECORD_BYTES = 1_000_000
RECORD_FILE_BYTES = 64_000_000
RECORD_NESTING = 32

K = TypeVar("K")
T = TypeVar("T")


class Refusal(Exception):
    """A request that can't be granted. The message is for the person who made it, and nothing changed."""


class Recent(Generic[K, T]):
    """A mapping that forgets what was used longest ago."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._items: OrderedDict[K, T] = OrderedDict()

    def get(self, key: K) -> T | None:
        if key in self._items:
            self._items.move_to_end(key)
        return self._items.get(key)

    def put(self, key: K, item: T) -> None:
        self._items[key] = item
        self._items.move_to_end(key)
        if len(self._items) > self._size:
            self._items.popitem(last=False)

    def drop(self, key: K) -> None:
        self._items.pop(key, None)

    def clear(self) -> None:
        self._items.clear()


class Allowance:
    """Lets each person do something `burst` times at once, and once more every `seconds`."""

    def __init__(self, burst: int, seconds: float, what: str) -> None:
        self._burst, self._seconds, self._what = burst, seconds, what
        self._spent_until: Recent[int, float] = Recent(10_000)

    def spend(self, user: int, now: float) -> None:
        until = max(self._spent_until.get(user) or now, now) + self._seconds
        if (free_at := until - self._burst * self._seconds) > now + 0.001:
            raise Refusal(
                f"That's too many {self._what} in a short time. Try again <t:{int(free_at) + 1}:R>."
            )
        self._spent_until.put(user, until)

    def restore(self, user: int) -> None:
        self._spent_until.drop(user)
