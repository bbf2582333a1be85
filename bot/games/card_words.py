"""Cards in words, and the emojis of their suits."""

from collections.abc import Iterable
from functools import partial

from bot.chat.parts import Artwork
from bot.text import SUIT_EMOJI
from render.emoji import suits_emoji
from rules.cards import ACE, DECK, SUITS, Card


def suit_name(suit: str) -> str:
    return f"{SUIT_EMOJI[suit]} {SUITS[suit]}"


def short(card: Card) -> str:
    """As in "5 🐉🪢"."""
    return f"{card.rank_name} {''.join(SUIT_EMOJI[suit] for suit in card.suits)}".strip()


def cards_of(cards: Iterable[Card], between: str = ", ") -> str:
    return between.join(map(short, cards))


def named(card: Card) -> str:
    """As in "5 🐉🪢 The Soldier"."""
    if card.rank == ACE:
        return f"Ace {SUIT_EMOJI[card.suits]} of {SUITS[card.suits]}"
    return f"{short(card)} {card.name}" if card.suits else card.name


def spoken(card: Card) -> str:
    """As in "5 Wyrms Knots": for alt text, where emoji read badly."""
    return " ".join([card.rank_name, *(SUITS[suit] for suit in card.suits)])


def suit_artwork() -> dict[str, Artwork]:
    """For each suit, and for each card's suits together, by their Unicode."""
    return {
        "".join(SUIT_EMOJI[suit] for suit in suits): Artwork(
            "_".join(SUITS[suit].lower() for suit in suits), partial(suits_emoji, suits)
        )
        for suits in dict.fromkeys(card.suits for card in DECK if card.suits)
    }
