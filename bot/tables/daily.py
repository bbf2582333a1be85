"""The daily deal: its calendar and its scoring. A day is a UTC date, written as 2027-01-31."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from typing import NamedTuple


class DayScore(NamedTuple):
    """One person's finished deal."""

    game: str
    day: str
    game_id: int
    user: int
    name: str
    username: str
    margin: int
    won: bool
    is_solitaire: bool
    par: int | None  # the hard computer's margin, once it has played

    @property
    def standing(self) -> tuple[bool, int]:
        """A lost solitaire is below any that was won."""
        return bool(self.won), self.margin

    @property
    def made_par(self) -> bool:
        return self.par is not None and self.margin >= self.par and not self.is_lost_solitaire

    @property
    def is_lost_solitaire(self) -> bool:
        return self.is_solitaire and not self.won


class MonthScore(NamedTuple):
    rank: int
    user: int
    name: str
    username: str
    stars: int
    deals: int


def day_at(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(1)).isoformat()


def day_ends(day: str) -> float:
    return datetime.combine(date.fromisoformat(day) + timedelta(1), time(), UTC).timestamp()


def streak(played: Collection[str], day: str) -> int:
    """Days in a row on which the deal was played to its end, up to this day or the one before."""
    if day not in played:
        day = day_before(day)
    count = 0
    while day in played:
        count, day = count + 1, day_before(day)
    return count


def margin(scores: Sequence[int]) -> int:
    """The first seat's lead over the best computer. In a solitaire, its score."""
    return scores[0] - max(scores[1:], default=0)


def rank(score: DayScore, scores: Sequence[DayScore]) -> int:
    """Among one deal's scores. Equal ones share a rank."""
    return 1 + sum(each.standing > score.standing for each in scores)


def by_deal(scores: Sequence[DayScore]) -> list[list[DayScore]]:
    """From scores that are in order of their deals."""
    return [list(deal) for _, deal in groupby(scores, lambda each: (each.day, each.game))]


def winners(deal: Sequence[DayScore]) -> list[DayScore]:
    top = max(each.standing for each in deal)
    return [each for each in deal if each.standing == top]


def month_table(scores: Sequence[DayScore]) -> list[MonthScore]:
    """A star for finishing a deal, for winning it, for matching the hard computer and for the day's best."""
    stars: Counter[int] = Counter()
    deals = Counter(each.user for each in scores)
    for deal in by_deal(scores):
        best = winners(deal)
        for each in deal:
            stars[each.user] += 1 + sum([each.won, each.made_par, each in best])
    names = {each.user: (each.name, each.username) for each in scores}
    return [
        MonthScore(1 + sum(other > own for other in stars.values()), user, *names[user], own, deals[user])
        for user, own in stars.most_common()
    ]
