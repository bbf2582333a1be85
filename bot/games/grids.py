"""A grid of cards in words, and its cells as choices."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from bot.games.card_words import hand_aloud, short, spoken
from bot.games.presenter import AnyScene, Choice, Step
from render.language import lazy, tr
from rules.cards import Card, Cards
from rules.cells import CELL_NAMES, Cell, Grid, row_of

_FEATURED = 3  # one line of buttons


def _rows(grid: Grid, say: Callable[[Card], str]) -> list[str]:
    rows = groupby(sorted(grid), row_of)
    return [", ".join(f"{CELL_NAMES[cell]}: {say(grid[cell])}" for cell in row) for _, row in rows]


def grid_layout(grid: Grid, open_cells: Sequence[Cell] = ()) -> list[str]:
    names = " ".join(CELL_NAMES[cell] for cell in open_cells)
    return _rows(grid, short) + ([tr("Open cells: {cells}", cells=names)] if names else [])


def grid_alt(title: str, grid: Grid, hand: Cards = ()) -> str:
    return f"{title}. {'. '.join(_rows(grid, spoken))}. {hand_aloud(hand)}".strip()


def placed_words(scene: AnyScene, seat: int, card: Card, cell: Cell, says_you: bool = True) -> str:
    """With no full stop, since what it scored follows."""
    own, other = lazy("You placed {card} at {cell}"), lazy("{who} placed {card} at {cell}")
    play = {"card": short(card), "cell": CELL_NAMES[cell]}
    return scene.about(seat, own, other, **play) if says_you else other(who=scene.who(seat), **play)


def cell_step(prompt: str, gains: Mapping[str, str], best: Sequence[str] = ()) -> Step:
    """From what each cell gains, if that is told: the `best` few, and then the rest in reading order."""
    featured = best[:_FEATURED]
    first = [Choice(name, f"{name} {gains[name]}", featured=True) for name in featured]
    rest = [Choice(name, name, gains[name]) for name in gains if name not in featured]
    return Step(prompt, first + rest, menu=tr("Another cell") if featured else tr("Choose a cell"))
