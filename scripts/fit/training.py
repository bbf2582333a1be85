"""Rounds of play, each with the weights that the rounds before it gave."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rules import Position, Record
from rules.computer import Computer, Level, Weights, best
from rules.registry import ruleset
from scripts.fit.regression import Sums

# Mostly itself, which punishes what a person would; the rest so that it knows weaker play.
_RIVALS = (*[Level.HARD] * 7, Level.STRONG, Level.NORMAL, Level.EASY)
_KEPT = 0.6  # of the earlier rounds' sums, at each new round


class Step(NamedTuple):
    before: Position
    after: Position
    strayed: bool

    @property
    def mover(self) -> int:
        return self.after.history[-1].seat


class Course(NamedTuple):
    """How one game's computer learns."""

    game: str
    computer: Callable[[Weights], Computer[Any]]
    lessons: Callable[
        [Sequence[Step], int, Weights | None], Iterable[tuple[str, Sums]]
    ]  # for a seat, by table
    players: Sequence[int]  # taken in turn
    rounds: int
    games: int  # a round
    effort: float  # of a learner's search
    strays: float  # how often a learner makes a random move
    caution: float


def _play(course: Course, weights: Weights | None, levels: Sequence[Level], seed: str) -> Iterator[Step]:
    rng, position = Random(seed), Record(course.game, len(levels), seed).replay()
    computer = course.computer(weights) if weights else ruleset(course.game).computer
    while position.waiting:
        mover = position.waiting[0]
        view, level = position.view(mover), levels[mover]
        if strayed := level is Level.HARD and rng.random() < course.strays:
            move = rng.choice(position.legal_moves(mover))
        elif level.searches and not weights:
            move = computer.choose(view, Level.NORMAL, rng)
        elif level is Level.HARD:
            move = best(computer.weigh(view, rng, effort=course.effort), rng)
        else:
            move = computer.choose(view, level, rng)
        before, position = position, position.play(mover, move)
        yield Step(before, position, strayed)


def _learn(course: Course, weights: Weights | None, number: int) -> list[tuple[str, Sums]]:
    seed = f"fit:{number}"
    rng, players = Random(f"seats:{seed}"), course.players[number % len(course.players)]
    levels = [Level.HARD, *[rng.choice(_RIVALS)] * (players - 1)]
    rng.shuffle(levels)
    steps = list(_play(course, weights, levels, seed))
    learners = [seat for seat, level in enumerate(levels) if level is Level.HARD]
    return [lesson for seat in learners for lesson in course.lessons(steps, seat, weights)]


def train(course: Course, workers: int) -> Iterator[Weights]:
    """The weights after each round. They don't depend on the number of workers."""
    weights: Weights | None = None  # so the first round's learners play as normal does
    totals: dict[str, Sums] = {}
    with ProcessPoolExecutor(workers) as pool:
        for done in range(course.rounds):
            totals = {table: sums.times(_KEPT if done > 1 else 0.1) for table, sums in totals.items()}
            numbers = range(done * course.games, (done + 1) * course.games)
            for lessons in pool.map(partial(_learn, course, weights), numbers, chunksize=4):
                for table, sums in lessons:
                    totals[table] = totals[table].plus(sums) if table in totals else sums
            weights = {table: sums.solve(course.caution) for table, sums in sorted(totals.items())}
            yield weights
