"""Dealing out the cards that a seat can't see."""

from random import Random

from rules.cards import Card, in_order
from rules.dealer import Dealer
from rules.ziggurat.state import State, View


def imagine(view: View, rng: Random) -> State:
    board = view.board
    seen = {*view.hand, *board.discards}
    unseen: list[list[Card]] = [[] for _ in range(board.reshuffles + 1)]
    for card, back in board.back_of.items():
        if card not in seen:
            unseen[back].append(card)
    for cards in unseen:
        rng.shuffle(cards)
    hands = tuple(
        view.hand if seat == view.seat else in_order([unseen[back].pop() for back in backs])
        for seat, backs in enumerate(board.backs)
    )
    return State(board, hands, tuple(unseen[-1]), Dealer.imagined(rng))
