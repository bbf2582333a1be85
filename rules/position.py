"""A game part-way through: its state, and how it got there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from rules.dealer import Dealer
from rules.errors import IllegalMove
from rules.game import AnyGame, Events, Move, Outcome, Setup
from rules.registry import Ruleset


class Played(NamedTuple):
    seat: int
    move: Move  # may be a secret until the game is over
    events: Events  # public


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    rules: Ruleset
    setup: Setup
    state: Any
    waiting: tuple[int, ...]
    history: tuple[Played, ...]
    # By seat, a number that changes when the seat moves or comes to be awaited. A control that
    # carries it can answer only the decision that it was drawn for.
    decisions: tuple[int, ...]

    @staticmethod
    def opening(rules: Ruleset, setup: Setup, dealer: Dealer) -> "Position":
        state = rules.game.start(setup, dealer)
        waiting, decisions = rules.game.waiting(state), (0,) * setup.players
        return Position(rules, setup, state, waiting=waiting, history=(), decisions=decisions)

    @property
    def game(self) -> AnyGame:
        return self.rules.game

    @property
    def scores(self) -> tuple[int, ...]:
        return self.game.scores(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def legal_moves(self, seat: int) -> Sequence[Move]:
        return self.game.legal_moves(self.view(seat))

    def play(self, seat: int, text: str) -> "Position":
        """The position after a move, which is checked."""
        if not 0 <= seat < self.setup.players:
            raise IllegalMove(f"there is no seat {seat}; seats run from 0 to {self.setup.players - 1}")
        move = self.game.checked(self.state, seat, text)
        state, events = self.game.apply(self.state, seat, move)
        waiting = self.game.waiting(state)
        moved_on = {seat, *set(waiting).difference(self.waiting)}
        decisions = tuple(
            count + 1 if each in moved_on else count for each, count in enumerate(self.decisions)
        )
        history = (*self.history, Played(seat, move, events))
        return replace(self, state=state, waiting=waiting, history=history, decisions=decisions)

    def suggest(self, seat: int, level: str, seed: int) -> Move:
        """The computer's move, which depends only on the level, this seed and the seat's view."""
        return self.rules.computer.choose(self.view(seat), level, Random(seed))
