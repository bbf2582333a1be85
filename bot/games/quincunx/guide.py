"""What a newcomer is told of Quincunx."""

from bot.games.presenter import (
    Guide,
    Scene,
)
from render.widgets import Look
from rules.cards import card
from rules.cells import CELLS, cells
from rules.dealer import Dealer
from rules.game import Setup
from rules.quincunx.board import (
    View,
    deal_for,
)
from rules.quincunx.game import Quincunx

_RULES = """\
Take turns putting a card on any empty cell of a 5×5 spread. The bot adds up each play, and the \
highest total wins.
### Neighbours
Add your card's rank to **each** card beside, above or below it. Ace is 1 and Crown is 10.
- **9 or less:** lose the sum. But *gain* it if one card is an Ace and the two share a suit.
- **10:** nothing.
- **11 or 20:** draw a card.
- **12 to 19:** gain the sum less 10.
### Bonuses
- **Pair, +5:** a neighbour of the same rank.
- **Straight, +20:** three or more ranks in order *as they lie*, across, down or diagonally.
- **Three of a kind, +30:** three or more of one rank in a line, in place of those pairs.
- **Power play:** an Ace next to the Crown of its suit, or the reverse, scores the ranks of all that suit's \
2s to 9s in the spread.

Below, the 6 at c3 scores +4 beside the 8, −8 beside the 2 and +20 for the straight 5 6 7: **16**.
### A round's end
When the spread is full, **cards left in hand cost their rank**: a Crown 10, an Ace 15. There is one round \
for each player.
### Solitaire
Fill a 4×4 spread from a hand of 8, so you must earn four draws. Run out of cards and you lose. Straights \
and threes of a kind don't count diagonally.
### Options
- `blank_slate`: start from one card; each play goes beside, above or below another.
- `excuse`: a card that scores and costs nothing.
- `pawns`: count as Aces in sums, stand between 9 and Crown in straights, and cost 10.
- `flush`: +10 for four of a suit in a line or a 2×2 box.
- `muggins`: announce your own total. An opponent who names the true one takes what you missed.
-# ★ Our rulings: pairs are never diagonal, and three of a kind still pairs with other neighbours. \
Lengthening a line scores it again. Draws are compulsory. `rounds` changes the number of rounds; a tie is \
shared. Pawns pair only with Pawns, make no power play and break 8 9 Crown. Each line or box scores one \
flush. With `muggins` you get the lower of your total and the true one, and each opponent may call once, \
until the next card is played."""


def _example() -> Scene[View]:
    game = Quincunx()
    cards = map(card, ("9LK", "4VL", "NS", "1Y", "5SV", "7VY", "8MS", "2MK"))
    grid = dict(zip(cells("a1 e1 a5 e5 b2 d4 c4 d3"), cards, strict=True))
    board = game.start(game.setup(2, {}), Dealer("example")).board._replace(grid=grid, hand_sizes=(8, 8))
    placed = board.placing(0, card("6LK"), CELLS["c3"])
    grid = {**grid, placed.cell: placed.card}
    empty = tuple(cell for cell in board.deal.area if cell not in grid)
    board = board._replace(
        grid=grid, open_cells=empty, plays=(placed,), scores=(placed.points, 0), waiting=(1,)
    )
    return Scene(View(board, None, ()), Look(("You", "Rival")))


def _waits(setup: Setup) -> int:
    deal = deal_for(setup)
    return setup.options["rounds"] * (deal.cells - len(deal.first) + setup.options["muggins"])


GUIDE = Guide(
    summary="Fill a 5×5 spread, scoring each card against its neighbours and for lines of three.",
    rules=_RULES,
    credit=(
        "Quincunx is by Chris DeLeo, with rules text by P.D. Magnus and its solitaire by Jack Neal. "
        "The Decktet is by P.D. Magnus (decktet.com)."
    ),
    example=_example,
    waits=_waits,
)
