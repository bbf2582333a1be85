"""Points and places in a league. They are worked out from its games' results, and never stored."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from bot.features.leagues.model import Entrant, League
from bot.play.model.table import Closed, Status

AHEAD, LEVEL = 2, 1  # points for each opponent


class Showing(NamedTuple):
    """One person in one game."""

    user: int
    place: int
    score: int
    resigned: bool = False
    took_part: bool = True
    moved: bool = True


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

    def rivals(self, own: Showing) -> list[Showing]:
        return [seat for seat in self.seats if seat.user != own.user]

    def is_absent(self, own: Showing) -> bool:
        """Someone whose opponents all resigned has won, however little they had played."""
        if self.status is not Status.FINISHED:
            return self.closed_for is Closed.EVERYONE_LEFT
        return not own.took_part and (own.resigned or not all(each.resigned for each in self.rivals(own)))

    def has_forfeited(self, own: Showing) -> bool:
        return self.is_absent(own) or (self.status is Status.FINISHED and own.resigned)

    def is_walkover_for(self, own: Showing) -> bool:
        return not own.resigned and all(each.resigned and not each.took_part for each in self.rivals(own))

    def was_played_by(self, own: Showing) -> bool:
        is_over = self.status is Status.FINISHED
        return is_over and own.took_part and own.moved and not self.is_walkover_for(own)

    def points(self, own: Showing, other: Showing) -> int:
        if self.has_forfeited(own):
            return 0
        if self.has_forfeited(other) or own.place < other.place:
            return AHEAD
        return LEVEL if own.place == other.place else 0


class TieBreak(Enum):
    """In the order that they are tried."""

    FORFEITS = auto()
    HEAD_TO_HEAD = auto()
    LEAD = auto()


class Line(NamedTuple):
    rank: int
    entrant: Entrant
    points: int = 0
    played: int = 0
    games: int = 0
    forfeits: int = 0
    is_struck: bool = False  # as in chess, for playing under half of their games: none of them counts
    has_played: bool = False  # a real game that counts
    tie_break: TieBreak | None = None  # what puts them above the next, who has as many points

    @property
    def is_out(self) -> bool:
        return self.is_struck or self.entrant.is_out

    @property
    def is_winner(self) -> bool:
        return self.rank == 1 and self.points > 0 and self.has_played and not self.is_out


Division = list[Line]  # the best first
Meeting = tuple[Fixture, Showing, Showing]  # one's own, and an opponent's


def _games_of(user: int, fixtures: Sequence[Fixture]) -> list[tuple[Fixture, Showing]]:
    return [(game, seat) for game in fixtures if game.counts for seat in game.seats if seat.user == user]


def _is_struck(entrant: Entrant, fixtures: Sequence[Fixture]) -> bool:
    """A walkover that they were given counts neither way, and a game resigned late counts as played."""
    every = _games_of(entrant.user, fixtures)
    own = [(game, seat) for game, seat in every if not game.is_walkover_for(seat)]
    missed = sum(game.is_absent(seat) or (game.is_open and entrant.has_withdrawn) for game, seat in own)
    return missed * 2 > len(own)


def _meetings(user: int, fixtures: Sequence[Fixture], struck: Collection[int]) -> list[Meeting]:
    over = [(game, own) for game, own in _games_of(user, fixtures) if game.status is Status.FINISHED]
    every = [(game, own, other) for game, own in over for other in game.rivals(own)]
    return [
        (game, own, other) for game, own, other in every if user not in struck and other.user not in struck
    ]


def _line(
    entrant: Entrant, fixtures: Sequence[Fixture], meetings: Sequence[Meeting], is_struck: bool
) -> Line:
    own = _games_of(entrant.user, fixtures)
    return Line(
        rank=0,
        entrant=entrant,
        points=sum(game.points(seat, other) for game, seat, other in meetings),
        played=sum(not game.is_open for game, _ in own),
        games=len(own),
        forfeits=sum(game.has_forfeited(seat) for game, seat in own),
        is_struck=is_struck,
        has_played=any(game.was_played_by(seat) for game, seat, _ in meetings),
    )


def _standing(line: Line) -> tuple[bool, bool, int]:
    return not line.is_struck, not line.is_out, line.points


def _tie_breaks(line: Line, lines: Sequence[Line], meetings: Sequence[Meeting]) -> tuple[int, int, int]:
    """One figure for each TieBreak. The higher is the better."""
    level = [each for each in lines if _standing(each) == _standing(line)]
    tied = [each.entrant.user for each in level if each.forfeits == line.forfeits]
    head_to_head = sum(game.points(own, other) for game, own, other in meetings if other.user in tied)
    lead = 0
    for game, own, other in meetings:
        if not game.has_forfeited(own) and not game.has_forfeited(other):
            lead += own.score - other.score
    return -line.forfeits, head_to_head, lead


def _ranked(entrants: Sequence[Entrant], fixtures: Sequence[Fixture]) -> Division:
    users = {each.user for each in entrants}
    fixtures = [game for game in fixtures if game.seats[0].user in users]
    struck = {each.user for each in entrants if _is_struck(each, fixtures)}
    meetings = {user: _meetings(user, fixtures, struck) for user in users}
    lines = [_line(each, fixtures, meetings[each.user], each.user in struck) for each in entrants]
    breaks = {line: _tie_breaks(line, lines, meetings[line.entrant.user]) for line in lines}
    keys = {line: (_standing(line), breaks[line]) for line in lines}
    ranks = {line: 1 + sum(other > keys[line] for other in keys.values()) for line in lines}
    lines.sort(key=lambda line: (ranks[line], line.entrant.seed))
    decided = {}
    for line, below in pairwise(lines):
        if _standing(line) == _standing(below) and not line.is_out:
            figures = zip(TieBreak, breaks[line], breaks[below], strict=True)
            decided[line] = next((name for name, own, other in figures if own != other), None)
    return [line._replace(rank=ranks[line], tie_break=decided.get(line)) for line in lines]


def divisions(league: League, fixtures: Sequence[Fixture]) -> list[Division]:
    """None before it has started."""
    count = max((each.division for each in league.entrants), default=0)
    return [_ranked(league.in_division(number), fixtures) for number in range(1, count + 1)]


def steps(tables: Sequence[Division]) -> dict[int, int]:
    """By user, 1 or -1: each division's winner changes places with the last of the one above."""
    moved: dict[int, int] = {}
    for upper, lower in pairwise(tables):
        if lower[0].is_winner:
            moved |= {lower[0].entrant.user: 1, upper[-1].entrant.user: -1}
    return moved


def carried_over(tables: Sequence[Division]) -> list[Entrant]:
    """Next season's order."""
    lists, moved = [list(division) for division in tables], steps(tables)
    for upper, lower in pairwise(lists):
        if moved.get(lower[0].entrant.user) == 1:
            relegated, promoted = upper.pop(), lower.pop(0)
            # In the middle, so that each has changed division even if the edges then move.
            upper.insert(len(upper) // 2, promoted)
            lower.insert(len(lower) // 2, relegated)
    staying = [line.entrant for each in lists for line in each if not line.is_out]
    return [Entrant(each.user, each.name, each.username, seed) for seed, each in enumerate(staying)]
