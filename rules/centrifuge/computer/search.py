"""The look-ahead: playing out the rest of a hand in an imagined world."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.cards import ACES, Card, Cards
from rules.centrifuge.scoring import Seating
from rules.centrifuge.tricks import PACK, Trick, judge, playable
from rules.computer import Weights, weighted

# A trick's count for all six Aces is one sum, with four bits to an Ace.
_SHIFT = {ace: 4 * at for at, ace in enumerate(ACES)}
_SHOWS = {card: sum(1 << _SHIFT[ace] for ace in ACES if ace.suits in card.suits) for card in PACK}

_INDIFFERENT = dict.fromkeys(PACK, 0.0)
_RANKS = tuple(dict.fromkeys(card.rank_name for card in PACK))

# By its Ace: how gladly, in points, the searcher parts with each card when leading, and when following.
Leanings = Mapping[Card, tuple[Mapping[Card, float], Mapping[Card, float]]]
# By the position that takes a trick: each Ace that then counts (as its shift), and what a card is worth.
Stakes = list[list[tuple[int, float]]]
# By place in a trick: what a position plays for, and its leaning towards each card.
Style = list[tuple[Stakes, Mapping[Card, float]]]


class World(NamedTuple):
    hands: list[list[Card]]  # shuffled, since the first of equally good cards is played
    styles: list[Style]
    aces: Mapping[int, Card]


def stakes(seating: Seating, aces: Mapping[int, Card], weights: Sequence[float]) -> Stakes:
    """What tricks are worth by these Aces, to someone who gives each side's points a weight."""
    found: Stakes = [[] for _ in range(seating.positions)]
    for position, ace in aces.items():
        each = seating.polarity[position] * weights[seating.scores_for[position]]
        for taker in seating.pools[position]:
            found[taker].append((_SHIFT[ace], each))
    return found


def greed(seating: Seating, seat: int, aces: Mapping[int, Card]) -> Stakes:
    """What tricks are worth to a seat, by those of these Aces that are its own."""
    weights = [1 if side == seating.side(seat) else -1 for side in range(seating.sides)]
    return stakes(seating, {each: aces[each] for each in seating.held_by(seat) if each in aces}, weights)


def signs(card: Card, ace: Card) -> dict[str, float]:
    """The kind of card that this is, to the holder of an Ace."""
    return {
        f"{rank}{', own suit' if own else ''}": rank == card.rank_name and own == (ace.suits in card.suits)
        for own in (False, True)
        for rank in _RANKS
    }


def leanings(weights: Weights) -> Leanings:
    def leaning(table: str, ace: Card) -> Mapping[Card, float]:
        return {card: weighted(weights[table], signs(card, ace)) for card in PACK}

    return {ace: (leaning("leading", ace), leaning("following", ace)) for ace in ACES}


def styles(seating: Seating, seat: int, aces: Mapping[int, Card], leans: Leanings) -> list[Style]:
    """Everyone plays greedily, but the searching seat also minds the others' Aces when it plays last."""
    weights = [1 if side == seating.side(seat) else -1 / (seating.sides - 1) for side in range(seating.sides)]
    at_stake = stakes(seating, aces, weights)
    found = []
    for position in range(seating.positions):
        wants = greed(seating, seating.seat(position), aces)
        style: Style = [(wants, _INDIFFERENT)] * seating.positions
        if seating.seat(position) == seat:
            leading, following = (_INDIFFERENT,) * 2 if seating.partnered else leans[aces[position]]
            style = [(wants, leading), *[(wants, following)] * (len(style) - 2), (at_stake, following)]
        found.append(style)
    return found


@lru_cache(maxsize=1 << 15)  # room for every trick of three cards
def _result(cards: Cards) -> tuple[int | None, int]:
    return judge(cards).best, sum([_SHOWS[card] for card in cards])


def gain(at_stake: Stakes, leader: int, cards: Cards) -> float:
    """What a trick would be worth if it ended with these cards."""
    best, shown = _result(cards)
    worth = 0.0
    if best is not None:
        for shift, each in at_stake[(leader + best) % len(at_stake)]:
            worth += (shown >> shift & 15) * each
    return worth


def play_out(world: World, leader: int, cards: Cards) -> list[int]:
    """What each position takes in the rest of the hand, for `points` to read.

    `cards` is the trick so far and then the card to try, which is still in its hand.
    """
    hands = [hand.copy() for hand in world.hands]
    positions = len(hands)
    taken = [0] * positions
    hands[(leader + len(cards) - 1) % positions].remove(cards[-1])
    while True:
        for place in range(len(cards), positions):
            turn = (leader + place) % positions
            legal = playable(hands[turn], cards)
            choice = legal[0]
            if len(legal) > 1:
                most = -99.0
                wants, leaning = world.styles[turn][place]
                for card in legal:
                    if (now := gain(wants, leader, (*cards, card)) + leaning[card]) > most:
                        most, choice = now, card
            hands[turn].remove(choice)
            cards = (*cards, choice)
        best, shown = _result(cards)
        leader, cards = (leader + (-1 if best is None else best)) % positions, ()
        if best is not None:
            taken[leader] += shown
        if not hands[0]:
            return taken


def taken_in(tricks: Sequence[Trick], positions: int) -> list[int]:
    """What each position has taken already, as `play_out` would give it."""
    return [sum(_result(each.cards)[1] for each in tricks if each.taker == at) for at in range(positions)]


def points(seating: Seating, aces: Mapping[int, Card], taken: Sequence[int]) -> list[int]:
    """By side, what these takings score."""
    found = [0] * seating.sides
    for position, ace in aces.items():
        for taker in seating.pools[position]:
            count = taken[taker] >> _SHIFT[ace] & 15
            found[seating.scores_for[position]] += seating.polarity[position] * count
    return found
