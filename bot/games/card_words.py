"""Cards in words, and the emojis of their suits."""

from collections.abc import Iterable
from functools import partial

from bot.chat.parts import Artwork
from bot.text import SUIT_EMOJI
from render.card_names import card_name, rank_word, suit_word
from render.emoji import suits_emoji
from render.language import tr
from rules.cards import ACE, DECK, SUITS, Card


def suit_name(suit: str) -> str:
    return f"{SUIT_EMOJI[suit]} {suit_word(suit)}"


def short(card: Card) -> str:
    """As in "5 🐉🪢"."""
    return f"{rank_word(card)} {''.join(SUIT_EMOJI[suit] for suit in card.suits)}".strip()


def cards_of(cards: Iterable[Card], between: str = ", ") -> str:
    return between.join(map(short, cards))


def named(card: Card) -> str:
    """As in "5 🐉🪢 The Soldier"."""
    if card.rank == ACE:
        return tr("Ace {emoji} of {suit}", emoji=SUIT_EMOJI[card.suits], suit=suit_word(card.suits))
    return f"{short(card)} {card_name(card)}" if card.suits else card_name(card)


def spoken(card: Card) -> str:
    """As in "5 Wyrms Knots": for alt text, where emoji read badly."""
    return " ".join([rank_word(card), *map(suit_word, card.suits)])


def hand_aloud(hand: Iterable[Card]) -> str:
    cards = ", ".join(map(spoken, hand))
    return tr("Your hand: {cards}.", cards=cards) if cards else ""


def suit_artwork() -> dict[str, Artwork]:
    """For each suit, and for each card's suits together, by their Unicode."""
    return {
        "".join(SUIT_EMOJI[suit] for suit in suits): Artwork(
            "_".join(SUITS[suit].lower() for suit in suits), partial(suits_emoji, suits)
        )
        for suits in dict.fromkeys(card.suits for card in DECK if card.suits)
    }
