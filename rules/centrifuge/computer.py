"""The Centrifuge computer player."""

from math import exp
from random import Random

from rules.cards import Card
from rules.centrifuge.game import CARD_OF, PLAY
from rules.centrifuge.search import gain, greed, imagine, play_out
from rules.centrifuge.table import View
from rules.centrifuge.tricks import playable
from rules.computer import Computer, Worth
from rules.game import Move

_ROUNDS = 4


def _legal(view: View) -> list[Card]:
    return list(playable(view.shown.cards if view.shown else (), view.board.trick.cards))


def _weights(view: View) -> list[float]:
    """A point for the viewer's side is worth 1. The others share -1, the leaders taking most of it."""
    board = view.board
    own = board.seating.side(view.seat or 0)
    threats = [0 if side == own else exp(score / 3) for side, score in enumerate(board.scores)]
    return [1 if side == own else -threat / sum(threats) for side, threat in enumerate(threats)]


class CentrifugeComputer(Computer[View]):
    slips = 0.8

    def greedy(self, view: View) -> Worth:
        trick = view.board.trick
        aces = {holding.position: holding.ace for holding in view.holdings}
        wants = greed(view.board.seating, view.seat or 0, aces)
        return {PLAY[card]: gain(wants, trick.leader, (*trick.cards, card)) for card in _legal(view)}

    def weigh(self, view: View, rng: Random, also: Move | None = None) -> Worth:
        """Try every card in the same worlds, dropping the worst after each round of them."""
        trick = view.board.trick
        totals = dict.fromkeys(_legal(view), 0.0)
        if len(totals) == 1:
            return {PLAY[card]: 0.0 for card in totals}
        count = 240 if trick.positions == 3 else 160
        worlds = imagine(view, _weights(view), count, rng)
        for done in range(_ROUNDS):
            ranked = sorted(totals, key=lambda card: -totals[card])
            kept = ranked[: max(2, round(len(ranked) * 0.6))] if done else ranked
            totals = {
                card: total
                + sum(play_out(world, trick.leader, (*trick.cards, card)) for world in worlds[done::_ROUNDS])
                for card, total in totals.items()
                if card in kept or card is CARD_OF.get(also or "")
            }
        return {PLAY[card]: total / count for card, total in totals.items()}
