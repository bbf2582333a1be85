"""Small parts that every game's picture uses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from render.canvas import INNER, Canvas, Sketch, Sprite, Stamp, layered
from render.glyphs import around, curve, drawn, suit_glyph
from render.palette import GOLD, INK, MUTED, PAPER, SEAT_COLOURS, SKY, Colour
from render.text import text

# The same shapes and colours as `badge` draws.
BADGES = ("🔺", "🟦", "💚", "⭐", "🟣", "🔶")
TEAMS = "ABC"


class Ending(NamedTuple):
    """A game's stored result, which the rules alone can't know: someone may have resigned."""

    winners: tuple[int, ...]
    resigned: tuple[int, ...] = ()


class Look(NamedTuple):
    """What a picture needs besides a view."""

    names: Sequence[str]  # by seat, as typed
    hints: bool = True
    ending: Ending | None = None  # once it is set, no picture says that anyone is to move
    totals: Sequence[int] = ()  # over all boards, shown in place of one board's scores
    says_you: bool = True  # False where the viewer's seat was someone else's, as in a replay
    usernames: Sequence[str] = ()  # by seat, for any name that the font can't draw


@lru_cache(maxsize=256)
def slab(
    width: int, height: int, fill: Colour | None, edge: Colour | None = None, line: int = 3, radius: int = 12
) -> Sprite:
    """A rounded rectangle; with no fill, a ring."""
    sketch = Sketch(width, height, scale=3)
    sketch.box((0, 0), (width, height), radius, edge or fill)
    if edge:
        sketch.box((line, line), (width - line, height - line), max(radius - line, 0), fill)
    return sketch.sprite()


@lru_cache(maxsize=512)
def pill(words: str, size: int, fill: Colour = GOLD, ink: Colour = INK, edge: Colour | None = None) -> Sprite:
    label = text(words, size, ink)
    height = round(size * 1.36)
    width = max(label.width + round(size * 0.6), height)
    back = slab(width, height, fill, edge, 2, height // 2)
    return layered(width, height, [(back, width / 2, height / 2), (label, width / 2, height / 2)])


def plan_mark(words: str) -> Sprite:
    return pill(words, 28, SKY)


@lru_cache(maxsize=64)
def suit_chip(suit: str, size: int) -> Sprite:
    """A suit on a disc of paper, so that it shows on the dark table."""
    disc, glyph = slab(size, size, PAPER, radius=size // 2), suit_glyph(suit, round(size * 0.72))
    return layered(size, size, [(disc, size / 2, size / 2), (glyph, size / 2, size / 2)])


@lru_cache(maxsize=64)
def badge(seat: int, size: int) -> Sprite:
    heart = curve((50, 92), (-26, 40), (22, -14), (50, 28), (78, -14), (126, 40), (50, 92))
    star = [(x, y + 4) for x, y in (around(23 if point % 2 else 52, point / 10) for point in range(10))]
    outlines = (
        [(50, 8), (97, 90), (3, 90)],
        [(12, 12), (88, 12), (88, 88), (12, 88)],
        heart,
        star,
        [around(43, point / 48) for point in range(48)],
        [around(49, point / 4) for point in range(4)],
    )
    return drawn(lambda sketch, colour: sketch.polygon(outlines[seat], colour), size, SEAT_COLOURS[seat])


@lru_cache(maxsize=32)
def tick(size: int, colour: Colour) -> Sprite:
    return drawn(lambda sketch, ink: sketch.stroke([(12, 54), (38, 80), (88, 22)], 18, ink), size, colour)


@lru_cache(maxsize=48)
def streak(across: int, down: int, width: int, colour: Colour) -> Sprite:
    """A straight line with round ends, to be stamped at its midpoint."""
    sketch = Sketch(abs(across) + width, abs(down) + width, scale=2)
    x, y = (abs(across) + width) / 2, (abs(down) + width) / 2
    sketch.stroke([(x - across / 2, y - down / 2), (x + across / 2, y + down / 2)], width - 1, colour)
    return sketch.sprite()


def line_between(start: tuple[float, float], end: tuple[float, float], width: int, colour: Colour) -> Stamp:
    sprite = streak(round(end[0] - start[0]), round(end[1] - start[1]), width, colour)
    return sprite, (start[0] + end[0]) / 2, (start[1] + end[1]) / 2


@lru_cache(maxsize=1024)
def row(*parts: Sprite, gap: int = 7) -> Sprite:
    """Sprites side by side."""
    height, left, stamps = max(part.height for part in parts), 0, []
    for part in parts:
        stamps.append((part, left + part.width / 2, height / 2))
        left += part.width + gap
    return layered(left - gap, height, stamps)


def column(*parts: Sprite, gap: int = 4) -> Sprite:
    """Sprites one above another."""
    width, top, stamps = max(part.width for part in parts), 0, []
    for part in parts:
        stamps.append((part, width / 2, top + part.height / 2))
        top += part.height + gap
    return layered(width, top - gap, stamps)


def caption(canvas: Canvas, words: str, x: float, y: float, colour: Colour = MUTED, size: int = 28) -> None:
    canvas.stamp(text(words, size, colour, INNER), x, y)
