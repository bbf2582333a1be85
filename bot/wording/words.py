"""Phrases that every game uses."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby

from render.widgets import BADGES
from rules.cards import ACE, SUITS, Card
from rules.cells import CELL_NAMES, Grid, row_of

SUIT_EMOJI = {"M": "🌙", "S": "☀️", "V": "🌊", "L": "🍂", "Y": "🐉", "K": "🪢"}
MAX_NAME = 32
_BREAK = "\u200b"


def suit_name(suit: str) -> str:
    return f"{SUIT_EMOJI[suit]} {SUITS[suit]}"


def short(card: Card) -> str:
    """As in "5 🐉🪢"."""
    return f"{card.rank_name} {''.join(SUIT_EMOJI[suit] for suit in card.suits)}".strip()


def named(card: Card) -> str:
    """As in "5 🐉🪢 The Soldier"."""
    if card.rank == ACE:
        return f"Ace {SUIT_EMOJI[card.suits]} of {SUITS[card.suits]}"
    return f"{short(card)} {card.name}" if card.suits else card.name


def spoken(card: Card) -> str:
    """As in "5 Wyrms Knots": for alt text, where emoji read badly."""
    return " ".join([card.rank_name, *(SUITS[suit] for suit in card.suits)])


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}".replace("-", "−")


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def grid_rows(grid: Grid, say: Callable[[Card], str]) -> list[str]:
    rows = groupby(sorted(grid), row_of)
    return [", ".join(f"{CELL_NAMES[cell]}: {say(grid[cell])}" for cell in row) for _, row in rows]


def clean_name(typed: str) -> str:
    """A name on one line, less the characters that hide or reorder the text around them."""
    kept = (" " if char.isspace() else char for char in typed)
    shown = "".join(char for char in kept if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join(shown.split())[:MAX_NAME].strip() or "Player"


def escaped(typed: str) -> str:
    """Someone's text, made unable to format, ping or link."""
    plain = re.sub(r"[\\*_~|`>#\[\]-]", r"\\\g<0>", typed)
    return re.sub(r"[@<:.](?=\S)", rf"\g<0>{_BREAK}", plain)


@lru_cache(maxsize=256)
def seat_labels(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{badge} **{escaped(name)}**" for badge, name in zip(BADGES, names, strict=False))


def duration(seconds: float) -> str:
    """Roughly, in the largest unit of which there are two."""
    units = ((86400, "day"), (3600, "hour"), (60, "minute"))
    size, unit = next((pair for pair in units if seconds >= 2 * pair[0]), (1, "second"))
    return counted(round(seconds / size), unit)
