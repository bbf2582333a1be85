"""The leaderboard's podium and the rating chart."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from render.canvas import MARGIN, WIDTH, Canvas, Sketch
from render.palette import AMBER, GOLD, INK, LINE, MUTED, PANEL, SEAT_COLOURS, WHITE
from render.text import drawable, text
from render.widgets import badge, caption, pill, slab

_STEPS = ((WIDTH / 2, 190, GOLD), (WIDTH / 2 - 226, 150, MUTED), (WIDTH / 2 + 226, 120, AMBER))


def podium(title: str, leaders: Sequence[tuple[str, int]]) -> bytes:
    """The first three, as names and ratings."""
    canvas, floor = Canvas(380), 380 - MARGIN
    caption(canvas, title, WIDTH / 2, MARGIN + 24, size=30)
    for place, ((name, rating), (x, height, colour)) in enumerate(zip(leaders, _STEPS, strict=False), 1):
        canvas.stamp(slab(216, height, PANEL, colour), x, floor - height / 2)
        canvas.stamp(pill(str(place), 34, colour, INK), x, floor - height + 38)
        canvas.stamp(text(str(rating), 36), x, floor - height + 88)
        canvas.stamp(text(drawable(name), 32, WHITE, 212), x, floor - height - 28)
    return canvas.png()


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
