"""What a newcomer is told of Quincunx."""

from bot.games.presenter import Guide, Page, Scene
from render.language import lazy, tr, trc
from render.widgets import Look
from rules.cards import card
from rules.cells import CELLS, cells
from rules.dealer import Dealer
from rules.game import Setup
from rules.quincunx.board import View, deal_for
from rules.quincunx.game import Quincunx


def _example() -> Scene[View]:
    game = Quincunx()
    cards = map(card, ("9LK", "4VL", "NS", "1Y", "5SV", "7VY", "8MS", "2MK"))
    grid = dict(zip(cells("a1 e1 a5 e5 b2 d4 c4 d3"), cards, strict=True))
    board = game.start(game.setup(2, {}), Dealer("example")).board._replace(grid=grid, hand_sizes=(8, 8))
    placed = board.placing(0, card("6LK"), CELLS["c3"])
    grid = {**grid, placed.cell: placed.card}
    empty = tuple(cell for cell in board.deal.area if cell not in grid)
    board = board._replace(grid=grid, open_cells=empty, plays=(placed,), scores=(placed.points, 0))
    return Scene(
        View(board._replace(waiting=(1,)), None, ()), Look((trc("a name in an example", "You"), tr("Rival")))
    )


def _waits(setup: Setup) -> int:
    deal = deal_for(setup)
    return setup.options["rounds"] * (deal.cells - len(deal.first) + setup.options["muggins"])


_PAGES = (
    Page(lazy("Fill the spread"), scene=_example).saying(
        lazy(
            "Take turns putting a card on any empty cell. It scores against each card beside, above or "
            "below it. The highest total wins.\n"
            "Here the 6 scores +4 beside the 8, −8 beside the 2 and +20 for a straight."
        )
    ),
    Page(lazy("Sums"), cards="6LK 8MS").saying(
        lazy(
            "Add your rank to each neighbour's. Ace is 1 and Crown is 10.\n"
            "- **9 or less:** lose the sum. But *gain* it if one is an Ace and they share a suit.\n"
            "- **10:** nothing.\n"
            "- **11 or 20:** draw a card.\n"
            "- **12 to 19:** gain the sum less 10, so these score 4."
        )
    ),
    Page(lazy("Bonuses"), cards="5SV 6LK 7VY").saying(
        lazy(
            "- **Pair, +5:** a neighbour of your rank.\n"
            "- **Straight, +20:** three or more ranks in order *as they lie*, in any line.\n"
            "- **Three of a kind, +30:** in a line, instead of those pairs.\n"
            "- **Power play:** an Ace beside the Crown of its suit scores all that suit's 2s to 9s in the "
            "spread."
        )
    ),
    Page(lazy("A round's end"), cards="1Y 4VL NS").saying(
        lazy(
            "When the spread is full, **cards left in hand cost their rank**: a Crown 10, an Ace 15. There "
            "is one round for each player.\n"
            "**Solitaire:** fill a 4×4 spread from a hand of 8, so you must earn four draws. Run out of "
            "cards and you lose. Diagonals don't count."
        )
    ),
    Page(lazy("Options"), cards="0 PMSL").saying(
        lazy(
            "- `blank_slate`: start from one card, and build beside, above or below.\n"
            "- `excuse`: a card that scores and costs nothing.\n"
            "- `pawns`: Aces in sums, between 9 and Crown in straights, costing 10.\n"
            "- `flush`: +10 for four of a suit in a line or a 2×2 box.\n"
            "- `muggins`: announce your total. Whoever names the true one takes what you missed."
        )
    ),
    Page(lazy("★ Our rulings"), cards="7ML 7SK 7VY").saying(
        lazy(
            "Pairs are never diagonal. Three of a kind still pairs with other neighbours. Lengthening a "
            "line scores it again. Draws are compulsory. A tie is shared.\n"
            "Pawns pair only with Pawns, make no power play and break 8 9 Crown. Each line or box scores "
            "one flush."
        )
    ),
    Page(lazy("★ Muggins"), cards="3MV 4VL").saying(
        lazy(
            "You get the lower of your total and the true one. Announcing too much also costs you the "
            "excess, up to 10 points. Each opponent may call once, until the next card is played, and a "
            "wrong call costs nothing."
        )
    ),
    Page(lazy("★ All at once"), cards="2MK 5SV 9LK").saying(
        lazy(
            "In most slow games, all rounds are dealt at once and played side by side, as **boards**. Move "
            "on any board that waits for you. The picture shows your total over all of them."
        )
    ),
)

GUIDE = Guide(
    summary=lazy("Fill a 5×5 spread, scoring each card against its neighbours and for lines of three."),
    pages=_PAGES,
    credit=lazy(
        "Quincunx is by Chris DeLeo, with rules text by P.D. Magnus and its solitaire by Jack Neal. The "
        "Decktet is by P.D. Magnus (decktet.com)."
    ),
    tagline=lazy("Fill a spread; score against each neighbour."),
    waits=_waits,
    easiest={"rounds": 1},
)
