"""Sprites, and the canvas that they are stamped on."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import cast

from PIL import Image, ImageDraw

from render import png
from render.palette import COLOURS, PALETTE, TABLE, Colour, ramp, to_palette

WIDTH = 720  # shown 265 wide on a phone
MARGIN = 24
INNER = WIDTH - 2 * MARGIN
Point = tuple[float, float]
Box = tuple[int, int, int, int]
_TABLE = COLOURS.index(TABLE)


class Sprite:
    """A finished RGBA image. Make each once (functools.lru_cache) and stamp it often."""

    __slots__ = ("_flat", "_packed", "height", "width", "words")

    def __init__(self, image: Image.Image, words: tuple[str, ...] = ()) -> None:
        self.words = words  # its lettering, by which what a picture says can be checked
        # Thousands are cached, and most are only ever stamped flat: compressed, they take a tenth.
        self._packed = png.pack(image.tobytes())
        self.width, self.height = image.size
        self._flat: dict[int, Image.Image] = {}

    @property
    def image(self) -> Image.Image:
        return Image.frombytes("RGBA", (self.width, self.height), png.unpack(self._packed))

    def _flattened(self, shade: int) -> Image.Image:
        under, image = Image.new("RGB", (self.width, self.height), COLOURS[shade]), self.image
        under.paste(image, mask=image)
        return to_palette(under)

    def on(self, shade: int) -> Image.Image:
        """This sprite over one flat colour of the palette, remembered."""
        if shade not in self._flat:
            self._flat[shade] = self._flattened(shade)
        return self._flat[shade]


class Stencil(Sprite):
    """A sprite of one colour, such as a name. These are often new, and can be flattened by table."""

    __slots__ = ("_colour",)

    def __init__(self, mask: Image.Image, colour: Colour, words: str) -> None:
        super().__init__(mask, (words,))
        self._colour = colour

    def _mask(self) -> Image.Image:
        return Image.frombytes("L", (self.width, self.height), png.unpack(self._packed))

    @property
    def image(self) -> Image.Image:
        image = Image.new("RGBA", (self.width, self.height), self._colour)
        image.putalpha(self._mask())
        return image

    def _flattened(self, shade: int) -> Image.Image:
        shades = png.unpack(self._packed).translate(ramp(COLOURS[shade], self._colour))
        return Image.frombytes("P", (self.width, self.height), shades)


Stamp = tuple[Sprite, float, float]  # a sprite and where its centre goes


def _corner(sprite: Sprite, x: float, y: float) -> tuple[int, int]:
    return int(x - sprite.width / 2 + 0.5), int(y - sprite.height / 2 + 0.5)


def layered(width: int, height: int, stamps: Iterable[Stamp]) -> Sprite:
    """One sprite made of several, bottom first."""
    image = Image.new("RGBA", (width, height))
    words: list[str] = []
    for sprite, x, y in stamps:
        image.alpha_composite(sprite.image, _corner(sprite, x, y))
        words += sprite.words
    return Sprite(image, tuple(words))


class Sketch:
    """Shapes drawn large and scaled down, for smooth edges. A colour of None rubs out."""

    def __init__(self, width: int, height: int, unit: float = 1, scale: int = 4) -> None:
        self._scale, self._zoom = scale, scale * unit
        self._image = Image.new("RGBA", (width * scale, height * scale))
        self._draw = ImageDraw.Draw(self._image)

    @staticmethod
    def _ink(colour: Colour | None) -> tuple[int, ...]:
        return (*colour, 255) if colour else (0, 0, 0, 0)

    def _zoomed(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._zoom, y * self._zoom) for x, y in points]

    def polygon(self, points: Iterable[Point], colour: Colour | None) -> None:
        self._draw.polygon(self._zoomed(points), fill=self._ink(colour))

    def disc(self, x: float, y: float, radius: float, colour: Colour | None) -> None:
        box = self._zoomed([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(box, fill=self._ink(colour))

    def box(self, corner: Point, opposite: Point, radius: float, colour: Colour | None) -> None:
        (left, top), (right, bottom) = self._zoomed([corner, opposite])
        self._draw.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius * self._zoom, fill=self._ink(colour)
        )

    def stroke(self, points: Sequence[Point], width: float, colour: Colour | None) -> None:
        """A line with round ends and joints."""
        self._draw.line(self._zoomed(points), fill=self._ink(colour), width=round(width * self._zoom))
        for x, y in points:
            self.disc(x, y, width / 2, colour)

    def sprite(self) -> Sprite:
        return Sprite(self._image.reduce(self._scale))


# A move's marks are drawn on the table and on every panel, one soon after another.
@lru_cache(maxsize=192)
def _blended(size: tuple[int, int], under: bytes, layers: tuple[tuple[Sprite, int, int], ...]) -> Image.Image:
    area = Image.frombytes("P", size, under)
    area.putpalette(PALETTE)
    area = area.convert("RGB")
    for sprite, x, y in layers:
        image = sprite.image
        area.paste(image, (x, y), image)
    return to_palette(area)


class Canvas:
    """A picture in the making.

    Stamping on a flat colour is a plain copy. Stamping on anything else blends and maps back to the
    palette, which is far slower: gather such stamps into one `overlay`, or into a sprite.
    """

    def __init__(self, height: int, width: int = WIDTH) -> None:
        self._image = Image.new("P", (width, height), _TABLE)
        self._used: list[Box] = []

    def _flat_shade(self, box: Box) -> int | None:
        left, top, right, bottom = box
        for west, north, east, south in reversed(self._used):
            if north < bottom and top < south and west < right and left < east:
                lowest, highest = cast(tuple[int, int], self._image.crop(box).getextrema())
                return lowest if lowest == highest else None
        return _TABLE

    def stamp(self, sprite: Sprite, x: float, y: float) -> None:
        """Put a sprite's centre at (x, y)."""
        left, top = _corner(sprite, x, y)
        box = left, top, left + sprite.width, top + sprite.height
        if (shade := self._flat_shade(box)) is not None:
            self._image.paste(sprite.on(shade), box)
            self._used.append(box)
        else:
            self.overlay([(sprite, x, y)])

    def stamp_left(self, sprite: Sprite, left: float, y: float) -> float:
        """Stamp from a left edge, and return the right edge."""
        self.stamp(sprite, left + sprite.width / 2, y)
        return left + sprite.width

    def stamp_right(self, sprite: Sprite, right: float, y: float) -> float:
        """Stamp up to a right edge, and return the left edge."""
        self.stamp(sprite, right - sprite.width / 2, y)
        return right - sprite.width

    def overlay(self, stamps: Iterable[Stamp]) -> None:
        """Blend several sprites, bottom first, over whatever is there."""
        placed = [(sprite, *_corner(sprite, x, y)) for sprite, x, y in stamps]
        if not placed:
            return
        left, top = min(x for _, x, _ in placed), min(y for _, _, y in placed)
        right = max(x + sprite.width for sprite, x, _ in placed)
        bottom = max(y + sprite.height for sprite, _, y in placed)
        under = self._image.crop((left, top, right, bottom))
        layers = tuple((sprite, x - left, y - top) for sprite, x, y in placed)
        self._image.paste(_blended(under.size, under.tobytes(), layers), (left, top))
        self._used.append((left, top, right, bottom))

    def png(self) -> bytes:
        return png.encode(self._image)
