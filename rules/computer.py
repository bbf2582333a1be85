"""Computer players. They are given a seat's view and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from random import Random
from typing import ClassVar, Generic

from rules.game import Move, V

Worth = Mapping[Move, float]


class Level(StrEnum):
    """From the weakest up."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Computer(ABC, Generic[V]):
    """One game's judgement. Effort is counted in work, never in time, so a choice repeats exactly."""

    slips: ClassVar[float]  # how often easy passes over the greedy move

    @abstractmethod
    def greedy(self, view: V) -> Worth:
        """What each move that normal would consider is worth right now."""

    @abstractmethod
    def weigh(self, view: V, rng: Random, also: Move | None = None) -> Worth:
        """Hard's estimate, in the game's points, of the moves worth a look and of `also`.

        Only differences matter: a review reports the best less the move that was played.
        """

    def easy(self, view: V, rng: Random) -> Move:
        """The greedy move, or on a slip any move from the better half."""
        worth = self.greedy(view)
        if rng.random() >= self.slips:
            return best(worth, rng)
        middle = sorted(worth.values(), reverse=True)[len(worth) // 2]
        return rng.choice([move for move, points in worth.items() if points >= middle])

    def choose(self, view: V, level: str, rng: Random) -> Move:
        if level == Level.EASY:
            return self.easy(view, rng)
        return best(self.weigh(view, rng) if level == Level.HARD else self.greedy(view), rng)


def best(worth: Worth, rng: Random) -> Move:
    """The move worth most, with ties broken at random."""
    top = max(worth.values())
    return rng.choice([move for move, points in worth.items() if points == top])
