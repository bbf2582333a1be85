"""Sprites of pyramids, towers and rubble."""

from functools import lru_cache
from typing import NamedTuple

from render.canvas import Sketch, Sprite, Stamp, layered
from render.glyphs import suit_glyph
from render.palette import BLACK as SHADOW
from render.palette import (
    FADED,
    GOLD,
    INK,
    LINE,
    MARKER,
    MUTED,
    PANEL,
    PYRAMID_COLOURS,
    TABLE,
    WHITE,
    Colour,
    mix,
)
from render.text import text
from render.widgets import pill, slab, suit_chip
from rules.ziggurat.combat import SUIT_OF
from rules.ziggurat.towers import BLACK, ORANGE, YELLOW, Tower, colour, pips

# By size, in hundredths of a plot's width. Each pyramid sits over the tip of the one below.
_WIDTHS, _HEIGHTS, _STEP = {1: 44, 2: 68, 3: 92}, {1: 42, 2: 52, 3: 62}, 25


class Plot(NamedTuple):
    """How one tower is to be shown."""

    tower: Tower
    owed: int = 0  # the size of a pyramid whose colour is still to be chosen
    ring: Colour | None = None
    lost: int = 0  # pips


@lru_cache(maxsize=128)
def pyramid(size: int, shade: str | None, unit: float) -> Sprite:
    """Each pip is the suit that can hit it, so colour is never the only clue. No shade: a blank."""
    width, height = _WIDTHS[size], _HEIGHTS[size]
    sketch = Sketch(round(width * unit) + 2, round(height * unit) + 2, unit)
    fill = PYRAMID_COLOURS[shade] if shade else PANEL
    edge = {None: GOLD, BLACK: MUTED}.get(shade, SHADOW)
    middle, base, line = width / 2 + 1, height - 0.5, 2 / unit if shade else 3 / unit
    # Bowed out at the foot, like a stepped roof, to leave room for the pips.
    outline = [(middle, 2), (width - 2.5, base - 9), (width - 0.5, base), (2.5, base), (4.5, base - 9)]
    sketch.polygon(outline, fill)
    if shade and shade != BLACK:
        sketch.polygon([*outline[:3], (width - 7, base)], mix(SHADOW, fill, 2 / 3))
    sketch.stroke([*outline, outline[0]], line, edge)
    body = sketch.sprite()
    stamps: list[Stamp] = [(body, body.width / 2, body.height / 2)]
    if shade is None:
        stamps.append((text("?", 28, GOLD), middle * unit, (base - 13) * unit))
    else:
        pip = suit_glyph(SUIT_OF[shade], round(19 * unit), INK if shade in (YELLOW, ORANGE) else WHITE)
        across = [middle + (at - (size - 1) / 2) * 22 for at in range(size)]
        stamps += [(pip, x * unit, (base - 12) * unit) for x in across]
    return layered(body.width, body.height, stamps)


@lru_cache(maxsize=8)
def _rubble(unit: float) -> Sprite:
    sketch = Sketch(round(80 * unit), round(30 * unit), unit)
    for stone, shade in (
        ([(22, 29), (36, 4), (58, 29)], LINE),
        ([(2, 29), (9, 17), (22, 20), (26, 29)], FADED),
        ([(44, 29), (58, 12), (68, 29)], FADED),
        ([(28, 29), (33, 21), (41, 29)], MUTED),
        ([(70, 29), (74, 22), (79, 29)], LINE),
    ):
        sketch.polygon(stone, shade)
    return sketch.sprite()


PLOT_WIDTH = 132


def plot_height(unit: float) -> int:
    return round(92 * unit) + 14


@lru_cache(maxsize=384)
def plot(shown: Plot, unit: float) -> Sprite:
    """A tower with its pips, and the suit that can hit it."""
    height, middle = plot_height(unit), PLOT_WIDTH / 2
    ground = height - 6
    stamps: list[Stamp] = [(slab(PLOT_WIDTH - 4, height, TABLE, shown.ring, 5, 10), middle, height / 2)]
    stack: list[tuple[int, str | None]] = list(shown.tower)
    if shown.owed:
        stack.append((shown.owed, None))
    for level, (size, shade) in enumerate(stack):
        sprite = pyramid(size, shade, unit)
        stamps.append((sprite, middle, ground - level * _STEP * unit - sprite.height / 2))
    if stack:
        stamps.append((text(str(pips(shown.tower) + shown.owed), 38, WHITE), 23, 27))
    else:
        stamps.append((_rubble(unit), middle, ground - 16 * unit))
    if shown.tower and not shown.owed:
        stamps.append((suit_chip(SUIT_OF[colour(shown.tower)], 38), PLOT_WIDTH - 27, 26))
    if shown.lost:
        stamps.append((pill(f"−{shown.lost}", 28, MARKER, INK), 32, height - 24))
    return layered(PLOT_WIDTH, height, stamps)


@lru_cache(maxsize=8)
def colour_chip(shade: str) -> Sprite:
    """A colour, with the suit that hits it."""
    back = slab(64, 44, PYRAMID_COLOURS[shade], MUTED if shade == BLACK else None, 2)
    glyph = suit_glyph(SUIT_OF[shade], 32, INK if shade in (YELLOW, ORANGE) else WHITE)
    return layered(64, 44, [(back, 32, 22), (glyph, 32, 22)])
