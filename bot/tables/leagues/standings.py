"""Points and places in a league. They are worked out from its games' results, and never stored."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.tables.leagues.model import Entrant, League
from bot.tables.model import Closed, Status

AHEAD, LEVEL = 2, 1  # points for each opponent


class Showing(NamedTuple):
    """One person in one game."""

    user: int
    place: int
    score: int
    resigned: bool = False
    took_part: bool = True

    @property
    def forfeited(self) -> bool:
        return self.resigned or not self.took_part


class Fixture(NamedTuple):
    id: int
    status: Status
    closed_for: Closed | None
    seats: Sequence[Showing]

    @property
    def is_open(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def counts(self) -> bool:
        """Not if it was cancelled or voided."""
        return self.closed_for in (None, Closed.EVERYONE_LEFT)

    @property
    def showings(self) -> Sequence[Showing]:
        """Someone whose opponents all resigned has won, however little they had played."""
        if sum(not seat.resigned for seat in self.seats) > 1:
            return self.seats
        return [seat if seat.resigned else seat._replace(took_part=True) for seat in self.seats]


class Line(NamedTuple):
    rank: int
    entrant: Entrant
    points: int
    played: int
    games: int
    forfeits: int
    absences: int

    @property
    def is_absentee(self) -> bool:
        return self.absences * 2 > self.games


Division = list[Line]  # the best first


def _points(own: Showing, other: Showing) -> int:
    if own.forfeited:
        return 0
    if other.forfeited or own.place < other.place:
        return AHEAD
    return LEVEL if own.place == other.place else 0


def _meetings(user: int, fixtures: Sequence[Fixture]) -> list[tuple[Showing, Showing]]:
    return [
        (own, other)
        for game in fixtures
        if game.status is Status.FINISHED
        for own in game.showings
        for other in game.showings
        if own.user == user and other.user != user
    ]


def _line(entrant: Entrant, fixtures: Sequence[Fixture]) -> Line:
    own = [
        (game, seat)
        for game in fixtures
        for seat in game.showings
        if seat.user == entrant.user and game.counts
    ]
    finished = [seat for game, seat in own if game.status is Status.FINISHED]
    deserted = sum(game.closed_for is Closed.EVERYONE_LEFT for game, _ in own)
    return Line(
        rank=0,
        entrant=entrant,
        points=sum(_points(*pair) for pair in _meetings(entrant.user, fixtures)),
        played=sum(not game.is_open for game, _ in own),
        games=len(own),
        forfeits=deserted + sum(seat.forfeited for seat in finished),
        absences=deserted + sum(not seat.took_part for seat in finished),
    )


def _tie_breaks(user: int, tied: Collection[int], fixtures: Sequence[Fixture]) -> tuple[int, int]:
    """Points against those who are level with them, and then their total lead in score."""
    meetings = _meetings(user, fixtures)
    contested = [(own, other) for own, other in meetings if not own.forfeited and not other.forfeited]
    return (
        sum(_points(own, other) for own, other in meetings if other.user in tied),
        sum(own.score - other.score for own, other in contested),
    )


def _ranked(entrants: Sequence[Entrant], fixtures: Sequence[Fixture]) -> Division:
    lines = {each.user: _line(each, fixtures) for each in entrants}
    main = {
        user: (not line.entrant.has_withdrawn, line.points, -line.forfeits) for user, line in lines.items()
    }
    keys = {
        user: (*key, *_tie_breaks(user, [other for other in main if main[other] == key], fixtures))
        for user, key in main.items()
    }
    ranked = (
        line._replace(rank=1 + sum(other > keys[user] for other in keys.values()))
        for user, line in lines.items()
    )
    return sorted(ranked, key=lambda line: (line.rank, line.entrant.seed))


def divisions(league: League, fixtures: Sequence[Fixture]) -> list[Division]:
    """None before it has started."""
    count = max((each.division for each in league.entrants), default=0)
    return [
        _ranked([each for each in league.entrants if each.division == number], fixtures)
        for number in range(1, count + 1)
    ]


def champions(top: Division) -> set[int]:
    return {
        line.entrant.user for line in top if line.rank == 1 and line.points and not line.entrant.has_withdrawn
    }


def carried_over(tables: Sequence[Division]) -> list[Entrant]:
    """Next season's order: each division's winner changes places with the last of the one above."""
    lists = [list(division) for division in tables]
    for upper, lower in pairwise(lists):
        relegated, promoted = upper.pop(), lower.pop(0)
        # In the middle, so that it is one division up even if the edges then move.
        upper.insert(len(upper) // 2, promoted)
        lower.insert(0, relegated)
    staying = [line.entrant for each in lists for line in each if not line.is_absentee]
    return [
        Entrant(each.user, each.name, each.username, seed)
        for seed, each in enumerate(staying)
        if not each.has_withdrawn
    ]
