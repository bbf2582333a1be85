"""The look-ahead: guess the hidden cards from how the others have played, then play the hand out."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from rules.cards import ACES, Card, Cards
from rules.centrifuge.scoring import Seating
from rules.centrifuge.table import Board, View
from rules.centrifuge.tricks import FOLLOWERS, PACK, judge, playable
from rules.centrifuge.unseen import Unseen

_SLIP = 0.12  # how often another player is expected to pass over the greedy card
_BIT = {card: 1 << at for at, card in enumerate(PACK)}
_FOLLOWING = {lead: sum(_BIT[card] for card in FOLLOWERS[lead]) for lead in PACK}
# A trick's count for all six Aces is one sum, with four bits to an Ace.
_SHIFT = {ace: 4 * at for at, ace in enumerate(ACES)}
_SHOWS = {card: sum(1 << _SHIFT[ace] for ace in ACES if ace.suits in card.suits) for card in PACK}

# By the position that takes a trick: each Ace that then counts (as its shift), and what a card is worth.
Stakes = list[list[tuple[int, float]]]


class World(NamedTuple):
    hands: list[list[Card]]  # each in the order in which it parts with cards that are equally good
    greeds: list[Stakes]  # by position, what it plays for
    stakes: Stakes  # what the viewer is really playing for


def stakes(seating: Seating, aces: Mapping[int, Card], weights: Sequence[float]) -> Stakes:
    """What tricks are worth by these Aces, to someone who gives each side's points a weight."""
    found: Stakes = [[] for _ in range(seating.positions)]
    for position, ace in aces.items():
        for taker in seating.pools[position]:
            found[taker].append(
                (_SHIFT[ace], seating.polarity[position] * weights[seating.scores_for[position]])
            )
    return found


def greed(seating: Seating, seat: int, aces: Mapping[int, Card]) -> Stakes:
    """What tricks are worth to a seat by its own Aces."""
    weights = [1 if side == seating.side(seat) else -1 for side in range(seating.sides)]
    return stakes(seating, {position: aces[position] for position in seating.held_by(seat)}, weights)


@lru_cache(maxsize=1 << 15)  # room for every trick of three cards
def _result(cards: Cards) -> tuple[int | None, int]:
    return judge(cards).best, sum(map(_SHOWS.__getitem__, cards))


def gain(stakes: Stakes, leader: int, cards: Cards) -> float:
    """What a trick would be worth if it ended with these cards."""
    best, shown = _result(cards)
    worth = 0.0
    if best is not None:
        for shift, each in stakes[(leader + best) % len(stakes)]:
            worth += (shown >> shift & 15) * each
    return worth


def play_out(world: World, leader: int, cards: Cards) -> float:
    """What the rest of the hand is worth if all play greedily. `cards` ends with one still in its hand."""
    hands = [hand.copy() for hand in world.hands]
    positions, greeds = len(hands), world.greeds
    hands[(leader + len(cards) - 1) % positions].remove(cards[-1])
    worth = 0.0
    while True:
        for place in range(len(cards), positions):
            turn = (leader + place) % positions
            hand = hands[turn]
            legal = playable(hand, cards)
            choice = legal[0]
            if len(legal) > 1:
                most, wants = -99.0, greeds[turn]
                for card in legal:
                    if (now := gain(wants, leader, (*cards, card))) > most:
                        most, choice = now, card
            hand.remove(choice)
            cards = (*cards, choice)
        worth += gain(world.stakes, leader, cards)
        if not hands[0]:
            return worth
        best = _result(cards)[0]
        leader, cards = (leader + (-1 if best is None else best)) % positions, ()


class _Clue(NamedTuple):
    """One past play. Sets of cards are bit masks."""

    later: int  # this card, and those that its position has played since
    following: int
    rivals: list[tuple[int, int]]  # for each possible Ace, the cards that were better, and as good


def _clues(board: Board, position: int, aces: Cards, hidden: int) -> list[_Clue]:
    seating, clues, later = board.seating, [], 0
    side = seating.side(seating.seat(position))
    weights = [1 if each == side else -1 for each in range(seating.sides)]
    greeds = [stakes(seating, {position: ace}, weights) for ace in aces]
    for trick in (board.trick, *reversed(board.tricks)):
        place = trick.place(position)
        if place >= len(trick.cards):
            continue
        before, played = trick.cards[:place], trick.cards[place]
        later |= _BIT[played]
        held = [card for card in PACK if _BIT[card] & (hidden | later)]
        rivals = []
        for wants in greeds:
            got = gain(wants, trick.leader, (*before, played))
            worths = [(_BIT[card], gain(wants, trick.leader, (*before, card))) for card in held]
            rivals.append((sum(b for b, w in worths if w > got), sum(b for b, w in worths if w == got)))
        clues.append(_Clue(later, _FOLLOWING[before[0]] if before else 0, rivals))
    return clues


def _likelihoods(clues: Sequence[_Clue], hand: Sequence[Card], aces: int) -> list[float]:
    """For each possible Ace, the chance that this hand would have been played as it was."""
    held, chances = sum(map(_BIT.__getitem__, hand)), [1.0] * aces
    for later, following, rivals in clues:
        legal = (held | later) & following or held | later
        if legal & (legal - 1):
            slip = _SLIP / legal.bit_count()
            for at, (better, equal) in enumerate(rivals):
                chances[at] *= slip if legal & better else slip + (1 - _SLIP) / (legal & equal).bit_count()
    return chances


def _keep(card: Card) -> float:
    return abs(card.value - 5.5)


def imagine(view: View, weights: Sequence[float], count: int, rng: Random) -> list[World]:
    """Worlds that fit the view, favouring those in which the others' play so far makes sense."""
    board, seating, unseen = view.board, view.board.seating, Unseen(view)
    hidden = sum(_BIT[card] for card in unseen.cards)
    clues = {position: _clues(board, position, unseen.aces, hidden) for position in unseen.positions}
    guesses, odds = [], []
    for _ in range(count):
        hands = unseen.deal(rng)[:-1]
        aces, chance = {holding.position: holding.ace for holding in view.holdings}, 1.0
        free = list(range(len(unseen.aces)))
        for position in unseen.positions:
            chances = _likelihoods(clues[position], hands[position], len(unseen.aces))
            running = list(accumulate([chances[at] for at in free]))
            aces[position] = unseen.aces[
                free.pop(bisect(running, rng.random() * running[-1], hi=len(free) - 1))
            ]
            chance *= running[-1]
        guesses.append((hands, aces))
        odds.append(chance)
    worlds = []
    tables: dict[Cards, tuple[list[Stakes], Stakes]] = {}
    step = sum(odds) / count
    running = list(accumulate(odds))
    for at in range(count):
        hands, aces = guesses[bisect(running, (at + 0.5) * step)]
        if (key := tuple(aces.values())) not in tables:
            greeds = [greed(seating, seating.seat(position), aces) for position in range(len(hands))]
            tables[key] = greeds, stakes(seating, aces, weights)
        hands = [
            sorted(
                hand, key=(lambda _: rng.random()) if position in clues else lambda c: _keep(c) + rng.random()
            )
            for position, hand in enumerate(hands)
        ]
        worlds.append(World(hands, *tables[key]))
    rng.shuffle(worlds)
    return worlds
