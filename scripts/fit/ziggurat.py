"""Ziggurat: what the towers and a hand, between turns, foretell of the final lead."""

from collections.abc import Iterator, Sequence

from rules.computer import Weights, mean_lead, table_for
from rules.ziggurat.computer import ZigguratComputer
from rules.ziggurat.computer.judgement import signs
from scripts.fit.regression import Moment, Sums, temporal
from scripts.fit.training import Course, Step


def lessons(steps: Sequence[Step], seat: int, weights: Weights | None) -> Iterator[tuple[str, Sums]]:
    moments = []
    for step in steps:
        board, _, hand = step.before.view(seat)
        if not board.tasks:
            moments.append(Moment(mean_lead(board.scores, seat), signs(board, seat, hand), strayed=False))
        if step.strayed:
            moments[-1] = moments[-1]._replace(strayed=True)
    end = steps[-1].after
    yield table_for(end.setup), temporal(moments, mean_lead(end.scores, seat), reach=0.8)


COURSE = Course(
    "ziggurat",
    ZigguratComputer,
    lessons,
    players=(2, 2, 2, 2, 3, 2, 2, 2, 2, 4, 2, 2, 2, 2, 5, 2, 2, 2, 2, 3),
    rounds=7,
    games=200,
    effort=0.1,
    strays=0.03,
    caution=0.3,
)
