"""Cells of a grid. A cell is a number, so that a step along a line is an addition."""

from collections.abc import Collection, Mapping
from functools import cache

from rules.cards import Card

Cell = int
Grid = Mapping[Cell, Card]

# Wider than any grid, so that walking off one edge never arrives at the other.
RIGHT, DOWN = 1, 16
LINES = (RIGHT, DOWN, DOWN + RIGHT, DOWN - RIGHT)
SIDES = (-DOWN, -RIGHT, RIGHT, DOWN)
SIDES_AND_CORNERS = (*LINES, *(-step for step in LINES))
COLUMNS = "abcdefghij"


def cell_at(column: int, row: int) -> Cell:
    """Both count from 0: cell_at(0, 0) is a1."""
    return row * DOWN + column


def column_of(cell: Cell) -> int:
    return cell % DOWN


def row_of(cell: Cell) -> int:
    return cell // DOWN


CELL_NAMES = {
    cell_at(column, row): f"{letter}{row + 1}" for row in range(10) for column, letter in enumerate(COLUMNS)
}
CELLS = {name: cell for cell, name in CELL_NAMES.items()}


def cells(names: str) -> tuple[Cell, ...]:
    return tuple(CELLS[name] for name in names.split())


def bounds(area: Collection[Cell]) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of some cells, inclusive."""
    columns = [cell % DOWN for cell in area]
    return min(columns), min(area) // DOWN, max(columns), max(area) // DOWN


@cache
def _room(box: tuple[int, int, int, int], limit: int) -> frozenset[Cell]:
    left, top, right, bottom = box
    return frozenset(
        cell_at(column, row)
        for row in range(bottom - limit + 1, top + limit)
        for column in range(right - limit + 1, left + limit)
    )


@cache
def _touching(cell: Cell, steps: tuple[int, ...]) -> frozenset[Cell]:
    return frozenset(cell + step for step in steps)


def open_after(
    grid: Grid, were_open: Collection[Cell], placed: Cell, steps: tuple[int, ...], limit: int
) -> tuple[Cell, ...]:
    """A floating grid's open cells, in reading order, now that it holds `placed`.

    `steps` says which cells touch, and `limit` how wide and tall the grid may grow.
    """
    reach = _touching(placed, steps).union(were_open) & _room(bounds(grid), limit)
    return tuple(sorted(reach.difference(grid)))
