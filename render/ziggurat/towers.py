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
from rules.ziggurat.towers import BLACK, BLUE, GREEN, ORANGE, RED, YELLOW, Tower, colour

POWERS = {
    RED: "for A–5",
    BLUE: "for 6–9",
    YELLOW: "Crowns",
    ORANGE: "no power",
    BLACK: "blocks",
    GREEN: "wild",
}
# By size, in hundredths of a plot's width. Each pyramid sits over the tip of the one below.
_WIDTHS, _HEIGHTS, _STEP = {1: 44, 2: 68, 3: 92}, {1: 42, 2: 52, 3: 62}, 25


class Plot(NamedTuple):
    """How one tower is to be shown."""

    tower: Tower
    owed: int = 0  # the size of a pyramid whose colour is still to be chosen
    ring: Colour | None = None
    lost: int = 0  # pips
    note: str = ""  # in place of the tower's power


@lru_cache(maxsize=128)
def pyramid(size: int, shade: str | None, unit: float, marked: bool = True) -> Sprite:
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
        stamps.append((text("?", max(22, round(24 * unit)), GOLD), middle * unit, (base - 13) * unit))
    elif marked:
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


def plot_height(width: int) -> int:
    return round((width - 10) * 0.94) + 39


@lru_cache(maxsize=384)
def plot(shown: Plot, number: int, width: int) -> Sprite:
    """A tower with its number, the suit that can hit it and the power that it gives."""
    height, unit, middle = plot_height(width), (width - 10) / 100, width / 2
    ground = height - 31
    stamps: list[Stamp] = [(slab(width - 4, height, TABLE, shown.ring, 3, 10), middle, height / 2)]
    stack: list[tuple[int, str | None]] = list(shown.tower)
    if shown.owed:
        stack.append((shown.owed, None))
    for level, (size, shade) in enumerate(stack):
        sprite = pyramid(size, shade, unit)
        stamps.append((sprite, middle, ground - level * _STEP * unit - sprite.height / 2))
    if not stack:
        stamps.append((_rubble(unit), middle, ground - 16 * unit))
    stamps.append(
        (text(str(number), round(width * 0.25), WHITE if stack else FADED), 16 * unit + 3, 22 * unit)
    )
    power = "" if stack else "fallen"
    if shown.tower and not shown.owed:
        power = POWERS[colour(shown.tower)]
        chip = suit_chip(SUIT_OF[colour(shown.tower)], round(30 * unit))
        stamps.append((chip, width - 19 * unit - 4, 22 * unit))
    if shown.lost:
        tag = pill(f"−{shown.lost}", 22 if width < 120 else 28, MARKER, INK)
        stamps.append((tag, middle - 4, 22 * unit))
    ink = MUTED if stack else FADED
    if shown.note and shown.ring:
        ink = shown.ring
    stamps.append((text(shown.note or power, 22 if width < 120 else 24, ink), middle, height - 18))
    return layered(width, height, stamps)


@lru_cache(maxsize=384)
def heap(shade: str, counts: tuple[int, ...]) -> Sprite:
    """One colour's share of the scrapyard, small to large."""
    stamps: list[Stamp] = [(suit_chip(SUIT_OF[shade], 24), 14, 13)]
    for size, (count, x) in enumerate(zip(counts, (14, 44, 83), strict=True), 1):
        if count:
            sprite = pyramid(size, shade, 0.46, marked=False)
            stamps += [(sprite, x, 46 - sprite.height / 2), (text(str(count), 22), x, 59)]
        else:
            stamps.append((slab(14, 4, LINE, radius=2), x, 43))
    return layered(106, 72, stamps)
