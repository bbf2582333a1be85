"""People in order, for a leaderboard or a league's divisions."""

from collections.abc import Sequence
from typing import NamedTuple

from render.canvas import INNER, MARGIN, WIDTH, Canvas
from render.language import trc
from render.palette import AMBER, GOLD, INK, LINE, MUTED, PANEL, WHITE
from render.text import drawn_name, shortened, text
from render.widgets import pill, slab

_LINE, _HEADING, _GAP, _PAD = 52, 50, 20, 12
_MEDALS = {1: GOLD, 2: MUTED, 3: AMBER}
_NAMES_AT = MARGIN + 84


class Entry(NamedTuple):
    rank: int
    name: str
    username: str
    figures: Sequence[str]  # one for each column; the last is what they are ranked by
    has_medal: bool = True
    is_out: bool = False


class Section(NamedTuple):
    title: str
    entries: Sequence[Entry]


def _edges(columns: Sequence[str], entries: Sequence[Entry]) -> list[int]:
    """Where the names end, and then each column."""
    edges = [WIDTH - MARGIN - _PAD]
    for at in reversed(range(len(columns))):
        cells = [text(columns[at], 28), *(text(each.figures[at], 32) for each in entries)]
        edges.insert(0, edges[0] - max(cell.width for cell in cells) - _GAP)
    return edges


def standings_picture(columns: Sequence[str], sections: Sequence[Section]) -> bytes:
    canvas = Canvas(2 * MARGIN + sum(_HEADING + _LINE * len(each.entries) for each in sections))
    names_end, *rights = _edges(columns, [entry for each in sections for entry in each.entries])
    top = MARGIN
    for title, entries in sections:
        canvas.stamp_left(text(title, 28, MUTED), MARGIN + _PAD, top + _HEADING / 2)
        for column, right in zip(columns, rights, strict=True):
            canvas.stamp_right(text(column, 28, MUTED), right, top + _HEADING / 2)
        top += _HEADING
        names = [drawn_name(each.name, each.username) for each in entries]
        for entry, name in zip(entries, names, strict=True):
            shown = shortened(name, names, 32, names_end - _NAMES_AT)
            _draw_entry(canvas, entry, shown, rights, top + _LINE / 2)
            top += _LINE
    return canvas.png()


def _draw_entry(canvas: Canvas, entry: Entry, name: str, rights: Sequence[int], y: float) -> None:
    medal = _MEDALS.get(entry.rank) if entry.has_medal else None
    colour = MUTED if entry.is_out else WHITE
    canvas.stamp(slab(INNER, _LINE - 4, PANEL, GOLD if medal == GOLD else None), WIDTH / 2, y)
    rank = trc("in place of a rank", "out") if entry.is_out else str(entry.rank)
    canvas.stamp(pill(rank, 28, medal or LINE, INK if medal else WHITE), MARGIN + 42, y)
    canvas.stamp_left(text(name, 32, colour), _NAMES_AT, y)
    for figure, right in zip(entry.figures, rights, strict=True):
        canvas.stamp_right(text(figure, 32, colour if right == rights[-1] else MUTED), right, y)
