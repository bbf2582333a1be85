"""The colours. Pictures are drawn straight into one fixed palette, which keeps them quick and small."""

import threading
from functools import cache

from PIL import Image

Colour = tuple[int, int, int]

TABLE = (28, 44, 52)
PANEL = (44, 64, 76)  # a raised area on the table
LINE = (76, 104, 116)  # outlines of empty places
MUTED = (164, 188, 196)  # secondary text on the table
WHITE = (248, 248, 244)
PAPER = (252, 244, 224)
FADED = (148, 152, 148)  # the paper of a card that can't be played
INK = (44, 36, 36)
BLACK = (12, 16, 20)
GOLD = (252, 208, 88)  # look here: the last card, the chosen card, whose turn it is
MARKER = (252, 168, 204)  # a highlighter that no suit's colour gets lost in
GOOD = (112, 220, 156)
BAD = (252, 124, 112)

GREY = (92, 100, 124)
ORANGE = (236, 112, 20)
BLUE = (28, 116, 212)
BROWN = (132, 76, 36)
GREEN = (28, 140, 64)
OCHRE = (196, 148, 0)
SUIT_COLOURS = {"M": GREY, "S": ORANGE, "V": BLUE, "L": BROWN, "Y": GREEN, "K": OCHRE}

RED = (236, 68, 76)
SKY = (84, 172, 240)
LIME = (120, 200, 88)
VIOLET = (180, 140, 228)
AMBER = (248, 148, 36)
SEAT_COLOURS = (RED, SKY, LIME, GOLD, VIOLET, AMBER)

# Ziggurat's pyramids, which stand on the dark table and not on paper.
CRIMSON = (208, 44, 56)
LEMON = (252, 232, 72)
JET = (24, 24, 32)
PYRAMID_COLOURS = {
    "red": CRIMSON,
    "blue": BLUE,
    "yellow": LEMON,
    "orange": AMBER,
    "black": JET,
    "green": GREEN,
}


def mix(under: Colour, over: Colour, amount: float) -> Colour:
    # Multiples of four, because Pillow looks colours up with six bits a channel.
    red, green, blue = (round((a + (b - a) * amount) / 4) * 4 for a, b in zip(under, over, strict=True))
    return red, green, blue


def sign_colour(number: int) -> Colour:
    if number == 0:
        return MUTED
    return GOOD if number > 0 else BAD


def _colours() -> list[Colour]:
    """The named colours, and the shades that smooth edges need between those that meet."""
    suits = tuple(SUIT_COLOURS.values())
    lights = (MUTED, WHITE, PAPER, MARKER, GOOD, BAD, *SEAT_COLOURS)
    colours = [TABLE, PANEL, LINE, FADED, INK, BLACK, *lights, *suits, CRIMSON, LEMON, JET]
    for under, overs, steps in (
        (PAPER, (INK,), 8),
        (TABLE, (WHITE, MUTED), 6),
        (PAPER, suits, 6),
        (PANEL, lights, 4),
        (INK, (GOLD, MARKER, GOOD, BAD), 4),
        (FADED, (INK, *suits), 3),
        (MARKER, (PAPER, *suits), 3),
        (WHITE, SEAT_COLOURS, 3),
        (BLACK, (*SEAT_COLOURS, *suits), 3),
        (TABLE, (PANEL, LINE, BLACK), 2),
        (PAPER, (GOLD, GOOD, BAD), 3),
        (WHITE, (CRIMSON, LEMON, JET), 3),
        (BLACK, (CRIMSON, LEMON), 3),
        (PANEL, (CRIMSON, LEMON, BLUE, GREEN), 2),
    ):
        colours += [mix(under, over, step / steps) for over in overs for step in range(1, steps)]
    return list(dict.fromkeys(colours))


COLOURS = _colours()
PALETTE = bytes(channel for colour in COLOURS for channel in colour)


class _Holder(threading.local):
    """Pillow remembers its colour matches in a palette's image, which threads must not share."""

    def __init__(self) -> None:
        self.image = Image.new("P", (1, 1))
        self.image.putpalette(PALETTE)


_HOLDER = _Holder()


def to_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_HOLDER.image, dither=Image.Dither.NONE)


@cache
def ramp(under: Colour, over: Colour) -> bytes:
    """The palette's shade for each of 256 strengths of one colour over another."""
    strengths = Image.frombytes("L", (256, 1), bytes(range(256)))
    top, bottom = (Image.new("RGB", (256, 1), colour) for colour in (over, under))
    return to_palette(Image.composite(top, bottom, strengths)).tobytes()
