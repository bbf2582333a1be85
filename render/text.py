"""Lettering."""

import threading
import unicodedata
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import zip_longest
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from render.canvas import Sprite, Stencil
from render.palette import WHITE, Colour

FONT = Path(__file__).parent / "fonts" / "Nunito-ExtraBold.ttf"
SMALLEST = 28  # on a phone, a little over 10 pixels
_FREETYPE = threading.RLock()  # a font object is not safe to share between threads


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout engine draws the same on every machine.
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _advance(letter: str, size: int) -> int:
    with _FREETYPE:
        return int(_font(size).getlength(letter))


def _length(words: str, size: int) -> int:
    return sum([_advance(letter, size) for letter in words])


@lru_cache(maxsize=1024)
def _letter(letter: str, size: int) -> Image.Image:
    """With `size` pixels to spare all round. Names are often new, but their letters seldom are."""
    height = round(size * 1.16)
    mask = Image.new("L", (_advance(letter, size) + 2 * size, height + 2 * size))
    with _FREETYPE:
        ImageDraw.Draw(mask).text(
            (size, size + height / 2 + size * 0.355), letter, 255, _font(size), anchor="ls"
        )
    return mask


@lru_cache(maxsize=2048)
def _overshoot(letter: str, size: int) -> int:
    """How far it rises above the line's top, as the accent of a capital does."""
    ink = _letter(letter, size).getbbox()
    return max(size - ink[1], 0) if ink else 0


@lru_cache(maxsize=3072)
def text(words: str, size: int, colour: Colour = WHITE, fit: int | None = None) -> Sprite:
    """One line, with its capitals centred on the sprite. `fit` cuts it to a width with an ellipsis."""
    assert size >= SMALLEST, "too small to read"
    if fit is not None and _length(words, size) > fit:
        while words and _length(words + "…", size) > fit:
            words = words[:-1].rstrip()
        words += "…"
    pad = max((_overshoot(letter, size) for letter in words), default=0)
    mask, x = Image.new("L", (_length(words, size) + 2, round(size * 1.16) + 2 * pad)), 1
    for letter in words:
        mask.paste(255, (x - size, pad - size), _letter(letter, size))
        x += _advance(letter, size)
    return Stencil(mask, colour, words)


def wrap(words: str, size: int, width: int) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and _length(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=4096)
def _shape(character: str) -> bytes:
    image = Image.new("L", (32, 32))
    with _FREETYPE:
        ImageDraw.Draw(image).text((4, 2), character, 255, _font(20))
    return image.tobytes()


@lru_cache(maxsize=4096)
def drawable(name: str) -> str:
    """A name less any symbols that the font lacks, or "" if it lacks a letter: never empty boxes."""
    kept = []
    for character in unicodedata.normalize("NFKC", name):
        category = unicodedata.category(character)
        if category == "Cf":  # such as a joiner
            continue
        if category[0] in "CZ":
            kept.append(" ")
        elif _shape(character) != _shape("\uffff"):
            kept.append(character)
        elif category[0] == "L":
            return ""
    return " ".join("".join(kept).split())


def drawn_name(name: str, username: str) -> str:
    return drawable(name) or drawable(username)


def shortened(name: str, others: Collection[str], size: int, width: int) -> str:
    """A name cut to a width. It keeps the letters that tell it from the others: "Com…B", not "Comp…"."""
    if _length(name, size) <= width:
        return name
    shared = [_shared_start(name, other) for other in others if other != name]
    for kept in reversed(range(len(name))):
        cut = f"{name[:kept].rstrip()}…{_telling(name, shared, kept)}"
        if _length(cut, size) <= width:
            break
    return cut


def _shared_start(name: str, other: str) -> int:
    return next(at for at, (one, two) in enumerate(zip_longest(name, other)) if one != two)


def _telling(name: str, differs_at: Sequence[int], kept: int) -> str:
    """The letters past the first `kept` at which a name parts from others."""
    places = {at + 1 if name[at : at + 1] == " " else at for at in differs_at if at >= kept}
    return "".join(name[at : at + 1] for at in sorted(places))


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


def format_number(number: int) -> str:
    """With a real minus sign."""
    return str(number).replace("-", "−")
