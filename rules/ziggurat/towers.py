"""Pyramids, the towers that they make, and the scrapyard."""

from collections.abc import Iterable, Sequence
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
Skyline = tuple[str, ...]  # the colour of each of those towers; "" for a fallen one
Scrapyard = tuple[tuple[str, ...], ...]  # for each size from 1, the colours of its pyramids, sorted

FIRST_TOWERS: Towers = tuple(tuple(Pyramid(size, each) for size in SIZES[::-1]) for each in COLOURS[:5])
RUBBLE: Towers = ((),) * len(FIRST_TOWERS)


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


def skyline(towers: Towers) -> Skyline:
    return tuple([tower[-1].colour if tower else "" for tower in towers])


def stand_ins(tops: Skyline, needed: str) -> Sequence[int | None]:
    """Just None for a player who has the colour; otherwise the green towers that could stand in."""
    if needed in tops:
        return (None,)
    return [at for at, top in enumerate(tops) if top == GREEN] if GREEN in tops else ()


def ways_to_use(towers: Towers, needed: str) -> Sequence[int | None]:
    return stand_ins(skyline(towers), needed)


def scrapped(scrapyard: Scrapyard, pyramids: Iterable[Pyramid]) -> Scrapyard:
    for size, its_colour in pyramids:
        scrapyard = replaced(scrapyard, size - 1, tuple(sorted((*scrapyard[size - 1], its_colour))))
    return scrapyard


def salvaged(scrapyard: Scrapyard, pyramid: Pyramid) -> Scrapyard:
    heap = scrapyard[pyramid.size - 1]
    at = heap.index(pyramid.colour)
    return replaced(scrapyard, pyramid.size - 1, heap[:at] + heap[at + 1 :])


def swapped(scrapyard: Scrapyard, given: Pyramid, taken: str) -> Scrapyard:
    heap = list(scrapyard[given.size - 1])
    heap[heap.index(taken)] = given.colour
    return replaced(scrapyard, given.size - 1, tuple(sorted(heap)))


@lru_cache(maxsize=16384)
def colours_in(heap: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in COLOURS if each in heap)
