"""What cards, ranks and suits are called. The rules have the English."""

from render.language import trc
from rules.cards import SUITS, Card


def suit_word(suit: str) -> str:
    return trc("suit", SUITS[suit])


def rank_word(card: Card) -> str:
    return card.rank if card.is_number else trc("rank", card.rank_name)


def card_name(card: Card) -> str:
    return trc("card", card.name)
