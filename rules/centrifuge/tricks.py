"""What each card adds to a trick, and who takes it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.cards import ACE, BASIC_DECK, CROWN, Card, Cards

PACK: Cards = tuple(card for card in BASIC_DECK if card.rank != ACE)


def _signs(lead: Card, card: Card) -> tuple[int, ...]:
    positive = lead.suits[0] in card.suits
    negative = not positive if lead.rank == CROWN else lead.suits[1] in card.suits
    return tuple(sign for sign, shown in ((1, positive), (-1, negative)) if shown)


# By the card led, then by the card played.
SIGNS = {lead: {card: _signs(lead, card) for card in PACK} for lead in PACK}
WORTH = {lead: {card: card.value * sum(SIGNS[lead][card]) for card in PACK} for lead in PACK}
FOLLOWERS = {lead: frozenset(card for card in PACK if set(card.suits) & set(lead.suits)) for lead in PACK}


def playable(hand: Sequence[Card], cards: Cards) -> Sequence[Card]:
    """The cards of a hand that may be added to a trick."""
    if not cards:
        return hand
    followers = FOLLOWERS[cards[0]]
    return [card for card in hand if card in followers] or hand


class Ruling(NamedTuple):
    """How a trick stands, and why. Cards are given by their place in it, the lead being 0."""

    total: int
    extreme: tuple[int, ...]  # the cards of the rank that the total calls for
    sign: int  # the sign that a tie on rank came down to, if any card had one
    found: tuple[int, ...]  # the cards left in contention

    @property
    def best(self) -> int | None:
        """The winning card, or None for a bust."""
        return self.found[0] if len(self.found) == 1 else None


def judge(cards: Cards) -> Ruling:
    """The ruling if the trick ended with these cards."""
    worth = WORTH[cards[0]]
    total = sum([worth[card] for card in cards])
    if not total:
        return Ruling(0, (), 0, ())
    ranks = [card.value for card in cards]
    rank = max(ranks) if total > 0 else min(ranks)
    if ranks.count(rank) == 1:
        alone = (ranks.index(rank),)
        return Ruling(total, alone, 0, alone)
    extreme = tuple([at for at, each in enumerate(ranks) if each == rank])
    signs, favoured = SIGNS[cards[0]], 1 if total > 0 else -1
    for sign in (favoured, -favoured):
        if found := tuple([at for at in extreme if sign in signs[cards[at]]]):
            return Ruling(total, extreme, sign, found)
    return Ruling(total, extreme, 0, ())


class Trick(NamedTuple):
    """A trick, finished or not."""

    positions: int
    leader: int
    cards: Cards = ()

    def position(self, place: int) -> int:
        return (self.leader + place) % self.positions

    def place(self, position: int) -> int:
        return (position - self.leader) % self.positions

    def adding(self, card: Card) -> "Trick":
        return Trick(self.positions, self.leader, (*self.cards, card))

    @property
    def turn(self) -> int:
        return (self.leader + len(self.cards)) % self.positions

    @property
    def complete(self) -> bool:
        return len(self.cards) == self.positions

    @property
    def taker(self) -> int | None:
        """The position that takes the trick as it stands."""
        best = judge(self.cards).best if self.cards else None
        return None if best is None else self.position(best)

    @property
    def next_leader(self) -> int:
        taker = self.taker
        return self.position(-1) if taker is None else taker
