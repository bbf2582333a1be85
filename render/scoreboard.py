"""Who is playing, their scores, and in the end who won. Only this draws a winner."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from render.canvas import INNER, MARGIN, WIDTH, Canvas, Sprite
from render.language import tr, trc
from render.palette import BAD, GOLD, PANEL, WHITE
from render.text import drawn_name, format_number, shortened, text
from render.widgets import Look, badge, slab

_HEIGHT, _LINE, _GAP, _PAD = 54, 46, 8, 10


class Plate(NamedTuple):
    score: int
    awaited: bool = False
    mark: Sprite | None = None  # before the score, while the game goes on
    below: Sequence[Sprite] = ()
    corner: Sprite | None = None  # the same, where it takes no room from the name


def is_lit(look: Look, seat: int, awaited: bool) -> bool:
    return seat in look.ending.winners if look.ending else awaited


def fate(look: Look, seat: int) -> list[Sprite]:
    """How the game ended for a seat, if there is anything to say."""
    if look.ending and seat in look.ending.winners:
        return [text(trc("picture", "winner"), 30, GOLD)]
    if look.ending and seat in look.ending.resigned:
        return [text(trc("picture", "resigned"), 30, BAD)]
    return []


def name_tag(
    canvas: Canvas, look: Look, seat: int, viewer: int | None, left: float, y: float, width: float
) -> float:
    """A seat's badge and as much of its name as fits. Returns the right edge."""
    right = canvas.stamp_left(badge(seat, 30), left, y)
    names = [
        drawn_name(name, username) for name, username in zip_longest(look.names, look.usernames, fillvalue="")
    ]
    is_own = seat == viewer and look.says_you
    if name := tr("You") if is_own else shortened(names[seat], names, 28, int(width) - 38):
        right = canvas.stamp_left(text(name, 28, WHITE), right + 6, y)
    return right


def flowed(sprites: Collection[Sprite], width: int, gap: int = 4) -> list[list[Sprite]]:
    """Sprites in lines that fit a width."""
    lines: list[list[Sprite]] = []
    for sprite in sprites:
        if lines and sum(each.width + gap for each in lines[-1]) + sprite.width <= width:
            lines[-1].append(sprite)
        else:
            lines.append([sprite])
    return lines


class Scoreboard:
    """A plate for each seat, at the top of a picture. With `teams`, partners' plates are joined."""

    def __init__(self, look: Look, plates: Sequence[Plate], viewer: int | None, teams: bool = False) -> None:
        self._look, self._plates, self._viewer, self._teams = look, plates, viewer, teams
        self._columns = 2 if len(plates) in (1, 2, 4) else 3
        self.plate_width = (INNER - _GAP * (self._columns - 1)) // self._columns
        self._lines = [
            flowed([*fate(look, seat), *plate.below], self.plate_width - 2 * _PAD)
            for seat, plate in enumerate(plates)
        ]
        self._heights = [
            _HEIGHT + _LINE * max(map(len, self._lines[first : first + self._columns]))
            for first in range(0, len(plates), self._columns)
        ]
        self.bottom = MARGIN + sum(self._heights) + _GAP * (len(self._heights) - 1)

    def draw(self, canvas: Canvas) -> None:
        players, pitch = len(self._plates), self.plate_width + _GAP
        for seat in range(players):
            line, column = divmod(seat, self._columns)
            in_line = min(self._columns, players - line * self._columns) if line else self._columns
            left = (WIDTH - in_line * pitch + _GAP) // 2 + column * pitch
            top = MARGIN + sum(self._heights[:line]) + _GAP * line
            if self._teams and line:
                canvas.stamp(
                    slab(self.plate_width // 2, _GAP, PANEL, radius=0),
                    left + self.plate_width / 2,
                    top - _GAP / 2,
                )
            self._draw_plate(canvas, seat, left, top, self._heights[line])

    def _draw_plate(self, canvas: Canvas, seat: int, left: int, top: int, height: int) -> None:
        look, plate, width, y = self._look, self._plates[seat], self.plate_width, top + _HEIGHT / 2
        edge = GOLD if is_lit(look, seat, plate.awaited) else None
        canvas.stamp(slab(width, height, PANEL, edge, 4), left + width / 2, top + height / 2)
        score = look.totals[seat] if look.totals else plate.score
        right = canvas.stamp_right(
            text(format_number(score), 34 if self._columns == 2 else 30), left + width - _PAD, y
        )
        if plate.mark and not look.ending:
            right = canvas.stamp_right(plate.mark, right - 4, y)
        name_tag(canvas, look, seat, self._viewer, left + _PAD - 3, y, right - left - _PAD)
        if plate.corner and not look.ending:
            canvas.stamp(plate.corner, left + width - 6, top + 2)
        for at, sprites in enumerate(self._lines[seat]):
            x: float = left + _PAD
            for sprite in sprites:
                x = canvas.stamp_left(sprite, x, top + _HEIGHT + 16 + at * _LINE) + 4
