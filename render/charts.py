"""Charts of ratings, and of the lead in one game."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from render.canvas import MARGIN, WIDTH, Canvas, Sketch
from render.language import trc
from render.palette import BAD, GOOD, INK, LINE, MUTED, SEAT_COLOURS, SKY, WHITE
from render.text import signed, text
from render.widgets import badge, pill, slab, tick


def rating_chart(series: Mapping[str, Sequence[int]]) -> bytes:
    """A line for each game, oldest rating on the left, told apart by its badge."""
    left, top, width, height, pad = 96, MARGIN + 10, WIDTH - 96 - MARGIN, 300, 16
    every = [rating for ratings in series.values() for rating in ratings]
    step = next(size for size in (25, 50, 100, 200, 500, 10**6) if max(every) - min(every) <= 4 * size)
    low, high = min(every) // step * step, max(every) // step * step + step
    canvas = Canvas(top + height + 40 * -(-len(series) // 2) + MARGIN + 8)

    def y_of(rating: int) -> float:
        return pad + (height - 2 * pad) * (high - rating) / (high - low)

    for rating in range(low, high + 1, step):
        canvas.stamp_right(text(str(rating), 28, MUTED), left - 10, top + y_of(rating))
        canvas.stamp(slab(width, 2, LINE, radius=0), left + width / 2, top + y_of(rating))
    sketch, ends = Sketch(width, height, scale=2), []
    for at, (name, ratings) in enumerate(series.items()):
        gap = (width - 2 * pad) / (len(ratings) - 1)
        points = [(pad + gap * number, y_of(rating)) for number, rating in enumerate(ratings)]
        for pair in pairwise(points):
            sketch.stroke(pair, 5, SEAT_COLOURS[at])
        ends.append((badge(at, 28), left + points[-1][0], top + points[-1][1]))
        y = top + height + 26 + 40 * (at // 2)
        edge = canvas.stamp_left(badge(at, 26), left + at % 2 * 310, y)
        canvas.stamp_left(text(f"{name} {ratings[-1]}", 28), edge + 8, y)
    canvas.overlay([(sketch.sprite(), left + width / 2, top + height / 2), *ends])
    return canvas.png()


def lead_chart(title: str, leads: Sequence[int], mistakes: Mapping[int, str], best: int | None) -> bytes:
    """The lead at the start and after each move, with a label on each mistake and a tick on the best move."""
    left, top, width, height, pad = 110, MARGIN + 40, WIDTH - 110 - MARGIN, 260, 22
    low, high = min(*leads, -1), max(*leads, 1)
    canvas = Canvas(top + height + 30 + MARGIN)
    points = [
        (
            pad + (width - 2 * pad) * at / (len(leads) - 1),
            pad + (height - 2 * pad) * (high - lead) / (high - low),
        )
        for at, lead in enumerate(leads)
    ]
    canvas.stamp(text(title, 30), WIDTH / 2, MARGIN + 14)
    for level in (0, low, high):
        if level == 0 or abs(level) > (high - low) / 7:  # or its label would touch the 0
            y = top + pad + (height - 2 * pad) * (high - level) / (high - low)
            canvas.stamp_right(text(signed(level), 28, MUTED), left - 10, y)
            canvas.stamp(slab(width, 2, LINE if level else MUTED, radius=0), left + width / 2, y)
    canvas.stamp_left(text(trc("picture", "start"), 28, MUTED), left, top + height + 14)
    canvas.stamp_right(text(trc("picture", "end"), 28, MUTED), left + width, top + height + 14)
    sketch = Sketch(width, height, scale=2)
    sketch.stroke(points, 5, SKY)
    marks = [] if best is None else [(best, slab(40, 40, GOOD, WHITE, 2, 20)), (best, tick(26, INK))]
    marks += [(at, pill(label, 28, BAD, INK, WHITE)) for at, label in reversed(list(mistakes.items()))]
    stamps = [(mark, left + points[at][0], top + points[at][1]) for at, mark in marks]
    canvas.overlay([(sketch.sprite(), left + width / 2, top + height / 2), *stamps])
    return canvas.png()
