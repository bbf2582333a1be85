"""Dealing out the cards that a seat can't see."""

from math import factorial, prod
from random import Random

from rules.cards import ACES, Card, Cards
from rules.centrifuge.table import Board, View
from rules.centrifuge.tricks import FOLLOWERS, PACK
from rules.game import replaced


def ruled_out(board: Board) -> list[set[Card]]:
    """By position, the cards that it has shown it can't hold, by failing to follow."""
    barred: list[set[Card]] = [set() for _ in range(board.seating.positions)]
    for trick in (*board.tricks, board.trick):
        for place, card in enumerate(trick.cards):
            if card not in FOLLOWERS[trick.cards[0]]:
                barred[trick.position(place)] |= FOLLOWERS[trick.cards[0]]
    return barred


class Unseen:
    """Deals that fit a view, all equally likely.

    Shuffling until a deal fits can take thousands of tries late in a hand. Instead, each card that
    some hand can't hold goes to a pile in proportion to the number of ways of dealing the rest.
    """

    def __init__(self, view: View) -> None:
        board = view.board
        self._own = {holding.position: holding.cards for holding in view.holdings}
        self.aces: Cards = tuple(ace for ace in ACES if all(ace is not each.ace for each in view.holdings))
        self.positions = [each for each in range(board.seating.positions) if each not in self._own]
        seen = set(board.trick.cards).union(*self._own.values(), *(each.cards for each in board.tricks))
        self.cards = cards = [card for card in PACK if card not in seen]
        sizes = [0 if each in self._own else board.cards_left(each) for each in range(board.trick.positions)]
        self._room = (*sizes, len(cards) - sum(sizes))
        barred = [*ruled_out(board), set()]
        piles = [pile for pile, room in enumerate(self._room) if room]
        homes = [(card, [pile for pile in piles if card not in barred[pile]]) for card in cards]
        self._free = [card for card, allowed in homes if allowed == piles]
        self._bound = [(card, allowed) for card, allowed in homes if allowed != piles]
        self._known: dict[tuple[int, ...], list[tuple[int, int, tuple[int, ...]]]] = {}

    def _branches(self, at: int, room: tuple[int, ...]) -> list[tuple[int, int, tuple[int, ...]]]:
        """For each pile that can take a card: the ways so far, the pile, and the room then left."""
        if room not in self._known:
            ways, branches = 0, []
            for pile in self._bound[at][1]:
                if room[pile]:
                    left = replaced(room, pile, room[pile] - 1)
                    ways += self._ways(at + 1, left)
                    branches.append((ways, pile, left))
            self._known[room] = branches
        return self._known[room]

    def _ways(self, at: int, room: tuple[int, ...]) -> int:
        if at == len(self._bound):
            return factorial(sum(room)) // prod(map(factorial, room))
        branches = self._branches(at, room)
        return branches[-1][0] if branches else 0

    def deal(self, rng: Random) -> list[list[Card]]:
        """Every position's cards, the viewer's own included, and last the spare ones."""
        room = self._room
        piles = [list(self._own.get(pile, ())) for pile in range(len(room))]
        for at, (card, _) in enumerate(self._bound):
            branches = self._branches(at, room)
            drawn = rng.random()
            _, pile, room = next(each for each in branches if each[0] / branches[-1][0] > drawn)
            piles[pile].append(card)
        free = sorted(self._free, key=lambda _: rng.random())
        for cards, size in zip(piles, room, strict=True):
            cards += free[:size]
            del free[:size]
        return piles
