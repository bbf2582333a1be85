"""Where a game came from, and all that the rest of the bot does differently for it."""

from dataclasses import dataclass
from typing import ClassVar

from bot.tables.daily import day_ends


@dataclass(frozen=True)
class Origin:
    """A game that a player opened. The fields of the other kinds are columns of `games`."""

    kind: ClassVar[str] = ""  # a word for titles
    is_private: ClassVar[bool] = False  # no table and no spectators, and hidden until its time is up
    # Arranged for its players, so they can't call it off, and no limit of theirs keeps them out of it.
    # When its time is up it is played out rather than closed.
    is_arranged: ClassVar[bool] = False

    @property
    def time_up_at(self) -> float | None:
        return None


@dataclass(frozen=True)
class DailyDeal(Origin):
    kind = "daily"
    is_private = True

    day: str

    @property
    def time_up_at(self) -> float:
        return day_ends(self.day)


@dataclass(frozen=True)
class LeagueGame(Origin):
    kind = "league"
    is_arranged = True

    league: int
    ends_at: float

    @property
    def time_up_at(self) -> float:
        return self.ends_at
