"""Card faces: square tiles for grids and hands, slips for tight spots, and full cards with their names."""

from functools import lru_cache

from render.canvas import MARGIN, Canvas, Sprite, Stamp, layered
from render.card_names import card_name
from render.glyphs import rank_glyph, suit_glyph
from render.palette import GOLD, INK, PAPER, Colour, mix
from render.text import text, wrap
from render.widgets import slab
from rules.cards import Card

_RULE = mix(PAPER, INK, 0.25)


def _suit_row(card: Card, size: int, x: float, y: float) -> list[Stamp]:
    first = x - (len(card.suits) - 1) * size * 0.54
    return [(suit_glyph(suit, size), first + at * size * 1.08, y) for at, suit in enumerate(card.suits)]


@lru_cache(maxsize=640)
def tile_ink(card: Card, size: int) -> Sprite:
    """A tile without its paper, to go back on top of a highlighter's stroke."""
    middle = size / 2
    rank = rank_glyph(card.rank, round(size * 0.54)), middle, size * 0.28 if card.suits else middle
    glyph = round(size * (0.29 if len(card.suits) == 3 else 0.41))
    return layered(size, size, [rank, *_suit_row(card, glyph, middle, size * 0.73)])


@lru_cache(maxsize=640)
def tile(card: Card, size: int, paper: Colour = PAPER) -> Sprite:
    back = slab(size, size, paper, radius=size // 9)
    return layered(size, size, [(back, size / 2, size / 2), (tile_ink(card, size), size / 2, size / 2)])


@lru_cache(maxsize=256)
def slip(card: Card, height: int = 38, paper: Colour = PAPER) -> Sprite:
    """The rank and suits in one short row."""
    step = round(height * 0.76)
    width = step * (1 + len(card.suits)) + height // 4
    parts = [rank_glyph(card.rank, round(height * 0.78)), *(suit_glyph(s, step - 2) for s in card.suits)]
    row = [(part, height / 8 + step * (at + 0.5), height / 2) for at, part in enumerate(parts)]
    return layered(width, height, [(slab(width, height, paper, radius=7), width / 2, height / 2), *row])


def face_height(width: int) -> int:
    return round(width * 1.3)


def face(card: Card, width: int, paper: Colour = PAPER) -> Sprite:
    """A full card, with its name. Its suits read left to right in suit order."""
    height, middle = face_height(width), width / 2
    stamps: list[Stamp] = [(slab(width, height, paper, radius=width // 11), middle, height / 2)]
    stamps.append((rank_glyph(card.rank, round(width * 0.48)), middle, width * 0.27))
    glyph = round(width * (0.28 if len(card.suits) == 3 else 0.37))
    stamps += _suit_row(card, glyph, middle, width * 0.68)
    size = round(width * 0.15)
    lines = wrap(card_name(card), size, round(width * 0.9))
    stamps.append((slab(round(width * 0.76), 2, _RULE, radius=0), middle, width * 0.93))
    for at, line in enumerate(lines):
        y = width * 1.11 + (at - (len(lines) - 1) / 2) * size * 1.02
        stamps.append((text(line, size, INK), middle, y))
    return layered(width, height, stamps)


@lru_cache(maxsize=192)
def ringed(sprite: Sprite, colour: Colour = GOLD, gap: int = 7) -> Sprite:
    """A card with a ring around it, `gap` larger on every side."""
    width, height = sprite.width + 2 * gap, sprite.height + 2 * gap
    ring = slab(width, height, None, colour, gap - 2, sprite.width // 9 + gap)
    return layered(width, height, [(ring, width / 2, height / 2), (sprite, width / 2, height / 2)])


def card_picture(card: Card) -> bytes:
    canvas = Canvas(face_height(300) + 4 * MARGIN, 300 + 6 * MARGIN)
    canvas.stamp(face(card, 300), 150 + 3 * MARGIN, face_height(300) / 2 + 2 * MARGIN)
    return canvas.png()
