"""A Quincunx play explained: each part marked where it happened."""

from functools import lru_cache
from itertools import pairwise

from render.canvas import Canvas, Point, Sprite, Stamp, layered
from render.cards import tile_ink
from render.grid import GridLayout
from render.palette import GOLD, INK, MARKER, SKY, sign_colour
from render.text import signed, text
from render.widgets import line_between, pill, row, slab
from rules.cells import Cell, Grid
from rules.quincunx.board import Placed
from rules.quincunx.scoring import ACE_SUM, BOX, DRAW, POWER, SUM, Part


def _label(parts: list[Part]) -> Sprite:
    """One pill for all that a gap scores."""
    points = sum(part.points for part in parts)
    is_bonus = any(part.kind not in (SUM, ACE_SUM, DRAW) for part in parts)
    return pill(signed(points), 28, MARKER if is_bonus else sign_colour(points), INK, INK)


@lru_cache(maxsize=4)
def draw_mark(count: int) -> Sprite:
    """The back of a small card, with how many are drawn."""
    return layered(28, 36, [(slab(28, 36, SKY, radius=5), 14, 18), (text(str(count), 28, INK), 14, 18)])


def _between(layout: GridLayout, one: Cell, other: Cell) -> Point:
    (x, y), (other_x, other_y) = layout.middle(one), layout.middle(other)
    return (x + other_x) / 2, (y + other_y) / 2


def _labels(layout: GridLayout, placed: Placed) -> list[Stamp]:
    """Each part's points, in a gap between two of its cards, where they hide the least."""
    gaps: dict[Point, list[Part]] = {}
    for part in placed.parts:
        cells = sorted({placed.cell, *part.cells(placed.cell)})
        pairs = [(cells[0], cells[-1])] if part.kind == BOX else list(pairwise(cells))
        spots = [_between(layout, *pair) for pair in sorted(pairs, key=lambda pair: placed.cell in pair)]
        gaps.setdefault(min(spots, key=lambda spot: len(gaps.get(spot, ()))), []).append(part)
    labels, to_draw = [], placed.drew  # fewer than its sums of 11 or 20, if the pile ran out
    for spot, parts in gaps.items():
        sprites = [_label(parts)]
        if to_draw and any(part.kind == DRAW for part in parts):
            to_draw -= 1
            sprites = [draw_mark(1)] if len(parts) == 1 else [*sprites, draw_mark(1)]
        labels.append((row(*sprites, gap=2), *spot))
    return labels


def draw_marks(canvas: Canvas, layout: GridLayout, grid: Grid, placed: Placed) -> None:
    """Ring a card, highlight what it made, and put each part's points beside it."""
    size = layout.size
    streaks: list[Stamp] = []
    rings: list[Stamp] = []
    lit: set[Cell] = set()
    for part in placed.parts:
        cells = sorted({placed.cell, *part.cells(placed.cell)})
        if part.kind == BOX:
            side = layout.pitch + size + 8
            rings.append((slab(side, side, None, MARKER, 6, 16), *_between(layout, cells[0], cells[-1])))
        elif part.kind not in (SUM, ACE_SUM, DRAW):
            streaks.append(line_between(layout.middle(cells[0]), layout.middle(cells[-1]), size // 3, MARKER))
            lit.update(cells)
        if part.kind == POWER:
            ring = slab(size + 6, size + 6, None, MARKER, 8, size // 9 + 3)
            counted = [
                cell for cell, card in grid.items() if card.is_number and placed.card.suits in card.suits
            ]
            rings += [(ring, *layout.middle(cell)) for cell in counted]
    inks = [(tile_ink(grid[cell], size), *layout.middle(cell)) for cell in sorted(lit)]
    rings.append((slab(size + 12, size + 12, None, GOLD, 8, size // 9 + 6), *layout.middle(placed.cell)))
    canvas.overlay([*streaks, *inks, *rings, *_labels(layout, placed)])
