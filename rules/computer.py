"""Computer players. They are given a seat's view and nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import ClassVar, Generic

from rules.cards import Card
from rules.game import Move, Setup, V

Worth = Mapping[Move, float]
Weights = Mapping[str, Mapping[str, float]]  # by table, then by the name of a measurement
_LEAST_ODDS = 0.05


class Level(StrEnum):
    """From the weakest up."""

    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"
    HARD = "hard"

    @property
    def searches(self) -> bool:
        """Whether a move can take a good part of a second."""
        return self in (Level.STRONG, Level.HARD)


class Computer(ABC, Generic[V]):
    """One game's judgement. Effort is counted in work, never in time, so a choice repeats exactly."""

    slips: ClassVar[float]  # how often easy passes over the greedy move
    # Strong looks ahead as hard does, but only from this many of the greediest moves, and less far.
    strong_moves: ClassVar[int] = 3
    costly: ClassVar[float] = 1  # the smallest loss, in points, that a review mentions

    @abstractmethod
    def greedy(self, view: V) -> Worth:
        """What each move that normal would consider is worth right now."""

    @abstractmethod
    def weigh(self, view: V, rng: Random, among: Sequence[Move] = (), effort: float = 1) -> Worth:
        """Hard's estimate, in the game's points, of the moves worth a look, or else of those `among`.

        All are tried on the same imagined deals, whose number goes with `effort`. Only differences matter.
        """

    @property
    def slight(self) -> float:
        """A difference too small to call one move better than another."""
        return self.costly / 3

    def easy(self, view: V, rng: Random) -> Move:
        """The greedy move, or on a slip any move from the better half."""
        worth = self.greedy(view)
        if rng.random() >= self.slips:
            return best(worth, rng)
        middle = sorted(worth.values(), reverse=True)[len(worth) // 2]
        return rng.choice([move for move, points in worth.items() if points >= middle])

    def strong_effort(self, view: V) -> float:
        return 0.1

    def strong(self, view: V, rng: Random) -> Move:
        worth = self.greedy(view)
        tempting = sorted(worth, key=lambda move: (-worth[move], rng.random()))[: self.strong_moves]
        if len(tempting) == 1:
            return tempting[0]
        return best(self.weigh(view, rng, tempting, self.strong_effort(view)), rng)

    def choose(self, view: V, level: str, rng: Random) -> Move:
        if level == Level.EASY:
            return self.easy(view, rng)
        if level == Level.STRONG:
            return self.strong(view, rng)
        return best(self.weigh(view, rng) if level == Level.HARD else self.greedy(view), rng)


def best(worth: Worth, rng: Random) -> Move:
    """The move worth most, with ties broken at random."""
    top = max(worth.values())
    return rng.choice([move for move, points in worth.items() if points == top])


def lead_of(scores: Sequence[float], seat: int) -> float:
    """Over the best of the others, or over nothing for someone alone."""
    return scores[seat] - max((score for other, score in enumerate(scores) if other != seat), default=0)


def mean_lead(scores: Sequence[float], seat: int) -> float:
    """Over the average of the others, which is steadier to steer by."""
    return scores[seat] - (sum(scores) - scores[seat]) / max(len(scores) - 1, 1)


def table_for(setup: Setup) -> str:
    """Which weights suit this many players."""
    return {1: "solitaire", 2: "duel"}.get(setup.players, "melee")


def odds_from(weights: Mapping[str, float], clues: Mapping[Card, Mapping[str, float]]) -> dict[Card, float]:
    """How likely each unseen card is to be in a hand, by its clues. The average card has 1."""
    pulls = {card: weighted(weights, each) for card, each in clues.items()}
    usual = sum(pulls.values()) / max(len(pulls), 1)
    return {card: max(1 + pull - usual, _LEAST_ODDS) for card, pull in pulls.items()}


def weighted(weights: Mapping[str, float], signs: Mapping[str, float]) -> float:
    """Each measurement of a position times the weight of the same name."""
    if len(weights) != len(signs):
        raise KeyError(f"fit the weights again: {sorted(weights.keys() ^ signs.keys())} have no partner")
    return sum([weights[name] * sign for name, sign in signs.items()])
