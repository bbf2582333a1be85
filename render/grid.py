"""A grid of tiles with its row and column labels."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from render.canvas import MARGIN, WIDTH, Canvas, Sprite, layered
from render.cards import tile
from render.palette import FADED, LINE, MUTED, PANEL, SKY, WHITE, sign_colour
from render.text import signed, text
from render.widgets import plan_mark, slab
from rules.cards import Card
from rules.cells import CELL_NAMES, COLUMNS, Cell, bounds, column_of, row_of

_LABELS = 34
_GAP = 8


class Pencilled(NamedTuple):
    """A card that the viewer plans to place."""

    card: Card
    cell: Cell
    label: str = ""


class GridLayout:
    """Where each of some cells goes, centred, below `top`."""

    def __init__(self, area: Collection[Cell], top: int, largest: int = 116) -> None:
        self._left, self._top, right, bottom = bounds(area)
        self._columns, self._rows = right - self._left + 1, bottom - self._top + 1
        room = WIDTH - 2 * MARGIN - _LABELS + _GAP
        self.pitch = min(largest + _GAP, room // max(self._columns, self._rows)) // 2 * 2
        self.size = self.pitch - _GAP
        self._x = (WIDTH - self._columns * self.pitch + _LABELS) // 2
        self._y = top + _LABELS
        self.bottom = self._y + self._rows * self.pitch

    def middle(self, cell: Cell) -> tuple[float, float]:
        return (
            self._x + (column_of(cell) - self._left + 0.5) * self.pitch,
            self._y + (row_of(cell) - self._top + 0.5) * self.pitch,
        )

    def draw_plans(self, canvas: Canvas, plans: Collection[Pencilled]) -> None:
        """A cell that two cards share shows only their labels."""
        for card, cell, label in plans:
            (x, y), size = self.middle(cell), self.size
            ring = slab(size + 6, size + 6, None, SKY, 7, size // 9 + 3)
            if len(labels := [each.label for each in plans if each.cell == cell]) > 1:
                canvas.overlay([(ring, x, y), (plan_mark(" ".join(labels)), x, y)])
                continue
            canvas.overlay([(tile(card, size, FADED), x, y), (ring, x, y)])
            if label:
                canvas.overlay([(plan_mark(label), x - size / 2 + 10, y - size / 2 + 10)])

    def draw_labels(self, canvas: Canvas) -> None:
        for at in range(self._columns):
            label = text(COLUMNS[self._left + at], 28, MUTED)
            canvas.stamp(label, self._x + (at + 0.5) * self.pitch, self._y - 20)
        for at in range(self._rows):
            label = text(str(self._top + at + 1), 28, MUTED)
            canvas.stamp(label, self._x - 20, self._y + (at + 0.5) * self.pitch)


@lru_cache(maxsize=1024)
def open_cell(cell: Cell, size: int, live: bool = False, points: int | None = None) -> Sprite:
    """An empty cell. If it is `live`, it can be chosen now, and has its name and any points to show."""
    middle, name = size / 2, CELL_NAMES[cell]
    edge = LINE
    if points:
        edge = sign_colour(points)
    stamps = [(slab(size, size, PANEL if live else None, edge, 3, size // 9), middle, middle)]
    if live and points is None:
        stamps.append((text(name, max(28, round(size * 0.3)), MUTED), middle, middle))
    elif points is not None:
        stamps.append((text(name, 28, WHITE), middle, size * 0.26))
        stamps.append(
            (text(signed(points), max(30, round(size * 0.38)), sign_colour(points)), middle, size * 0.68)
        )
    return layered(size, size, stamps)
