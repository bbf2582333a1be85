"""Looking back over a player's choices with the hard computer, which is given only what they knew.

A quick first look at every choice finds the suspects. A second look tries the two moves on the same deals,
several times over, so that the spread of the results shows how far the search can be trusted.
"""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import fmean, median, stdev
from typing import Any, NamedTuple

from rules.computer import Computer, Level
from rules.game import Move
from rules.position import Position
from rules.record import Record

_QUICK = 0.25  # the effort of a first look
_TRIALS, _TRIAL_EFFORT = 8, 0.4
_ERRORS = 2.5  # standard errors by which a difference must stand clear
_SUSPECTS, _MISTAKES = 5, 3
_LINE = 16  # moves, at most, of what follows


class Choice(NamedTuple):
    """A move that could have been another. It holds no secret that its player didn't know."""

    number: int  # of moves made before it
    computer: Computer[Any]
    view: Any
    played: Move  # like every move here, without its board


class Gap(NamedTuple):
    """How much more one move is worth than another, in points."""

    points: float
    error: float = 0  # the most that the search's luck is likely to account for

    def is_beyond(self, points: float) -> bool:
        return self.points - self.error >= points


class Verdict(NamedTuple):
    choice: Choice
    better: Move  # the computer's, which may be the same
    cost: Gap

    @property
    def is_mistake(self) -> bool:
        return self.cost.is_beyond(self.choice.computer.costly)

    @property
    def is_as_good(self) -> bool:
        return not self.cost.is_beyond(self.choice.computer.slight)


class Review(NamedTuple):
    verdicts: Sequence[Verdict]  # on every choice, in order
    mistakes: Sequence[Verdict]  # the costliest first

    @property
    def as_good(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.is_as_good]

    def settled(self, number: int) -> Verdict | None:
        """The verdict on a move, unless it still needs a second look."""
        return next((each for each in (*self.mistakes, *self.as_good) if each.choice.number == number), None)

    @property
    def best_move(self) -> Choice | None:
        """Of those as good as the computer's, the one that did most beyond an ordinary move."""
        edges = [(_edge(verdict.choice), verdict.choice) for verdict in self.as_good]
        edge, choice = max(edges, key=lambda each: each[0], default=(0, None))
        return choice if edge > 0 else None


class Retry(NamedTuple):
    """Another move in the place of one that was played."""

    verdict: Verdict  # as if it had been played
    gain: Gap  # over the move that was


def _edge(choice: Choice) -> float:
    worth = choice.computer.greedy(choice.view)
    return worth[choice.played] - median(worth.values()) if choice.played in worth else 0


def choices(record: Record, seat: int) -> list[Choice]:
    """A seat's moves, less those with no alternative and any that it replaced, as with a changed pick."""
    kept: list[Choice] = []
    positions = list(record.positions())
    history = positions[-1].history
    for number, (before, played) in enumerate(zip(positions, history, strict=False)):
        if played.seat != seat:
            continue
        if kept and seat not in before.waiting and not history[kept[-1].number].events:
            kept.pop()
        board, move = before.split(played.move)
        view = before.view(seat, board)
        if len(before.game.legal_moves(view)) > 1:
            kept.append(Choice(number, before.rules.computer, view, move))
    return kept


def _preferred(choice: Choice, effort: float) -> Move:
    """Out of turn, the computer may have no move of its own."""
    worth = choice.computer.weigh(choice.view, Random(choice.number), effort=effort)
    return max(worth, key=lambda move: (worth[move], move == choice.played), default=choice.played)


def _gap(choice: Choice, better: Move, worse: Move) -> Gap:
    """On fresh deals, since the deals that made a move look best flatter it."""
    if better == worse:
        return Gap(0)
    rng, both = Random(f"second look {choice.number}"), sorted([better, worse])
    trials = [choice.computer.weigh(choice.view, rng, both, _TRIAL_EFFORT) for _ in range(_TRIALS)]
    gaps = [worth[better] - worth[worse] for worth in trials]
    return Gap(fmean(gaps), _ERRORS * stdev(gaps) / _TRIALS**0.5)


def first_look(choice: Choice) -> Verdict:
    better = _preferred(choice, _QUICK)
    if better == choice.played:
        return Verdict(choice, better, Gap(0))
    rng = Random(f"first look {choice.number}")
    worth = choice.computer.weigh(choice.view, rng, [better, choice.played], _QUICK)
    return Verdict(choice, better, Gap(worth[better] - worth[choice.played]))


def suspects(first_looks: Iterable[Verdict]) -> list[Choice]:
    doubted = sorted(
        (each for each in first_looks if not each.is_as_good), key=lambda each: -each.cost.points
    )
    return [verdict.choice for verdict in doubted[:_SUSPECTS]]


def second_look(choice: Choice) -> Verdict:
    better = _preferred(choice, effort=1)
    return Verdict(choice, better, _gap(choice, better, choice.played))


def conclude(first_looks: Sequence[Verdict], second_looks: Sequence[Verdict]) -> Review:
    latest = {verdict.choice.number: verdict for verdict in (*first_looks, *second_looks)}
    mistakes = sorted((each for each in second_looks if each.is_mistake), key=lambda each: -each.cost.points)
    return Review(list(latest.values()), mistakes[:_MISTAKES])


def retry(choice: Choice, move: Move) -> Retry:
    better = _preferred(choice, effort=1)
    verdict = Verdict(choice._replace(played=move), better, _gap(choice, better, move))
    return Retry(verdict, _gap(choice, move, choice.played))


def line_after(before: Position, seat: int, move: Move, seed: int = 0) -> list[Position]:
    """After the move, and then each of the normal computer's, on that board with the cards as they lay."""
    line = [position := before.play(seat, move)]
    while len(line) < _LINE and (waiting := position.boards[position.latest].waiting):
        position = position.play(
            waiting[0], position.suggest(waiting[0], Level.NORMAL, seed, position.latest)
        )
        line.append(position)
    return line
