"""The Centrifuge computer player."""

from collections.abc import Callable, Sequence
from math import ceil, exp, log
from random import Random

from rules.cards import Card
from rules.centrifuge.computer.guessing import imagine
from rules.centrifuge.computer.search import World, gain, greed, leanings, play_out, points, taken_in
from rules.centrifuge.computer.weights import WEIGHTS
from rules.centrifuge.game import CARD_OF, PLAY
from rules.centrifuge.table import View
from rules.centrifuge.tricks import playable
from rules.computer import Computer, Weights, Worth
from rules.game import Move

_ROUNDS = 5
_SOFTNESS = 2  # in points
_WORLDS = {3: 900, 4: 300, 5: 250, 6: 250}  # by positions; only tricks of three all fit in the cache
_STRONG_WORLDS = 7.5  # which is rounded up


def _legal(view: View) -> list[Card]:
    return list(playable(view.shown.cards if view.shown else (), view.board.trick.cards))


def _lead(scores: Sequence[int], own: int) -> float:
    """A side's lead over a soft maximum of the others, since any near the front may yet be the rival."""
    others = [score for side, score in enumerate(scores) if side != own]
    top = max(others)
    return scores[own] - top - _SOFTNESS * log(sum([exp((score - top) / _SOFTNESS) for score in others]))


def _trial(view: View) -> Callable[[World, Card], float]:
    """Gives the viewer's lead at the end of the hand, after playing a card in a world."""
    board = view.board
    seating, trick = board.seating, board.trick
    own, already = seating.side(view.seat or 0), taken_in(board.tricks, seating.positions)

    def lead_after(world: World, card: Card) -> float:
        to_come = play_out(world, trick.leader, (*trick.cards, card))
        taken = [before + after for before, after in zip(already, to_come, strict=True)]
        gains = points(seating, world.aces, taken)
        return _lead([score + gain for score, gain in zip(board.scores, gains, strict=True)], own)

    return lead_after


class CentrifugeComputer(Computer[View]):
    slips = 0.85
    costly = 0.5

    def __init__(self, weights: Weights = WEIGHTS) -> None:
        self._leanings = leanings(weights)

    def greedy(self, view: View) -> Worth:
        trick = view.board.trick
        aces = {holding.position: holding.ace for holding in view.holdings}
        wants = greed(view.board.seating, view.seat or 0, aces)
        return {PLAY[card]: gain(wants, trick.leader, (*trick.cards, card)) for card in _legal(view)}

    def strong_effort(self, view: View) -> float:
        return _STRONG_WORLDS / _WORLDS[view.board.seating.positions]

    def weigh(self, view: View, rng: Random, among: Sequence[Move] = (), effort: float = 1) -> Worth:
        """Try every card in the same worlds, dropping the worst after each round of them."""
        totals = dict.fromkeys([CARD_OF[move] for move in among] or _legal(view), 0.0)
        if len(totals) == 1:
            return {PLAY[card]: 0.0 for card in totals}
        worlds = imagine(view, ceil(effort * _WORLDS[view.board.seating.positions]), rng, self._leanings)
        lead_after = _trial(view)
        for done in range(_ROUNDS):
            ranked = sorted(totals, key=lambda card: -totals[card])
            kept = ranked[: max(2, round(len(ranked) * 0.6))] if done and not among else ranked
            totals = {
                card: total + sum(lead_after(world, card) for world in worlds[done::_ROUNDS])
                for card, total in totals.items()
                if card in kept
            }
        return {PLAY[card]: total / len(worlds) for card, total in totals.items()}
