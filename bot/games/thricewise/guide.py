"""What a newcomer is told of Thricewise."""

from bot.games.presenter import Guide, Page, Scene
from render.language import lazy, tr, trc
from render.widgets import Look
from rules.cards import card
from rules.cells import CELLS, cells
from rules.game import Setup
from rules.thricewise.game import Board, View


def _example() -> Scene[View]:
    grid = dict(zip(cells("d5 f5 e4 e6"), map(card, ("4YK", "8YK", "5SV", "5ML")), strict=True))
    setup, open_cells = Setup(2, {"overlaps": False}), cells("d4 f4 d6 f6")
    board = Board(setup, turn=3, grid=grid, open_cells=open_cells, face_up=((), ()), scores=(13, 0))
    placed = board.placing(0, card("5YK"), CELLS["e5"])
    board = board._replace(grid={**grid, placed.cell: placed.card}, placed=(placed,))
    return Scene(
        View(board, picked=(False, False), hand_size=3),
        Look((trc("a name in an example", "You"), tr("Rival"))),
    )


_PAGES = (
    Page(lazy("Make lines of three"), scene=_example).saying(
        lazy(
            "Your card scores for each **trio** that it makes: three touching cards in a line, across, down "
            "or diagonally. The highest score wins.\n"
            "Here the 5 at e5 makes a Wyrms flush (4), a Knots flush (4) and a set (5): **13**."
        )
    ),
    Page(lazy("Trios"), cards="8VL 9MS NK").saying(
        lazy(
            "- **Set:** one rank, like 5 5 5.\n"
            "- **Flush:** all three show one suit.\n"
            "- **Straight:** consecutive ranks *as they lie*: 3 4 5 or 5 4 3, not 3 5 4. Ace comes before "
            "2, Crown after 9.\n"
            "\nEach scores its **lowest number**. Aces and Crowns have none, so 8, 9, Crown scores 8."
        )
    ),
    Page(lazy("Each turn"), cards="7SK 7ML").saying(
        lazy(
            "1. Everyone secretly **picks** one of three cards.\n"
            "2. The **lowest rank places first**, touching another card by side or corner. The grid can't "
            "pass 6×6.\n"
            "3. Picks of one rank are **deferred**, and placed along with your next pick that doesn't tie.\n"
            "4. Everyone draws."
        )
    ),
    Page(lazy("The end"), cards="1M 5YK NS").saying(
        lazy(
            "The game ends when the hands are empty. Cards still deferred cost nothing.\n"
            "★ Our rulings: you may change your pick until the last player has picked. Each line scores "
            "each kind once, by its best trio, unless `overlaps` is on. A tie is shared."
        )
    ),
)

GUIDE = Guide(
    summary=lazy("Pick a card in secret, then place it to make sets, straights and flushes of three."),
    pages=_PAGES,
    credit=lazy("Thricewise and the Decktet are by P.D. Magnus (decktet.com)."),
    tagline=lazy("Pick in secret; make lines of three."),
    waits=lambda setup: (43, 32, 32, 27)[setup.players - 2],
)
