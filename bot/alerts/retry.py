"""When a message that didn't go is tried again, and when it is given up."""

from typing import NamedTuple

from bot.times import DAY, MINUTE

_TRIES = 8  # in a channel that refuses: about two days


class Fault(NamedTuple):
    is_lasting: bool  # trying again soon would only fail again
    is_blocked: bool = False  # by the server's AutoMod

    def retry_at(self, failures: int, now: float) -> float:
        """Seconds after a passing fault, and longer after a lasting one. `failures` came before it."""
        doubling: int = 2 ** min(failures, 12)
        return now + (min(10 * MINUTE * doubling, DAY) if self.is_lasting else min(2 * doubling, 5 * MINUTE))

    def is_final(self, failures: int) -> bool:
        """For a message that nobody is waiting to act on. Any other is tried for as long as they are."""
        return self.is_lasting and failures >= _TRIES
