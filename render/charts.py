"""The rating chart."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from render.canvas import MARGIN, WIDTH, Canvas, Sketch
from render.palette import LINE, MUTED, SEAT_COLOURS
from render.text import text
from render.widgets import badge, slab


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
