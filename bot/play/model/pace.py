"""How long a move may take."""

from enum import StrEnum
from typing import NamedTuple

from bot.times import DAY, HOUR, MINUTE


class Timing(NamedTuple):
    """In seconds."""

    move: float | None  # None: there is no clock
    usual_wait: float  # a guess at a real wait, for the lobby's estimate
    lobby: float  # how long a lobby stays open
    between_nudges: float
    between_calls: float = HOUR  # to one person, in whichever of their games


class Pace(StrEnum):
    LIVE = "live"
    HOURS = "hours"
    DAILY = "daily"
    RELAXED = "relaxed"
    NO_CLOCK = "none"

    @property
    def timing(self) -> Timing:
        return _TIMINGS[self]


_TIMINGS = {
    Pace.LIVE: Timing(move=2 * MINUTE, usual_wait=25, lobby=HOUR, between_nudges=MINUTE, between_calls=0),
    Pace.HOURS: Timing(
        move=4 * HOUR, usual_wait=HOUR, lobby=DAY, between_nudges=HOUR, between_calls=HOUR / 2
    ),
    Pace.DAILY: Timing(move=DAY, usual_wait=6 * HOUR, lobby=2 * DAY, between_nudges=6 * HOUR),
    Pace.RELAXED: Timing(move=3 * DAY, usual_wait=18 * HOUR, lobby=4 * DAY, between_nudges=DAY),
    Pace.NO_CLOCK: Timing(move=None, usual_wait=6 * HOUR, lobby=4 * DAY, between_nudges=DAY),
}
