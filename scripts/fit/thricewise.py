"""Thricewise: what the grid and a hand, between turns, foretell of the final lead."""

from collections.abc import Iterator, Mapping, Sequence

from rules.cards import Card
from rules.computer import Weights, mean_lead, odds_from
from rules.game import replaced
from rules.thricewise.computer import ThricewiseComputer
from rules.thricewise.computer.clues import clues, pick_clues
from rules.thricewise.computer.forecast import Pause, signs
from rules.thricewise.computer.outlook import Outlook
from rules.thricewise.game import PICKED, Placed, unseen
from scripts.fit.regression import Moment, Signs, Sums, direct, holding, temporal
from scripts.fit.training import Course, Step


def _odds(known: Mapping[Card, Signs], weights: Weights | None) -> dict[Card, float]:
    return odds_from(weights["clues"], known) if weights else dict.fromkeys(known, 1.0)


def _reading(step: Step, seat: int, weights: Weights | None) -> Iterator[tuple[str, Sums]]:
    """What the rivals held when the seat moved, and what they picked."""
    view, hands = step.before.view(seat), step.before.state.hands
    is_pick = step.mover != seat and not view.board.order and not step.strayed
    if step.mover == seat and view.hand:
        yield from (("clues", holding(each, hands[rival])) for rival, each in clues(view).items())
    elif is_pick:
        outlook, odds = (
            Outlook.of(view.board.grid, view.board.overlaps),
            _odds(clues(view)[step.mover], weights),
        )
        picked = PICKED[step.after.history[-1].move]
        yield "picks", holding(pick_clues(outlook, odds, view.hand_size), [picked])


def _pause(step: Step, seat: int, weights: Weights | None) -> Pause:
    """As the search would have imagined the end of this step's turn: before the draw."""
    view, earlier = step.after.view(seat), step.before.view(seat)
    board, last = view.board, step.after.history[-1].events[-1]
    view = view._replace(hand=tuple(card for card in view.hand if card in earlier.hand))
    known = clues(view._replace(board=board._replace(placed=()))).values()
    hands = [_odds(each, weights) for each in known]
    return Pause(
        Outlook.of(board.grid, board.overlaps),
        view.hand,
        mine=board.face_up[seat],
        theirs=sum(replaced(board.face_up, seat, ()), ()),
        odds={card: sum(hand[card] for hand in hands) for card in unseen(view)},
        rivals=len(hands),
        turns_left=board.turns - board.turn + 1,
        placed_last=(1 if last.seat == seat else -1) if isinstance(last, Placed) else 0,
    )


def lessons(steps: Sequence[Step], seat: int, weights: Weights | None) -> Iterator[tuple[str, Sums]]:
    moments: list[Moment] = []
    pauses = []
    for step in steps[:-1]:
        yield from _reading(step, seat, weights)
        if step.strayed and moments:
            moments[-1] = moments[-1]._replace(strayed=True)
        if step.after.state.board.turn > step.before.state.board.turn:
            pauses.append(_pause(step, seat, weights))
            moments.append(Moment(mean_lead(step.after.scores, seat), signs(pauses[-1]), strayed=False))
    final, last = mean_lead(steps[-1].after.scores, seat), moments.pop()
    yield pauses[0].table, temporal(moments, final, reach=0.3)
    yield pauses[-1].table, direct([last.signs], [final - last.lead])


COURSE = Course(
    "thricewise",
    ThricewiseComputer,
    lessons,
    players=(2, 2, 2, 2, 3, 2, 2, 2, 2, 4, 2, 2, 2, 2, 5),
    rounds=3,
    games=300,
    effort=0.15,
    strays=0.02,
    caution=5,
)
