"""Reading news and reasons as a player would, to compare them with what the rules did.

A form is a sentence as a regular expression, with a test of what it says. A sentence of no known form fails,
and so does a form that is never met.
"""

import re
from collections import Counter
from functools import cache
from itertools import count, pairwise, permutations
from random import Random
from typing import Any, NamedTuple

from bot.games.boards import scene_on
from bot.games.card_words import short
from bot.games.registry import presenter_for
from render.widgets import BADGES, Look
from rules.cards import DECK, SUITS
from rules.cells import CELLS
from tests.cases import CASES, random_game, shortened

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
_CARDS = {short(card): card for card in DECK}
_CARD, _WHO = "|".join(_CARDS), "|".join(NAMES)
_SLOTS = {
    "who": (_WHO, NAMES.index),
    "people": (
        rf"(?:{_WHO})(?:(?:, | and )(?:{_WHO}))+",
        lambda said: [*map(NAMES.index, re.findall(_WHO, said))],
    ),
    "card": (_CARD, _CARDS.get),
    "cards": (
        rf"(?:{_CARD})(?:(?:, | and | or | \+ )(?:{_CARD}))*",
        lambda said: {_CARDS[each] for each in re.findall(_CARD, said)},
    ),
    "suit": ("|".join(SUITS.values()), {name: suit for suit, name in SUITS.items()}.get),
    "cell": (r"[a-j]\d+", CELLS.get),
    "n": (r"[+−]?\d+|none", lambda said: 0 if said == "none" else int(said.replace("−", "-"))),
    "tower": (r"\d", lambda said: int(said) - 1),
}


@cache
def _compiled(form):
    numbers = count()
    pattern = re.sub(r"<(\w+)>", lambda slot: f"(?P<{slot[1]}_{next(numbers)}>{_SLOTS[slot[1]][0]})", form)
    return re.compile(f"{pattern}(?!\\w)")


def _values(match):
    """Each group: a slot as the thing that it names, and any other as its words."""
    slots = {at: _SLOTS[name.split("_")[0]][1] for name, at in match.re.groupindex.items()}
    return [said and slots.get(at, str)(said) for at, said in enumerate(match.groups(), 1)]


def found(form, words):
    return [_values(match) for match in _compiled(form).finditer(words)]


def read(forms, line, facts):
    """The forms of a line's sentences, each of which must be true of the facts."""
    rest, met = re.sub(rf"\*\*|[{''.join(BADGES)}] ", "", line), []
    while rest:
        matches = [(match, form) for form in forms if (match := _compiled(form).match(rest))]
        assert matches, f"a player couldn't tell what this is about: {rest}"
        match, form = max(matches, key=lambda each: each[0].end())
        assert forms[form](facts, *_values(match)), f"not so: {match[0]}"
        rest = rest[match.end() :].lstrip()
        met.append(form)
    return met


def games(name, seeds):
    """Random games at each player count and with each option."""
    for number, case in enumerate(case for case in CASES if case[0] == name):
        for seed in seeds:
            yield random_game((*case[:2], shortened(*case)), 100 * seed + number)


class Happening(NamedTuple):
    """An event, with the states on either side of its move."""

    before: Any
    seat: int
    move: str
    event: Any
    after: Any


def read_news(forms, played_games):
    """Each line by itself. News is worded later than it happens, so here from the game's last scene."""
    met = Counter()
    for game in played_games:
        narrator, look = presenter_for(game[0].game).narrator, Look(NAMES[: game[0].setup.players])
        for before, after in pairwise(game):
            seat, move, events, board = after.history[-1]
            scene, states = scene_on(game[-1], None, look, board), (before.boards[board], after.boards[board])
            for event in events:
                facts = Happening(states[0].state, seat, after.split(move)[1], event, states[1].state)
                for line in f"{narrator.brief(scene, event)}\n{narrator.tell(scene, event)}".splitlines():
                    met.update(read(forms, line, facts))
    return met


class Fork(NamedTuple):
    """A real state, hidden cards and all, and two moves from it."""

    game: Any
    state: Any
    seat: int
    x: str
    y: str

    def move(self, letter):
        return self.x if letter == "X" else self.y

    def after(self, letter):
        return self.game.apply(self.state, self.seat, self.move(letter))[0]

    def events(self, letter):
        return self.game.apply(self.state, self.seat, self.move(letter))[1]


def read_reasons_at(forms, position, seat, board, worse, better):
    """Not only the weightiest, since any of them may be that elsewhere."""
    scene = scene_on(position, seat, Look(NAMES[: position.setup.players]), board)
    fork, met = Fork(position.game, position.boards[board].state, seat, worse, better), []
    for weight, words in presenter_for(position.game).reasons(scene, worse, better):
        if weight > 0:
            met += read(forms, words, fork)
    return met


def _any_move(moves, rng):
    """Kind first, so that one kind doesn't crowd out the rest."""
    verb = rng.choice(sorted({move.split()[0] for move in moves}))
    return rng.choice([move for move in moves if move.split()[0] == verb])


def read_reasons(forms, played_games, share=1.0):
    """For the move that was made and another, each way round, in a share of the positions."""
    met, rng = Counter(), Random(0)
    for game in played_games:
        for before, after in pairwise(game):
            seat, (board, move) = after.history[-1].seat, after.split(after.history[-1].move)
            others = [each for each in before.game.legal_moves(before.view(seat, board)) if each != move]
            if others and rng.random() < share:
                for pair in permutations([move, _any_move(others, rng)]):
                    met.update(read_reasons_at(forms, before, seat, board, *pair))
    return met
