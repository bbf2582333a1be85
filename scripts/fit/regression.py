"""Least squares over named measurements, in sums that can be added up across games."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rules.cards import Card

Signs = Mapping[str, float]


class Sums(NamedTuple):
    """The equations `left @ weights = right`."""

    names: tuple[str, ...]
    left: np.ndarray
    right: np.ndarray

    def plus(self, other: "Sums") -> "Sums":
        return Sums(self.names, self.left + other.left, self.right + other.right)

    def times(self, share: float) -> "Sums":
        return Sums(self.names, self.left * share, self.right * share)

    def solve(self, caution: float) -> dict[str, float]:
        """`caution` pulls towards 0, which settles measurements that overlap or are seldom seen."""
        weights = np.linalg.solve(self.left + caution * np.eye(len(self.names)), self.right)
        return {name: round(float(weight), 2) + 0 for name, weight in zip(self.names, weights, strict=True)}


class Moment(NamedTuple):
    lead: float  # in points already scored
    signs: Signs
    strayed: bool  # whether anyone then made a random move, to explore


def _matrix(rows: Sequence[Signs]) -> np.ndarray:
    return np.array([[row[name] for name in rows[0]] for row in rows], dtype=float)


def direct(rows: Sequence[Signs], targets: Sequence[float]) -> Sums:
    signs = _matrix(rows)
    return Sums(tuple(rows[0]), signs.T @ signs, signs.T @ np.array(targets))


def contrasts(rows: Sequence[Signs], targets: Sequence[float]) -> Sums:
    """For weights that tell these rows apart, whatever they have in common."""
    signs = _matrix(rows) - _matrix(rows).mean(axis=0)
    return Sums(tuple(rows[0]), signs.T @ signs, signs.T @ np.array(targets))


def holding(clues: Mapping[Card, Signs], hand: Collection[Card]) -> Sums:
    """For the weights by which `odds_from` foretells a hand."""
    return contrasts(list(clues.values()), [(card in hand) * len(clues) / len(hand) for card in clues])


def temporal(moments: Sequence[Moment], final_lead: float, reach: float) -> Sums:
    """For weights that foretell the lead still to come: least-squares temporal differences, LSTD(λ).

    `reach` is λ: how much of the next moment's surprise is also laid at this one's door.
    """
    signs = _matrix([moment.signs for moment in moments])
    following = np.vstack([signs[1:], np.zeros_like(signs[0])])
    gains = np.diff([*(moment.lead for moment in moments), final_lead])
    traces, trace = np.zeros_like(signs), np.zeros_like(signs[0])
    for at, moment in enumerate(moments):
        trace = np.zeros_like(trace) if moment.strayed else reach * trace + signs[at]
        traces[at] = trace
    return Sums(tuple(moments[0].signs), traces.T @ (signs - following), traces.T @ gains)
