"""A grid of cards in words, and its cells as choices."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from bot.games.card_words import short, spoken
from bot.games.presenter import Choice, Step
from rules.cards import Card, Cards
from rules.cells import CELL_NAMES, Cell, Grid, row_of

_FEATURED = 3  # one line of buttons


def _rows(grid: Grid, say: Callable[[Card], str]) -> list[str]:
    rows = groupby(sorted(grid), row_of)
    return [", ".join(f"{CELL_NAMES[cell]}: {say(grid[cell])}" for cell in row) for _, row in rows]


def grid_layout(grid: Grid, open_cells: Sequence[Cell] = ()) -> list[str]:
    names = " ".join(CELL_NAMES[cell] for cell in open_cells)
    return _rows(grid, short) + ([f"Open cells: {names}"] if names else [])


def grid_alt(title: str, grid: Grid, hand: Cards = ()) -> str:
    held = f" Your hand: {', '.join(map(spoken, hand))}." if hand else ""
    return f"{title}. {'. '.join(_rows(grid, spoken))}.{held}"


def cell_step(prompt: str, gains: Mapping[str, str], best: Sequence[str] = ()) -> Step:
    """From what each cell gains, if that is told: the `best` few, and then the rest in reading order."""
    featured = best[:_FEATURED]
    first = [Choice(name, f"{name} {gains[name]}", featured=True) for name in featured]
    rest = [Choice(name, name, gains[name]) for name in gains if name not in featured]
    return Step(prompt, first + rest, menu="Another cell" if featured else "Choose a cell")
