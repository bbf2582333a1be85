"""What a lesson is made of. Each game's is in its own `lesson.py`, and the learner has seat 0."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Any, NamedTuple

from bot.games.card_words import short
from render.language import Lazy
from rules.cards import Cards, card, in_order
from rules.cells import CELLS, Grid
from rules.game import Move
from rules.position import BoardState, Position
from rules.record import Record
from rules.registry import GAMES


class Exercise(NamedTuple):
    """One idea, and a move that shows it. Patterns may have a *."""

    title: Lazy
    position: Position
    asks: Lazy
    accepts: Sequence[str]  # patterns of moves
    did: Lazy
    objects: Mapping[str, Lazy]  # to each other move, by the first pattern that fits it
    replies: Sequence[Move] = ()  # by whoever is awaited, after a move that is accepted

    def is_accepted(self, move: Move) -> bool:
        return any(fnmatchcase(move, pattern) for pattern in self.accepts)

    def objection(self, move: Move) -> str:
        return next(words() for pattern, words in self.objects.items() if fnmatchcase(move, pattern))

    def after(self, move: Move) -> Position:
        return played(self.position.play(0, move), *self.replies)


def played(position: Position, *moves: Move) -> Position:
    for move in moves:
        position = position.play(position.waiting[0], move)
    return position


def opening(game: str, players: int = 2, **options: int) -> Position:
    return Record(game, players, "lesson", options=options, revision=GAMES[game].revision).replay()


def arranged(start: Position, board: Any, **state: Any) -> Position:
    """With this board, and these other parts of its state."""
    changed = start.state._replace(board=board, **state)
    return replace(
        start, boards=(BoardState(changed, start.game.waiting(changed), start.boards[0].decisions),)
    )


def shown(code: str) -> Lazy:
    """A card, as a part of a text."""
    return Lazy(partial(short, card(code)))


def hand(codes: str) -> Cards:
    return in_order(map(card, codes.split()))


def grid(words: str) -> Grid:
    """From "e5=4YK f5=7VY"."""
    return {CELLS[name]: card(code) for name, code in (each.split("=") for each in words.split())}
