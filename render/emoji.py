"""The suits' glyphs as emojis, on paper so that they show in both of Discord's themes."""

from io import BytesIO

from render.canvas import layered
from render.glyphs import suit_glyph
from render.palette import PAPER
from render.widgets import slab

_SIDE = 128
# By the number of suits: each glyph's size, and their middles.
_LAYOUTS = {
    1: (104, [(64, 64)]),
    2: (70, [(39, 39), (89, 89)]),
    3: (58, [(34, 34), (94, 34), (64, 94)]),
}


def suits_emoji(suits: str) -> bytes:
    size, middles = _LAYOUTS[len(suits)]
    glyphs = [(suit_glyph(suit, size), x, y) for suit, (x, y) in zip(suits, middles, strict=True)]
    paper = slab(_SIDE, _SIDE, PAPER, radius=22), _SIDE / 2, _SIDE / 2
    layered(_SIDE, _SIDE, [paper, *glyphs]).image.save(written := BytesIO(), "PNG")
    return written.getvalue()
