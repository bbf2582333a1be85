"""What stood out in a week's games between people."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple


class Showing(NamedTuple):
    """One seat of one result."""

    game_id: int
    game: str
    seat: int
    team: int
    score: int
    place: int
    played_it_out: bool  # they neither resigned nor left it to the stand-in
    best_play: int
    gain: int  # in rating
    user: int | None
    name: str | None  # None for a computer, and for anyone who is no longer on the server's boards


class Climb(NamedTuple):
    name: str
    game: str
    gain: int


def _first_two(seats: Sequence[Showing]) -> list[Showing]:
    """Or none, unless the game was really played and both can be named."""
    first, *others = sorted(seats, key=lambda each: each.place)
    both = [first, *[each for each in others if each.team != first.team][:1]]
    is_fair = all(each.played_it_out for each in seats) and all(each.name for each in both)
    return both if is_fair and len(both) == 2 else []


def closest(week: Sequence[Showing]) -> list[Showing]:
    """Its first two. The gap is taken as a share of their scores, which run higher in some games."""

    def gap(both: Sequence[Showing]) -> float:
        return abs(both[0].score - both[1].score) / max(abs(both[0].score) + abs(both[1].score), 1)

    finishes = (_first_two(list(seats)) for _, seats in groupby(week, lambda each: each.game_id))
    return min(filter(None, finishes), key=gap, default=[])


def best_play(week: Sequence[Showing]) -> Showing | None:
    """The one furthest above what was a usual best in its game that week."""
    plays = [each for each in week if each.best_play > 0]
    usual = {
        game: fmean(each.best_play for each in plays if each.game == game)
        for game in {each.game for each in plays}
    }
    named = (each for each in plays if each.name)
    return max(named, key=lambda each: each.best_play / usual[each.game], default=None)


def climb(week: Sequence[Showing]) -> Climb | None:
    gains = Counter[tuple[str, str]]()
    for each in week:
        if each.name:
            gains[each.name, each.game] += each.gain
    return next((Climb(*who, gain) for who, gain in gains.most_common(1) if gain > 0), None)
