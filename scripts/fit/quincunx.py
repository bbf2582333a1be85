"""Quincunx: what the spread and a hand, just after a play, foretell of the lead at the round's end."""

from collections.abc import Iterator, Sequence

from rules.computer import Weights, mean_lead, table_for
from rules.quincunx.board import RoundEnded, Stranded
from rules.quincunx.computer import QuincunxComputer
from rules.quincunx.computer.glance import Glance, read_table
from rules.quincunx.computer.search import STRANDED
from rules.quincunx.game import placed_by, unseen
from scripts.fit.regression import Moment, Sums, holding, temporal
from scripts.fit.training import Course, Step


def lessons(steps: Sequence[Step], seat: int, weights: Weights | None) -> Iterator[tuple[str, Sums]]:
    moments: list[Moment] = []
    for step in steps:
        played = step.after.history[-1]
        if step.strayed and moments:
            moments[-1] = moments[-1]._replace(strayed=True)
        if played.seat == seat:
            view, hands = step.before.view(seat), step.before.state.hands
            _, clues = read_table(view.board, unseen(view))
            yield from (
                ("clues", holding(clues[rival], hand))
                for rival, hand in enumerate(hands)
                if hand and rival != seat
            )
            clue_weights = weights["clues"] if weights else dict.fromkeys(next(iter(clues[seat].values())), 0)
            glance, play = Glance(view, clue_weights), placed_by(played.move)
            lead = mean_lead(step.before.scores, seat) + glance.chart.worth(*play)[0]
            moments.append(Moment(lead, glance.signs(play, glance.after(play)), strayed=False))
        if isinstance(end := played.events[-1], RoundEnded | Stranded):
            final = mean_lead(step.after.scores, seat) - (STRANDED if isinstance(end, Stranded) else 0)
            yield table_for(step.after.setup), temporal(moments, final, reach=0.5)
            moments = []


COURSE = Course(
    "quincunx",
    QuincunxComputer,
    lessons,
    players=(2, 1, 2, 1, 2, 3, 2, 1, 2, 1, 2, 4),
    rounds=3,
    games=420,
    effort=0,
    strays=0.02,
    caution=3,
)
