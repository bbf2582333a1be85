"""A game part-way through: its state, and how it got there.

A game has one board, or with `at_once` one for each round. Players and records number them from 1, the code
from 0.
"""

import re
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from rules.dealer import Dealer
from rules.errors import IllegalMove, MalformedMove
from rules.game import AnyGame, Events, Move, Outcome, Setup, replaced
from rules.registry import Ruleset

_ON_BOARD = re.compile(r"\s*on\s+([0-9]{1,3})\s+(\S.*)", re.IGNORECASE | re.DOTALL)


class Played(NamedTuple):
    seat: int
    move: Move  # as in a record; may be a secret until the game is over
    events: Events  # public
    board: int = 0


class BoardState(NamedTuple):
    state: Any
    waiting: tuple[int, ...]
    # By seat, how many moves had been made when it last moved here or came to be awaited here. It tells one
    # decision from the next, and counts secret moves too.
    decisions: tuple[int, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    rules: Ruleset
    setup: Setup
    boards: tuple[BoardState, ...]
    history: tuple[Played, ...] = ()

    @staticmethod
    def opening(rules: Ruleset, setup: Setup, dealer: Dealer) -> "Position":
        game = rules.game
        states = game.start_boards(setup, dealer) if setup.at_once else (game.start(setup, dealer),)
        boards = tuple(BoardState(state, game.waiting(state), (0,) * setup.players) for state in states)
        return Position(rules, setup, boards)

    @property
    def game(self) -> AnyGame:
        return self.rules.game

    @property
    def latest(self) -> int:
        """The board of the latest move."""
        return self.history[-1].board if self.history else 0

    @property
    def state(self) -> Any:
        return self.boards[self.latest].state

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(sorted({seat for board in self.boards for seat in board.waiting}))

    @property
    def scores_by_board(self) -> list[tuple[int, ...]]:
        return [self.game.scores(board.state) for board in self.boards]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(sum(own) for own in zip(*self.scores_by_board, strict=True))

    @property
    def outcome(self) -> Outcome | None:
        if not self.setup.at_once:
            return self.game.outcome(self.state)
        return None if self.waiting else Outcome.by_score(self.scores)

    def stopped(self) -> "Position":
        """For scoring and showing a game that ends here, not for playing on."""
        boards = tuple(board._replace(state=self.game.stopped(board.state)) for board in self.boards)
        return replace(self, boards=boards)

    def awaiting(self, seat: int) -> list[int]:
        """The boards that wait for a seat."""
        return [number for number, board in enumerate(self.boards) if seat in board.waiting]

    def decision(self, seat: int, board: int = 0) -> int:
        return self.boards[board].decisions[seat]

    def view(self, seat: int | None, board: int | None = None) -> Any:
        """By default, of the board of the latest move."""
        return self.game.view(self.boards[self.latest if board is None else board].state, seat)

    def on(self, board: int, move: Move) -> Move:
        """A board's own move, as the whole game writes it."""
        return f"on {board + 1} {move}" if self.setup.at_once else move

    def split(self, move: Move) -> tuple[int, Move]:
        """The reverse of `on`."""
        if not self.setup.at_once:
            return 0, move
        if not (parts := _ON_BOARD.fullmatch(move)):
            raise MalformedMove('with at_once a move starts with its board, as in "on 2"')
        if not 1 <= int(parts[1]) <= len(self.boards):
            raise IllegalMove(f"there is no board {parts[1]}; boards run from 1 to {len(self.boards)}")
        return int(parts[1]) - 1, parts[2]

    def legal_moves(self, seat: int) -> list[Move]:
        return [
            self.on(board, move)
            for board in range(len(self.boards))
            for move in self.game.legal_moves(self.view(seat, board))
        ]

    def forced_move(self, seat: int) -> Move | None:
        """A move that a spectator can tell is the seat's only one on its board."""
        for board in self.awaiting(seat):
            if self.game.is_forced(self.boards[board].state, seat):
                return self.on(board, self.game.legal_moves(self.view(seat, board))[0])
        return None

    def play(self, seat: int, text: str) -> "Position":
        """The position after a move, which is checked."""
        if not 0 <= seat < self.setup.players:
            raise IllegalMove(f"there is no seat {seat}; seats run from 0 to {self.setup.players - 1}")
        number, text = self.split(text)
        before = self.boards[number]
        if self.waiting and not before.waiting:
            raise IllegalMove(f"board {number + 1} is already over")
        move = self.game.checked(before.state, seat, text)
        state, events = self.game.apply(before.state, seat, move)
        waiting = self.game.waiting(state)
        moved_on = {seat, *set(waiting).difference(before.waiting)}
        made = len(self.history) + 1
        decisions = tuple(made if each in moved_on else last for each, last in enumerate(before.decisions))
        return replace(
            self,
            boards=replaced(self.boards, number, BoardState(state, waiting, decisions)),
            history=(*self.history, Played(seat, self.on(number, move), events, number)),
        )

    def suggest(self, seat: int, level: str, seed: int, board: int | None = None) -> Move:
        """The computer's move, which depends only on the level, this seed and the seat's view.

        By default it is for the first board that waits for the seat.
        """
        if board is None:
            board = next(iter(self.awaiting(seat)), 0)
        return self.on(board, self.rules.computer.choose(self.view(seat, board), level, Random(seed)))
