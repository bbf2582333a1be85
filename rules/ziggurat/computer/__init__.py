"""The Ziggurat computer player."""

from collections.abc import Sequence
from random import Random

from rules.computer import Computer, Level, Weights, Worth, table_for
from rules.game import Move
from rules.ziggurat.combat import DAMAGE
from rules.ziggurat.computer.search import Search
from rules.ziggurat.computer.weights import WEIGHTS
from rules.ziggurat.moves import DRAW, TAKE, legal_moves, read_attack
from rules.ziggurat.state import View
from rules.ziggurat.towers import pips

_CLOSE, _FINALISTS = 1.0, 3  # moves within so many points of the best, and how many of them, get a reply
_DEEP_FROM = 0.3  # with less effort than this, no reply is tried
_GREEDY = {"remodel": 0, DRAW: 1, TAKE: 0, "defend": 1, "change": 0, "crumble": 0}


class ZigguratComputer(Computer[View]):
    slips = 0.7
    costly = 1.5

    def __init__(self, weights: Weights = WEIGHTS) -> None:
        self._weights = weights

    def greedy(self, view: View) -> Worth:
        return {move: _greed(view, move) for move in legal_moves(view)}

    def easy(self, view: View, rng: Random) -> Move:
        """On a slip: any attack, a draw that could have waited, or a hit that could have been blocked."""
        plausible = [move for move in legal_moves(view) if not move.startswith("remodel")]
        if not plausible or rng.random() >= self.slips:
            return self.choose(view, Level.NORMAL, rng)
        verb = rng.choice(sorted({move.split()[0] for move in plausible}))
        return rng.choice([move for move in plausible if move.startswith(verb)])

    def weigh(self, view: View, rng: Random, among: Sequence[Move] = (), effort: float = 1) -> Worth:
        search = Search(view, rng, self._weights[table_for(view.board.setup)], effort)
        is_deep = view.board.setup.players == 2 and effort >= _DEEP_FROM
        if among:
            return {move: search.deep_value(move) if is_deep else search.value(move) for move in among}
        values = {move: search.value(move) for move in legal_moves(view) if not move.startswith("remodel")}
        if not view.board.tasks:
            values |= search.remodellings()
        ranked = sorted(values, key=lambda move: -values[move])[:_FINALISTS]
        close = [move for move in ranked if values[move] >= values[ranked[0]] - _CLOSE]
        return {move: search.deep_value(move) for move in close} if is_deep and len(close) > 1 else values


def _greed(view: View, move: Move) -> int:
    """Attack, preferring a kill and then the most pips; else draw; else remodel. Always block."""
    verb = move.partition(" ")[0]
    if verb != "attack":
        return _GREEDY[verb]
    attack = read_attack(view.board, view.seat or 0, move)
    damage, height = DAMAGE[attack.card], pips(view.board.towers[attack.owner][attack.tower])
    return 11 + height if damage >= height else 1 + damage
