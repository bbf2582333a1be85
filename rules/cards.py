"""The 45 cards of the Decktet."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")

SUITS = {"M": "Moons", "S": "Suns", "V": "Waves", "L": "Leaves", "Y": "Wyrms", "K": "Knots"}
ACE, PAWN, COURT, CROWN = "1", "P", "T", "N"
_RANK_NAMES = {"0": "Excuse", ACE: "Ace", PAWN: "Pawn", COURT: "Court", CROWN: "Crown"}
_VALUES = {PAWN: 0, COURT: 0, CROWN: 10}

# In deck order. A code is the rank and then the suits, in suit order.
_NAMES = {
    "0": "The Excuse",
    "1M": "Ace of Moons",
    "1S": "Ace of Suns",
    "1V": "Ace of Waves",
    "1L": "Ace of Leaves",
    "1Y": "Ace of Wyrms",
    "1K": "Ace of Knots",
    "2MK": "The Author",
    "2SY": "The Desert",
    "2VL": "The Origin",
    "3MV": "The Journey",
    "3SK": "The Painter",
    "3LY": "The Savage",
    "4MS": "The Mountain",
    "4VL": "The Sailor",
    "4YK": "The Battle",
    "5ML": "The Forest",
    "5SV": "The Discovery",
    "5YK": "The Soldier",
    "6MV": "The Lunatic",
    "6SY": "The Penitent",
    "6LK": "The Market",
    "7ML": "The Chance Meeting",
    "7SK": "The Castle",
    "7VY": "The Cave",
    "8MS": "The Diplomat",
    "8VL": "The Mill",
    "8YK": "The Betrayal",
    "9MS": "The Pact",
    "9VY": "The Darkness",
    "9LK": "The Merchant",
    "PMSL": "The Harvest",
    "PMYK": "The Watchman",
    "PSVK": "The Light Keeper",
    "PVLY": "The Borderland",
    "TMVK": "The Consul",
    "TMLY": "The Rite",
    "TSVY": "The Island",
    "TSLK": "The Window",
    "NM": "The Huntress",
    "NS": "The Bard",
    "NV": "The Sea",
    "NL": "The End",
    "NY": "The Calamity",
    "NK": "The Windfall",
}


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One card. There is one object per card, so cards compare and hash by identity."""

    code: str
    name: str
    rank: str
    suits: str
    value: int  # Ace 1, Crown 10; 0 for the Excuse, Pawns and Courts, which each game values itself
    order: int

    @property
    def rank_name(self) -> str:
        return _RANK_NAMES.get(self.rank, self.rank)

    @property
    def is_number(self) -> bool:
        return 2 <= self.value <= 9

    def __repr__(self) -> str:
        return self.code

    def __reduce__(self) -> tuple[Any, ...]:
        # Keeps identity when a view crosses to the search process.
        return card, (self.code,)


def _make(order: int, code: str) -> Card:
    rank = code[0]
    value = int(rank) if rank.isdigit() else _VALUES[rank]
    return Card(code=code, name=_NAMES[code], rank=rank, suits=code[1:], value=value, order=order)


Cards = tuple[Card, ...]

DECK: Cards = tuple(_make(order, code) for order, code in enumerate(_NAMES))
CARDS = {each.code: each for each in DECK}
BASIC_DECK: Cards = tuple(each for each in DECK if each.value)
ACES: Cards = tuple(each for each in DECK if each.rank == ACE)
PAWNS: Cards = tuple(each for each in DECK if each.rank == PAWN)
COURTS: Cards = tuple(each for each in DECK if each.rank == COURT)
EXCUSE = CARDS["0"]

_ORDER = attrgetter("order")


def card(code: str) -> Card:
    return CARDS[code]


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_ORDER))


def without(items: tuple[T, ...], gone: T) -> tuple[T, ...]:
    at = items.index(gone)
    return items[:at] + items[at + 1 :]
