"""Where the floating grid can grow: `open_after`, worked out cell by cell in advance for speed."""

from bisect import insort
from collections.abc import Iterable

from rules.cards import EXCUSE
from rules.cells import CELL_NAMES, SIDES_AND_CORNERS, Cell, Grid, open_after

LIMIT = 6
# The other cells that can share a grid with each cell.
_REACH = {
    cell: frozenset(open_after({cell: EXCUSE}, CELL_NAMES, cell, SIDES_AND_CORNERS, LIMIT))
    for cell in CELL_NAMES
}
_TOUCHING = {
    cell: [cell + step for step in SIDES_AND_CORNERS if cell + step in CELL_NAMES] for cell in CELL_NAMES
}


def fits(grid: Grid, cell: Cell) -> bool:
    """Whether the grid could grow as far as an empty cell."""
    return cell in _REACH and _REACH[cell].issuperset(grid)


def opened(grid: Grid, were_open: Iterable[Cell], placed: Cell) -> tuple[Cell, ...]:
    """The open cells in reading order, now that the grid holds `placed`. `were_open` is in that order too."""
    reach = _REACH[placed]
    now = [cell for cell in were_open if cell in reach]
    for cell in _TOUCHING[placed]:
        if cell not in grid and cell not in now and _REACH[cell].issuperset(grid):
            insort(now, cell)
    return tuple(now)
