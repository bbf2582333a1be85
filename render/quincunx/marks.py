"""A Quincunx play explained: each part marked where it happened, and put into words."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from render.canvas import Canvas, Point, Sprite, Stamp, layered
from render.cards import tile_ink
from render.grid import GridLayout
from render.palette import GOLD, INK, MARKER, SKY, sign_colour
from render.text import signed, text
from render.widgets import line_between, pill, slab
from rules.cards import SUITS
from rules.cells import CELL_NAMES, Cell, Grid
from rules.quincunx.board import Placed
from rules.quincunx.scoring import ACE_SUM, BOX, DRAW, PAIR, POWER, SUM, Part, pips


def itemised(placed: Placed, sums: bool = False) -> list[str]:
    """As in "+4 beside the 8", "straight b2–d2 +20", "draw 1". `sums` adds why: "as 6+8 = 14"."""
    items = []
    for part in placed.parts:
        if part.kind != DRAW:
            items.append(_item(placed, part) + (_why(placed, part) if sums else ""))
    if any(part.kind == DRAW for part in placed.parts):
        items.append(_draws(placed, sums))
    return items


def _draws(placed: Placed, sums: bool) -> str:
    if not placed.drew:
        return "no card left to draw"
    draws = [part for part in placed.parts if part.kind == DRAW]
    ranks = {part.neighbour.rank_name for part in draws if part.neighbour}
    if len(ranks) > 1:
        return f"draw {placed.drew} for sums of 11 or 20"
    [rank] = ranks
    neighbours = rank if len(draws) == 1 else f"{rank}s"
    why = _why(placed, draws[0]) if sums else ""
    return f"draw {placed.drew} beside the {neighbours}{why}"


def _why(placed: Placed, part: Part) -> str:
    if part.kind not in (SUM, ACE_SUM, DRAW) or not part.neighbour:
        return ""
    own, other = pips(placed.card), pips(part.neighbour)
    return f" as {own}+{other} = {own + other}"


def _item(placed: Placed, part: Part) -> str:
    points = signed(part.points)
    if part.neighbour is None:
        first, *_, last = part.cells(placed.cell)
        return f"{part.kind} {CELL_NAMES[first]}–{CELL_NAMES[last]} {points}"
    if part.kind == POWER:
        return f"{SUITS[placed.card.suits]} power play {points}"
    if part.kind == PAIR:
        return f"pair {points}"
    if part.kind == ACE_SUM:
        return f"{points} beside the same-suit {part.neighbour.rank_name}"
    return f"{points} beside the {part.neighbour.rank_name}"


def _label(placed: Placed, parts: list[Part]) -> Sprite:
    """One pill for all that a gap scores. A draw alone is the back of a small card."""
    points = sum(part.points for part in parts)
    if all(part.kind == DRAW for part in parts) and placed.drew:
        return draw_mark(1)
    if any(part.kind not in (SUM, ACE_SUM, DRAW) for part in parts):
        return pill(signed(points), 20, MARKER, INK, INK)
    return pill(signed(points), 20, sign_colour(points), INK, INK)


@lru_cache(maxsize=4)
def draw_mark(count: int) -> Sprite:
    """The back of a small card, with how many are drawn."""
    return layered(22, 30, [(slab(22, 30, SKY, radius=4), 11, 15), (text(str(count), 22, INK), 11, 15)])


def _between(layout: GridLayout, one: Cell, other: Cell) -> Point:
    (x, y), (other_x, other_y) = layout.middle(one), layout.middle(other)
    return (x + other_x) / 2, (y + other_y) / 2


def _labels(layout: GridLayout, placed: Placed) -> list[Stamp]:
    """Each part's points, in a gap between two of its cards, where they hide the least."""
    gaps: defaultdict[Point, list[Part]] = defaultdict(list)
    for part in placed.parts:
        cells = sorted({placed.cell, *part.cells(placed.cell)})
        pairs = [(cells[0], cells[-1])] if part.kind == BOX else list(pairwise(cells))
        spots = [_between(layout, *pair) for pair in sorted(pairs, key=lambda pair: placed.cell in pair)]
        gaps[min(spots, key=lambda spot: len(gaps[spot]))].append(part)
    return [(_label(placed, parts), *spot) for spot, parts in gaps.items()]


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
