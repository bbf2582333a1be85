"""Two lines of play, for a move whose worth no one fact explains."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from bot.games.presenter import AnyScene
from bot.play.model.table import Table
from bot.play.screens.turns import table_after
from render.language import tr
from render.text import signed
from rules.computer import lead_of
from rules.game import Event, Move
from rules.position import Position
from rules.review import Choice, line_after

_TRIES = 3  # ways of settling the computer's equal choices


def lead(position: Position, seat: int) -> int:
    """Over the best rival."""
    game, teams = position.game, position.game.teams(position.setup)
    own = next(at for at, team in enumerate(teams) if seat in team)
    by_board = [game.standing(board.state) for board in position.boards]
    return round(lead_of([sum(each[team[0]] for each in by_board) for team in teams], own))


class _Step(NamedTuple):
    words: str
    gain: int  # in the player's lead

    def unlike(self, other: "_Step") -> str:
        """Its own sentences, with its effect unless the points are in them already."""
        own, theirs = (re.split(r"(?<=\.)\s", step.words) for step in (self, other))
        words = " ".join([each for each in own if each not in theirs] or own)
        is_plain = not self.gain or "**+" in words or "**−" in words
        return words if is_plain else tr("{news} (lead {points})", news=words, points=signed(self.gain))


def _line(table: Table, choice: Choice, move: Move, say: Callable[[Event], str], seed: int) -> list[_Step]:
    """A move and what might have followed it, a piece of news at a time."""
    before, played = table_after(table, choice.number).position, table.position.history[choice.number]
    line, told = line_after(before, played.seat, before.on(played.board, move), seed), []
    for earlier, later in pairwise([before, *line]):
        said = [say(event) for event in later.history[-1].events]
        if words := next(filter(None, reversed(said)), ""):
            told.append(_Step(words, lead(later, played.seat) - lead(earlier, played.seat)))
    return told


def what_follows(table: Table, choice: Choice, scene: AnyScene, worse: Move, better: Move) -> list[str]:
    """Each move's line, at the first point where the better one pays off, or else where it does best."""
    narrator, costly = table.presenter.narrator, choice.computer.costly

    def partings(say: Callable[[AnyScene, Event], str], seed: int) -> list[tuple[int, _Step, _Step]]:
        both = (_line(table, choice, move, partial(say, scene), seed) for move in (worse, better))
        return [(at, x, y) for at, (x, y) in enumerate(zip(*both, strict=False)) if x.words != y.words]

    found = [each for seed in range(_TRIES) for each in partings(narrator.brief, seed)]
    if not (found := found or partings(narrator.tell, 0)):  # in brief, two cards may seem to do the same
        return []
    _, x, y = max(found, key=lambda each: (min(each[2].gain - each[1].gain, costly), each[0] > 0))
    return [
        tr("-# After X, perhaps: {news}", news=x.unlike(y)),
        tr("-# After Y, perhaps: {news}", news=y.unlike(x)),
    ]
