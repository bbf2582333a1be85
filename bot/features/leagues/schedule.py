"""Who is in which division, and who sits at which table."""

from collections import Counter
from itertools import combinations
from math import ceil

DIVISION = 6  # people at most

Seating = tuple[int, ...]  # by seat, a division's members counted from 0


def division_sizes(people: int) -> list[int]:
    """As few as will do, and as even as can be, with any odd ones in the higher."""
    count = ceil(people / DIVISION)
    size, odd = divmod(people, count)
    return [size + 1] * odd + [size] * (count - odd)


def _rotations(first: Seating, people: int) -> list[Seating]:
    """Everyone has each seat once."""
    return [tuple((member + step) % people for member in first) for step in range(people)]


def _round_robin(people: int) -> list[Seating]:
    """Each pair meets once, and everyone goes first in half of their games, or as near as can be."""
    pairs = combinations(range(people), 2)
    return [(one, other) if (other - one) % 2 else (other, one) for one, other in pairs]


def _unevenness(games: list[Seating], people: int) -> int:
    met = Counter(pair for game in games for pair in combinations(sorted(game), 2))
    meetings = [met[pair] for pair in combinations(range(people), 2)]
    return max(meetings) - min(meetings)


def fixtures(people: int, players: int) -> list[Seating]:
    """A division's games. Everyone plays as many, and meets everyone. A small one has smaller tables."""
    if players == 2 < people:
        return _round_robin(people)
    firsts = combinations(range(people), min(players, people))
    return min((_rotations(first, people) for first in firsts), key=lambda games: _unevenness(games, people))
