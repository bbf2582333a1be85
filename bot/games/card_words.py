"""Cards in words."""

from collections.abc import Iterable

from rules.cards import ACE, SUITS, Card

SUIT_EMOJI = {"M": "🌙", "S": "☀️", "V": "🌊", "L": "🍂", "Y": "🐉", "K": "🪢"}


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
