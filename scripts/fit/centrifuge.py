"""Centrifuge: how much better or worse each kind of card proves, in a search, than the trick alone says."""

from collections.abc import Iterator, Sequence
from random import Random

from rules.cards import ACES
from rules.centrifuge.computer import CentrifugeComputer
from rules.centrifuge.computer.search import signs
from rules.centrifuge.game import CARD_OF
from rules.centrifuge.tricks import PACK
from rules.computer import Weights
from scripts.fit.regression import Sums, contrasts
from scripts.fit.training import Course, Step

_EFFORT = 0.03
_NO_LEANING = {table: dict.fromkeys(signs(PACK[0], ACES[0]), 0.0) for table in ("leading", "following")}


def lessons(steps: Sequence[Step], seat: int, weights: Weights | None) -> Iterator[tuple[str, Sums]]:
    computer, rng = CentrifugeComputer(weights or _NO_LEANING), Random(seat)
    for step in steps:
        view = step.before.view(seat)
        if step.mover == seat and len(now := computer.greedy(view)) > 1:
            worth = computer.weigh(view, rng, among=list(now), effort=_EFFORT)
            rows = [signs(CARD_OF[move], view.shown.ace) for move in now]
            table = "following" if view.board.trick.cards else "leading"
            yield table, contrasts(rows, [worth[move] - now[move] for move in now])


# Partners, as with two players, use no leanings.
COURSE = Course(
    "centrifuge",
    CentrifugeComputer,
    lessons,
    players=(3, 3, 3, 4, 3, 3, 3, 5),
    rounds=3,
    games=40,
    effort=_EFFORT,
    strays=0,
    caution=5,
)
