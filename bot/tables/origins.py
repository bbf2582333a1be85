"""Where a game came from, and all that the rest of the bot does differently for it."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from bot.tables.daily import day_ends


@dataclass(frozen=True)
class Origin:
    """A game that a player opened. The fields of the other kinds are columns of `games`."""

    kind: ClassVar[str] = ""  # a word for titles
    is_private: ClassVar[bool] = False  # no table and no spectators
    # Arranged for its players, so they can't call it off or cut a holiday short, and no limit of theirs
    # keeps them out of it. When its time is up it is played out rather than closed.
    is_arranged: ClassVar[bool] = False

    ends_at: float | None = field(default=None, kw_only=True)  # when its time is up

    @property
    def hidden_until(self) -> float:
        return 0

    def extended(self, seconds: float) -> Self:
        return replace(self, ends_at=self.ends_at and self.ends_at + seconds)


@dataclass(frozen=True)
class DailyDeal(Origin):
    kind = "daily"
    is_private = True

    day: str

    @property
    def hidden_until(self) -> float:
        return day_ends(self.day)


@dataclass(frozen=True)
class LeagueGame(Origin):
    kind = "league"
    is_arranged = True

    league: int
