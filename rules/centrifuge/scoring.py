"""Who plays with whom, and what the cards that they take are worth."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from rules.cards import Card, Cards, in_order
from rules.centrifuge.tricks import PACK, Trick
from rules.game import Setup


class Seating(NamedTuple):
    """The table during one hand. A side is a player or team with one score, named by its lowest seat."""

    players: int
    sides: int
    scores_for: tuple[int, ...]  # by position, the side that its count goes to
    polarity: tuple[int, ...]  # by position, +1 or -1
    pools: tuple[tuple[int, ...], ...]  # by position, those who share its tricks, itself included

    @property
    def positions(self) -> int:
        return len(self.polarity)

    @property
    def tricks(self) -> int:
        return len(PACK) // self.positions

    @property
    def partnered(self) -> bool:
        return self.sides < self.positions

    def seat(self, position: int) -> int:
        return position % self.players

    def side(self, seat: int) -> int:
        return seat % self.sides

    def held_by(self, seat: int) -> range:
        return range(seat, self.positions, self.players)

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def partner(self, seat: int) -> int | None:
        return next((each for each in self.seats_of(self.side(seat)) if each != seat), None)

    def scorers(self, side: int) -> list[int]:
        """The positions whose counts make a side's score, the positive one first."""
        found = [position for position, each in enumerate(self.scores_for) if each == side]
        return sorted(found, key=lambda position: -self.polarity[position])


def seating_for(setup: Setup, hand: int) -> Seating:
    options = setup.options
    return _seating(setup.players, options["teams"], options["cancellation"], options["both_teams"], hand % 2)


@cache
def _seating(players: int, teams: int, cancellation: int, both_teams: int, odd_hand: int) -> Seating:
    positions = range(4 if players == 2 else players)
    sides = players // 2 if teams else players
    scores_for = (1, 1, 0, 0) if both_teams else tuple(position % sides for position in positions)
    polarity = tuple(-1 if teams and (position < sides) != odd_hand else 1 for position in positions)
    pools = tuple(tuple(positions[each % sides :: sides]) if cancellation else (each,) for each in positions)
    return Seating(players, sides, scores_for, (-1, 1, 1, -1) if players == 2 else polarity, pools)


def piles(seating: Seating, tricks: Iterable[Trick]) -> list[list[Card]]:
    """By position, the cards that it has taken or shares."""
    taken: list[list[Card]] = [[] for _ in seating.pools]
    for trick in tricks:
        if (taker := trick.taker) is not None:
            for position in seating.pools[taker]:
                taken[position] += trick.cards
    return taken


def counting(cards: Iterable[Card], ace: Card) -> Cards:
    """The cards that show an Ace's suit."""
    return in_order([card for card in cards if ace.suits in card.suits])


class Tally(NamedTuple):
    """The end of a hand."""

    hand: int
    seating: Seating
    last: Trick
    aces: Cards  # by position
    counted: tuple[Cards, ...]  # by position

    def worth(self, position: int) -> int:
        return self.seating.polarity[position] * len(self.counted[position])

    def points(self, side: int) -> int:
        return sum(map(self.worth, self.seating.scorers(side)))


def tally(hand: int, seating: Seating, tricks: Sequence[Trick], aces: Cards) -> Tally:
    counted = tuple(counting(pile, ace) for pile, ace in zip(piles(seating, tricks), aces, strict=True))
    return Tally(hand, seating, last=tricks[-1], aces=aces, counted=counted)
