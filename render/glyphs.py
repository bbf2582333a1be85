"""The six suits, and the ranks that aren't numbers, each drawn in a square of side 100."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from math import cos, pi, sin

from render.canvas import Point, Sketch, Sprite
from render.palette import INK, SUIT_COLOURS, Colour
from render.text import text
from rules.cards import ACE, COURT, CROWN, PAWN


def curve(*points: Point, steps: int = 24) -> list[Point]:
    """A chain of cubic Bézier curves: a start, then three points for each."""
    path = [points[0]]
    for at in range(0, len(points) - 1, 3):
        for step in range(1, steps + 1):
            t, level = step / steps, list(points[at : at + 4])
            while len(level) > 1:
                level = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(level)]
            path += level
    return path


def around(radius: float, turns: float) -> Point:
    """A point at some distance from the middle, clockwise from straight up."""
    return 50 + radius * sin(2 * pi * turns), 50 - radius * cos(2 * pi * turns)


def _moon(sketch: Sketch, colour: Colour) -> None:
    sketch.disc(52, 50, 45, colour)
    sketch.disc(74, 37, 37, None)


def _sun(sketch: Sketch, colour: Colour) -> None:
    for ray in range(8):
        sketch.polygon(
            [around(29, ray / 8 - 0.052), around(51, ray / 8), around(29, ray / 8 + 0.052)], colour
        )
    sketch.disc(50, 50, 29, None)
    sketch.disc(50, 50, 24, colour)


def _wave(sketch: Sketch, colour: Colour) -> None:
    crest = curve(
        (3, 66), (18, 60), (18, 8), (58, 8), (76, 8), (88, 20), (88, 34), (76, 24), (56, 28), (56, 44),
        (56, 60), (78, 66), (97, 58),
    )  # fmt: skip
    sketch.polygon([*crest, (97, 80), (3, 80)], colour)
    for y, width, ink in ((76, 20, None), (84, 12, colour)):
        sketch.stroke([(x, y + 5 * sin((x - 9) * pi / 20.5)) for x in range(9, 92)], width, ink)
    sketch.polygon([(0, 70), (4, 70), (4, 82), (0, 82)], None)
    sketch.polygon([(94, 68), (100, 68), (100, 81), (97, 81)], None)


def _leaf(sketch: Sketch, colour: Colour) -> None:
    sketch.polygon(curve((20, 80), (-2, 34), (40, 6), (94, 5), (94, 58), (68, 100), (20, 80)), colour)
    sketch.stroke([(26, 74), (70, 29)], 5.5, None)
    for vein in ([(38, 38), (40, 60), (63, 62)], [(55, 27), (55, 45), (73, 45)]):
        sketch.stroke(vein, 4, None)
    sketch.stroke([(8, 92), (22, 78)], 9, colour)


def _wyrm(sketch: Sketch, colour: Colour) -> None:
    body = curve(
        (58, 20), (14, 8), (8, 50), (48, 54), (92, 58), (84, 92), (48, 89), (30, 88), (18, 86), (8, 72),
        steps=60,
    )  # fmt: skip
    for at, (x, y) in enumerate(body):
        sketch.disc(x, y, min(9.5, 1.5 + 13 * (1 - at / len(body)) ** 0.7), colour)
    sketch.polygon(curve((44, 10), (58, -2), (78, 8), (85, 23), (76, 38), (54, 40), (44, 26)), colour)
    sketch.disc(62, 17, 4.2, None)
    sketch.stroke([(82, 23), (91, 25), (97, 20)], 3.5, colour)
    sketch.stroke([(91, 25), (96, 32)], 3.5, colour)


def _knot(sketch: Sketch, colour: Colour) -> None:
    def strand(start: float, end: float) -> list[Point]:
        angles = [2 * pi * (start + (end - start) * step / 90) for step in range(91)]
        return [
            (50 + 15.5 * (sin(t) + 2 * sin(2 * t)), 56 + 15.5 * (cos(t) - 2 * cos(2 * t))) for t in angles
        ]

    sketch.stroke(strand(0, 1), 13, colour)
    for crossing in (0.29, 0.29 + 1 / 3, 0.29 + 2 / 3):
        sketch.stroke(strand(crossing - 0.022, crossing + 0.022), 22, None)
        sketch.stroke(strand(crossing - 0.07, crossing + 0.07), 13, colour)


def _crown(sketch: Sketch, colour: Colour) -> None:
    sketch.polygon([(16, 70), (7, 30), (33, 48), (50, 20), (67, 48), (93, 30), (84, 70)], colour)
    for x, y in ((8, 29), (50, 19), (92, 29)):
        sketch.disc(x, y, 7, colour)
    sketch.box((16, 75), (84, 86), 4, colour)


def _pawn(sketch: Sketch, colour: Colour) -> None:
    sketch.disc(50, 28, 16, colour)
    sketch.box((32, 42), (68, 50), 4, colour)
    sketch.polygon([(42, 46), (58, 46), (68, 78), (32, 78)], colour)
    sketch.box((23, 74), (77, 87), 5, colour)


def _court(sketch: Sketch, colour: Colour) -> None:
    sketch.box((18, 15), (82, 44), 2, colour)
    sketch.box((25, 40), (75, 87), 2, colour)
    for left in (33, 57):
        sketch.box((left, 10), (left + 10, 28), 0, None)
    sketch.box((41, 58), (59, 100), 9, None)


def _excuse(sketch: Sketch, colour: Colour) -> None:
    sketch.polygon([around(14 if point % 2 else 44, point / 8) for point in range(8)], colour)


_Drawing = Callable[[Sketch, Colour], None]
_SUITS: dict[str, _Drawing] = {"M": _moon, "S": _sun, "V": _wave, "L": _leaf, "Y": _wyrm, "K": _knot}
_RANKS: dict[str, _Drawing] = {CROWN: _crown, PAWN: _pawn, COURT: _court, "0": _excuse}


def drawn(drawing: _Drawing, size: int, colour: Colour) -> Sprite:
    sketch = Sketch(size, size, unit=size / 100, scale=6)
    drawing(sketch, colour)
    return sketch.sprite()


@lru_cache(maxsize=256)
def suit_glyph(suit: str, size: int, colour: Colour | None = None) -> Sprite:
    """The suits' own colours are made for paper: on the dark table use `widgets.suit_chip`."""
    return drawn(_SUITS[suit], size, colour or SUIT_COLOURS[suit])


@lru_cache(maxsize=256)
def rank_glyph(rank: str, size: int, colour: Colour = INK) -> Sprite:
    if rank in _RANKS:
        return drawn(_RANKS[rank], round(size * 0.95), colour)
    return text("A" if rank == ACE else rank, size, colour)
