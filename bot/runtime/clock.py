"""The time, whatever is done to the host's clock."""

import logging
import time
from functools import cached_property

from bot.times import Clock

log = logging.getLogger(__name__)
_CLOSE = 5  # seconds


class SteadyClock:
    """Runs on steadily from when it is first read, and only Discord's word sets it."""

    def __init__(self, host_clock: Clock) -> None:
        self._host_clock = host_clock

    @cached_property
    def _lead(self) -> float:
        """Over the monotonic clock."""
        return self._host_clock() - time.monotonic()

    def __call__(self) -> float:
        steady, host = time.monotonic() + self._lead, self._host_clock()
        return host if abs(host - steady) < _CLOSE else steady  # the host's is the finer

    def heard(self, second: float, asked_at: float) -> None:
        """Discord's clock showed this whole second at some moment since `asked_at`, a monotonic time."""
        lead = self._lead
        nearest = min(max(lead, second - time.monotonic()), second + 1 - asked_at)
        if abs(nearest - lead) > _CLOSE:
            log.warning("Set my clock by Discord's, which differed by %+.0f s", nearest - lead)
            self._lead = nearest
