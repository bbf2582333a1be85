"""Guessing the hidden hands and Aces from how the others have played."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from rules.cards import Card, Cards
from rules.centrifuge.computer.search import Leanings, Style, World, gain, greed, styles
from rules.centrifuge.computer.unseen import Unseen
from rules.centrifuge.table import Board, View
from rules.centrifuge.tricks import FOLLOWERS, PACK

_SLIP = 0.12  # how often another player is expected to pass over the greedy card
_BIT = {card: 1 << at for at, card in enumerate(PACK)}
_FOLLOWING = {lead: sum(_BIT[card] for card in FOLLOWERS[lead]) for lead in PACK}


class _Clue(NamedTuple):
    """One past play. Sets of cards are bit masks."""

    later: int  # this card, and those that its position has played since
    following: int
    rivals: list[tuple[int, int]]  # for each possible Ace, the cards that were better, and as good


def _clues(board: Board, position: int, unseen: Unseen) -> list[_Clue]:
    seating, clues, later = board.seating, [], []
    greeds = [greed(seating, seating.seat(position), {position: ace}) for ace in unseen.aces]
    for trick in (board.trick, *reversed(board.tricks)):
        place = trick.place(position)
        if place >= len(trick.cards):
            continue
        before, played = trick.cards[:place], trick.cards[place]
        later.append(played)
        rivals = []
        for wants in greeds:
            worth = {card: gain(wants, trick.leader, (*before, card)) for card in (*unseen.cards, *later)}
            better = [card for card in worth if worth[card] > worth[played]]
            rivals.append((_mask(better), _mask([card for card in worth if worth[card] == worth[played]])))
        clues.append(_Clue(_mask(later), _FOLLOWING[before[0]] if before else 0, rivals))
    return clues


def _mask(cards: Sequence[Card]) -> int:
    return sum([_BIT[card] for card in cards])


def _likelihoods(clues: Sequence[_Clue], hand: Sequence[Card], aces: int) -> list[float]:
    """For each possible Ace, the chance that this hand would have been played as it was."""
    held, chances = _mask(hand), [1.0] * aces
    for later, following, rivals in clues:
        legal = (held | later) & following or held | later
        if (choices := legal.bit_count()) > 1:
            slip = _SLIP / choices
            for at, (better, equal) in enumerate(rivals):
                chances[at] *= slip if legal & better else slip + (1 - _SLIP) / (legal & equal).bit_count()
    return chances


def guesses(view: View, count: int, rng: Random) -> list[tuple[list[list[Card]], dict[int, Card]]]:
    """Hands and Aces that fit the view, drawn in proportion to how well they explain the play so far."""
    unseen = Unseen(view)
    clues = {position: _clues(view.board, position, unseen) for position in unseen.positions}
    tries, odds = [], []
    for _ in range(count):
        hands, chance = unseen.deal(rng)[:-1], 1.0
        aces = {holding.position: holding.ace for holding in view.holdings}
        free = list(range(len(unseen.aces)))
        for position in unseen.positions:
            chances = _likelihoods(clues[position], hands[position], len(unseen.aces))
            running = list(accumulate([chances[at] for at in free]))
            drawn = bisect(running, rng.random() * running[-1], hi=len(free) - 1)
            aces[position] = unseen.aces[free.pop(drawn)]
            chance *= running[-1]
        tries.append((hands, aces))
        odds.append(chance)
    running = list(accumulate(odds))
    # Evenly spaced draws keep more different deals than independent ones would.
    return [tries[bisect(running, (at + 0.5) * running[-1] / count)] for at in range(count)]


def imagine(view: View, count: int, rng: Random, leans: Leanings) -> list[World]:
    seating, worlds = view.board.seating, []
    by_aces: dict[Cards, list[Style]] = {}
    for hands, aces in guesses(view, count, rng):
        if (key := tuple(aces.values())) not in by_aces:
            by_aces[key] = styles(seating, view.seat or 0, aces, leans)
        worlds.append(World([sorted(hand, key=lambda _: rng.random()) for hand in hands], by_aces[key], aces))
    return worlds
