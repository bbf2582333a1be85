"""Shuffling, the only randomness in the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random

from rules.cards import Card, Cards
from rules.errors import BadSetup


@dataclass(frozen=True, slots=True, repr=False)
class Dealer:
    """A game's secret: its seed and any stacked cards. No view holds one, and it never prints."""

    seed: str
    stacked: Mapping[str, Cards] = field(default_factory=dict)

    def shuffle(self, label: str, cards: Iterable[Card]) -> Cards:
        """The cards, top first. Sorting by digest means no Python version can change a stored game."""
        prefix = f"{self.seed}:{label}:"
        order = sorted(cards, key=lambda card: sha256((prefix + card.code).encode()).digest())
        top = self.stacked.get(label, ())
        for card in top:
            if card not in order:
                raise BadSetup(f"{card.code} is stacked in the shuffle {label!r} but is not part of it")
        return (*top, *(card for card in order if card not in top))

    @staticmethod
    def imagined(rng: Random) -> "Dealer":
        """A dealer for a sampled world, unrelated to the real one."""
        return Dealer(f"{rng.getrandbits(64):x}")
