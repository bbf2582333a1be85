"""Pyramids, the towers that they make, and the scrapyard."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rules.game import replaced

RED, BLUE, YELLOW, ORANGE, BLACK, GREEN = COLOURS = ("red", "blue", "yellow", "orange", "black", "green")
SIZES = (1, 2, 3)


class Pyramid(NamedTuple):
    size: int  # in pips
    colour: str


Tower = tuple[Pyramid, ...]  # bottom first; empty once it has fallen
Towers = tuple[Tower, ...]  # one player's five. Players and records number them from 1, the code from 0
Scrapyard = tuple[tuple[str, ...], ...]  # for each size from 1, the colours of its pyramids, sorted

FIRST_TOWERS: Towers = tuple(tuple(Pyramid(size, each) for size in SIZES[::-1]) for each in COLOURS[:5])


class Damage(NamedTuple):
    left: Tower  # before change is made
    fallen: Tower
    change: int  # the size of the pyramid to put back, or 0


def colour(tower: Tower) -> str:
    return tower[-1].colour


@cache
def pips(tower: Tower) -> int:
    return sum(pyramid.size for pyramid in tower)


@cache
def damaged(tower: Tower, damage: int) -> Damage:
    height = len(tower)
    while height and damage > 0:
        height -= 1
        damage -= tower[height].size
    return Damage(tower[:height], tower[height:], max(-damage, 0))


def standing(towers: Towers) -> list[int]:
    return [at for at, tower in enumerate(towers) if tower]


def bounty(towers: Towers) -> int:
    """The points for toppling the next of a player's towers."""
    return towers.count(()) + 1


@lru_cache(maxsize=1024)
def by_colour(towers: Towers) -> Mapping[str, Sequence[int]]:
    found: dict[str, list[int]] = {}
    for at, tower in enumerate(towers):
        if tower:
            found.setdefault(tower[-1].colour, []).append(at)
    return found


def ways_to_use(towers: Towers, needed: str) -> Sequence[int | None]:
    """Just None for a player who has the colour; otherwise the green towers that could stand in."""
    found = by_colour(towers)
    return (None,) if needed in found else found.get(GREEN, ())


def scrapped(scrapyard: Scrapyard, pyramids: Iterable[Pyramid]) -> Scrapyard:
    for size, its_colour in pyramids:
        scrapyard = replaced(scrapyard, size - 1, tuple(sorted((*scrapyard[size - 1], its_colour))))
    return scrapyard


def salvaged(scrapyard: Scrapyard, pyramid: Pyramid) -> Scrapyard:
    heap = scrapyard[pyramid.size - 1]
    at = heap.index(pyramid.colour)
    return replaced(scrapyard, pyramid.size - 1, heap[:at] + heap[at + 1 :])


@lru_cache(maxsize=4096)
def colours_in(heap: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in COLOURS if each in heap)
