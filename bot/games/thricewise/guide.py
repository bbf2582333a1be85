"""What a newcomer is told of Thricewise."""

from bot.games.presenter import (
    Guide,
    Scene,
)
from render.widgets import Look
from rules.cards import card
from rules.cells import CELLS, cells
from rules.game import Setup
from rules.thricewise.game import Board, View

_RULES = """\
Make lines of three on a shared grid. The highest score wins.
### Each turn
1. Everyone secretly **picks** one of their three cards.
2. The picks are shown, and the **lowest rank places first** (Ace low, Crown high).
3. Picks of the same rank are **deferred**: they wait face up, and you place them along with your next pick \
that doesn't tie.
4. **Place** a card touching another, by side or corner. The grid can't grow past 6×6. Then everyone draws.
### Scoring
Your card scores for each **trio** it makes: three in a row, across, down or diagonally.
- **Set:** one rank, like 5 5 5.
- **Straight:** ranks in order *as they lie*, like 3 4 5 or 5 4 3, but not 3 5 4. Ace comes before 2, Crown \
after 9.
- **Flush:** all three show one suit. Most cards have two suits.

A trio is worth its **lowest number card**; Aces and Crowns have no number. One trio can score as several \
kinds. Below, the 5 at e5 makes a Wyrms flush (4), a Knots flush (4) and a set (5): **13**.

The game ends when the hands are empty. Cards still deferred cost nothing.
-# ★ Our rulings: you may change your pick until the last player has picked. Each line scores each kind \
once, by its best trio, unless `overlaps` is on. A tie is shared."""


def _example() -> Scene[View]:
    grid = dict(zip(cells("d5 f5 e4 e6"), map(card, ("4YK", "8YK", "5SV", "5ML")), strict=True))
    board = Board(
        Setup(2, {"overlaps": False}),
        turn=3,
        grid=grid,
        open_cells=cells("d4 f4 d6 f6"),
        face_up=((), ()),
        scores=(13, 0),
    )
    placed = board.placing(0, card("5YK"), CELLS["e5"])
    board = board._replace(grid={**grid, placed.cell: placed.card}, placed=(placed,))
    return Scene(View(board, picked=(False, False), hand_size=3), Look(("You", "Rival")))


def _waits(setup: Setup) -> int:
    return (43, 32, 32, 27)[setup.players - 2]


GUIDE = Guide(
    summary="Pick a card in secret, then place it to make sets, straights and flushes of three.",
    rules=_RULES,
    credit="Thricewise and the Decktet are by P.D. Magnus (decktet.com).",
    example=_example,
    waits=_waits,
)
