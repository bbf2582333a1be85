"""The Ziggurat computer player."""

from random import Random
from statistics import fmean

from rules.computer import Computer, Level, Worth
from rules.game import Move
from rules.ziggurat.combat import DAMAGE, blocks
from rules.ziggurat.computer.guessing import imagine
from rules.ziggurat.computer.judgement import worth
from rules.ziggurat.moves import DRAW, TAKE, defences, discards, legal_moves, read_attack, swaps
from rules.ziggurat.state import Attack, Crumble, State, View
from rules.ziggurat.towers import pips, standing
from rules.ziggurat.turn import apply

WORLDS = 16
_GREEDY = {"remodel": 0, DRAW: 1, TAKE: 0, "defend": 1, "change": 0, "crumble": 0}


class ZigguratComputer(Computer[View]):
    slips = 0.7

    def greedy(self, view: View) -> Worth:
        return {move: _greed(view, move) for move in legal_moves(view)}

    def easy(self, view: View, rng: Random) -> Move:
        """On a slip: any attack, a draw that could have waited, or a hit that could have been blocked."""
        plausible = [move for move in legal_moves(view) if not move.startswith("remodel")]
        if not plausible or rng.random() >= self.slips:
            return self.choose(view, Level.NORMAL, rng)
        verb = rng.choice(sorted({move.split()[0] for move in plausible}))
        return rng.choice([move for move in plausible if move.startswith(verb)])

    def weigh(self, view: View, rng: Random, also: Move | None = None) -> Worth:
        search = _Search(view, rng)
        values = {move: search.value(move) for move in legal_moves(view) if not move.startswith("remodel")}
        if not view.board.tasks:
            values |= search.remodellings()
        if also is not None and also not in values:
            values[also] = search.value(also)
        return values


def _greed(view: View, move: Move) -> int:
    """Attack, preferring a kill and then the most pips; else draw; else remodel. Always block."""
    verb = move.partition(" ")[0]
    if verb != "attack":
        return _GREEDY[verb]
    attack = read_attack(view.board, view.seat or 0, move)
    damage, height = DAMAGE[attack.card], pips(view.board.towers[attack.owner][attack.tower])
    return 11 + height if damage >= height else 1 + damage


class _Search:
    """Plays a move out to the end of the turn, in worlds that fit the view, and judges what is left."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.worlds = [imagine(view, rng) for _ in range(1 if view.board.tasks else WORLDS)]

    def value(self, move: Move) -> float:
        if move == DRAW:
            # Paying for an empty pile branches widely, so fewer worlds must do.
            empties = self.view.board.pile_size + len(self.view.hand) <= 5
            return fmean(self._after(world, move) for world in self.worlds[: 4 if empties else None])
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
            return worth(board, self.seat, state.hands[self.seat])
        if isinstance(task, Attack):
            return self._after(state, [*defences(board, task, state.hands[mover]), TAKE][0])
        moves = legal_moves(View(board, mover, state.hands[mover]))
        if isinstance(task, Crumble):  # assume that everyone pays from their tallest tower
            towers = board.towers[mover]
            moves = [f"crumble {max(standing(towers), key=lambda at: pips(towers[at])) + 1}"]
        elif mover != self.seat and len(board.tasks) > 1:
            moves = moves[:1]  # with five players paying in turn, their colours would multiply
        values = [self._after(state, each) for each in moves]
        return max(values) if mover == self.seat else fmean(values)
