"""Hard's search: play a move out to the end of the turn, in worlds that fit the view, and judge the rest."""

from collections.abc import Mapping, Sequence
from math import ceil
from random import Random
from statistics import fmean

from rules.game import Move
from rules.ziggurat.combat import blocks
from rules.ziggurat.computer.guessing import imagine
from rules.ziggurat.computer.judgement import worth
from rules.ziggurat.moves import DRAW, TAKE, attacks, defences, discards, legal_moves, read_attack, swaps
from rules.ziggurat.state import HAND, Attack, Crumble, State, View
from rules.ziggurat.towers import pips, standing
from rules.ziggurat.turn import apply

WORLDS = 32
REPLY_WORLDS = 10  # in which the rival's reply is tried too
_REPLY_SHARE = 0.7


class Search:
    def __init__(self, view: View, rng: Random, weights: Mapping[str, float], effort: float) -> None:
        assert view.seat is not None
        self.view, self.seat, self.weights = view, view.seat, weights
        self.worlds = [imagine(view, rng) for _ in range(ceil(effort * WORLDS))]
        self.reply_worlds = self.worlds[: ceil(effort * REPLY_WORLDS)]

    def value(self, move: Move) -> float:
        if move == DRAW:
            # Paying for an empty pile branches widely, so fewer worlds must do.
            empties = self.view.board.pile_size + len(self.view.hand) <= 5
            return fmean(self._after(world, move) for world in self.worlds[:: 4 if empties else 1])
        board = self.view.board
        if not move.startswith("attack"):
            return self._after(self.worlds[0], move)
        # The worlds differ only in whether the attack is blocked, so one of each kind will do.
        attack = read_attack(board, self.seat, move)
        split: dict[bool, list[State]] = {}
        for world in self.worlds:
            can_block = bool(blocks(world.hands[attack.owner], attack.card, attack.colour, board.tens))
            split.setdefault(can_block, []).append(world)
        return sum(len(alike) * self._after(alike[0], move) for alike in split.values()) / len(self.worlds)

    def deep_value(self, move: Move) -> float:
        """Half as `value` has it, and half by the next turn's best move, which takes longer."""
        replied = fmean(self._replied(self._finished(world, move), self.seat) for world in self.reply_worlds)
        plain = fmean(self._worth(self._finished(world, move), self.seat) for world in self.reply_worlds)
        return self.value(move) + _REPLY_SHARE * (replied - plain)

    def _worth(self, state: State, seat: int) -> float:
        return worth(self.weights, state.board, seat, state.hands[seat])

    def _finished(self, state: State, move: Move) -> State:
        """The end of a move's turn. Whoever makes change takes the colour that suits them."""
        state, _ = apply(state, state.board.awaited or 0, move)
        if (mover := state.board.awaited) is None or state.board.task is None:
            return state
        ends = [self._finished(state, each) for each in _answers(state, mover)]
        return ends[0] if len(ends) == 1 else max(ends, key=lambda end: self._worth(end, mover))

    def _replied(self, state: State, seat: int) -> float:
        if (mover := state.board.active) is None:
            return self._worth(state, seat)
        hand = state.hands[mover]
        moves = [*attacks(state.board, mover, hand), *([DRAW] if len(hand) < HAND else [])]
        ends = [self._finished(state, each) for each in moves] or [state]
        return self._worth(max(ends, key=lambda end: self._worth(end, mover)), seat)

    def remodellings(self) -> dict[Move, float]:
        """There can be 260: try each swap with the best discard, then each discard with the best swap."""
        starts = discards(self.view.hand)
        if not starts:
            return {}
        values = {start: self.value(start) for start in starts}
        start = max(starts, key=lambda each: values[each])
        endings = swaps(self.view.board, self.seat)
        values |= {start + ending: self.value(start + ending) for ending in endings[1:]}
        ending = max(endings, key=lambda each: values[start + each])
        return values | {each + ending: self.value(each + ending) for each in starts if ending}

    def _after(self, state: State, move: Move) -> float:
        mover = state.board.awaited
        assert mover is not None
        state, _ = apply(state, mover, move)
        board, task, mover = state.board, state.board.task, state.board.awaited
        if task is None or mover is None:
            return worth(self.weights, board, self.seat, state.hands[self.seat])
        moves = _answers(state, mover)
        if mover != self.seat and len(board.tasks) > 1:
            moves = moves[:1]  # with five players paying in turn, their colours would multiply
        values = [self._after(state, each) for each in moves]
        return max(values) if mover == self.seat else fmean(values)


def _answers(state: State, mover: int) -> Sequence[Move]:
    """To the task in hand, if everyone blocks when they can and pays from their tallest tower."""
    board, task, towers = state.board, state.board.task, state.board.towers[mover]
    if isinstance(task, Attack):
        return [*defences(board, task, state.hands[mover]), TAKE][:1]
    if isinstance(task, Crumble):
        return [f"crumble {max(standing(towers), key=lambda at: pips(towers[at])) + 1}"]
    return legal_moves(View(board, mover, state.hands[mover]))
