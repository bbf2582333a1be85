"""What each card does in attack and in defence."""

from rules.cards import ACE, COURT, CROWN, DECK, EXCUSE, PAWN, Card, Cards
from rules.ziggurat.towers import BLACK, BLUE, GREEN, ORANGE, RED, YELLOW

COLOUR_OF = {"M": BLACK, "S": ORANGE, "V": BLUE, "L": RED, "Y": GREEN, "K": YELLOW}
SUIT_OF = {colour: suit for suit, colour in COLOUR_OF.items()}
NEEDS = {1: RED, 2: BLUE, 3: YELLOW}  # by damage, the tower that an attacker must have

_RANKS = {1: (ACE, *"2345", PAWN), 2: (*"6789", COURT), 3: (CROWN,)}
DAMAGE = {card: damage for card in DECK for damage, ranks in _RANKS.items() if card.rank in ranks}
HITS = {card: tuple(COLOUR_OF[suit] for suit in card.suits) for card in DECK}


def strength(card: Card, tens: bool) -> int:
    """The number that a defence must add up to; also what the card adds to one."""
    if card.value:
        return card.value
    if tens:
        return 10
    return 5 if card.rank == PAWN else 9


def blocks(hand: Cards, attacker: Card, target_colour: str, tens: bool) -> tuple[Cards, ...]:
    """Every set of cards from a hand that cancels an attack."""
    total = strength(attacker, tens)
    partial: list[tuple[Cards, int]] = [((), 0)]
    for card in hand:
        if card is not EXCUSE and (card.value or not tens):
            adds = strength(card, tens)
            partial += [((*cards, card), worth + adds) for cards, worth in partial if worth + adds <= total]
    sums = [cards for cards, worth in partial if worth == total]
    alone = [(card,) for card in hand if card is EXCUSE or (card.rank == ACE and target_colour in HITS[card])]
    return tuple(dict.fromkeys(alone + sums))


def cost(cards: Cards) -> tuple[bool, int, int]:
    """Orders defences from the cheapest: keep the Excuse, then spend the fewest cards and least damage."""
    return EXCUSE in cards, len(cards), sum(DAMAGE.get(card, 0) for card in cards)
