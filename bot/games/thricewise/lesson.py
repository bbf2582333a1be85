"""The Thricewise lesson."""

from bot.games.lessons import Exercise, arranged, grid, hand, opening, played, shown
from render.language import lazy
from rules.cards import BASIC_DECK
from rules.cells import Cell
from rules.position import Position
from rules.thricewise.growth import opened


def _picking(
    cards: str, own: str, coach: str, deferred: str = "", turn: int = 3, scores: tuple[int, int] = (0, 0)
) -> Position:
    start, laid, hands = opening("thricewise"), grid(cards), (hand(own), hand(coach))
    open_cells: tuple[Cell, ...] = ()
    for cell in laid:
        open_cells = opened(laid, open_cells, cell)
    face_up = (hand(deferred), ())
    board = start.state.board._replace(
        turn=turn, grid=laid, open_cells=open_cells, face_up=face_up, scores=scores
    )
    used = {*laid.values(), *hands[0], *hands[1], *face_up[0]}
    return arranged(start, board, hands=hands, pile=tuple(card for card in BASIC_DECK if card not in used))


def _placing(cards: str, own: str, coach: str = "NY") -> Position:
    return played(_picking(cards, f"{own} 1L 1V", f"{coach} 1S 1K"), f"pick {own}", f"pick {coach}")


_FIRST = _picking("e5=4YK f5=7VY e6=2VL f6=3MV", "5ML 6SY 8MS", "9MS 1S 1K", turn=1)
_ROW = "e5=5ML f5=6MV e6=2VL f6=3MV"
_DEFERRED = played(_picking(_ROW, "4YK 8YK 1M", "NY 1S 1K", deferred="7SK"), "pick 8YK", "pick NY")
_FULL = """
    c2=7VY e2=1S f2=2VL g2=3LY h2=4VL         c3=NV d3=NY e3=3MV f3=2SY g3=5SV h3=6MV
    d4=9VY e4=1Y f4=6SY g4=3SK h4=4MS         c5=8VL d5=4YK e5=1K f5=8YK g5=7SK h5=1M
    c6=NL d6=1L e6=NK f6=1V g6=NS h6=7ML      c7=6LK d7=5YK e7=9LK f7=2MK g7=8MS h7=5ML
"""

LESSON = (
    Exercise(
        lazy("Pick a card"),
        _FIRST,
        asks=lazy(
            "You score by making **three in a line**. Most cards have two suits, and the 4 and 7 in row 5 "
            "both show 🐉 Wyrms. Pick the card that does too."
        ),
        accepts=["pick 6SY"],
        replies=["pick 9MS"],
        did=lazy(
            "Everyone picks in secret. Then the **lowest rank places first**: your 6, before the coach's 9. "
            "The number under a card in your hand is the most that it could score now."
        ),
        objects={"*": lazy("That card has no 🐉 Wyrms.")},
    ),
    Exercise(
        lazy("A flush"),
        played(_FIRST, "pick 6SY", "pick 9MS"),
        asks=lazy(
            "Three cards in a line that share a suit are a **flush**. Put your {card} in line with the "
            "Wyrms.",
            card=shown("6SY"),
        ),
        accepts=["place 6SY d5", "place 6SY g5"],
        did=lazy("A Wyrms flush! Three in a line, a **trio**, score their **lowest number**: **+4**."),
        objects={"*": lazy("That isn't in row 5, where the two Wyrms are.")},
    ),
    Exercise(
        lazy("A straight"),
        _placing("e5=3MV f5=4YK e6=9LK f6=8MS", "5SV"),
        asks=lazy(
            "Three ranks in a row are a **straight**, but only if they lie in order. Make one with your "
            "{card}.",
            card=shown("5SV"),
        ),
        accepts=["place 5SV g5"],
        did=lazy("3, 4, 5 is a straight: **+3**. It may run in either direction."),
        objects={
            "* d5": lazy("5, 3, 4 is out of order."),
            "*": lazy("That isn't in line with the 3 and the 4."),
        },
    ),
    Exercise(
        lazy("A set"),
        _placing("e5=7ML f5=2SY e6=4VL f6=7VY", "7SK"),
        asks=lazy(
            "Three of one rank are a **set**. **Diagonals** count as lines too. Make a set with your {card}.",
            card=shown("7SK"),
        ),
        accepts=["place 7SK d4", "place 7SK g7"],
        did=lazy("Three 7s: **+7**. A card need only touch another, by a side or a corner."),
        objects={"*": lazy("That isn't on the diagonal through the two 7s.")},
    ),
    Exercise(
        lazy("Aces and Crowns"),
        played(_placing("e5=8VL f5=9MS e6=3LY f6=5SV", "NK", coach="2MK"), "place 2MK e7"),
        asks=lazy(
            "An **Ace** comes before 2, and a **Crown** after 9. Each has one suit. Make a straight with "
            "your {card}.",
            card=shown("NK"),
        ),
        accepts=["place NK g5"],
        did=lazy(
            "8, 9, Crown: **+8**. Aces and Crowns have no number, so a line scores its lowest other card."
        ),
        objects={
            "* d5": lazy("Crown, 8, 9 is out of order."),
            "*": lazy("That isn't in line with the 8 and the 9."),
        },
    ),
    Exercise(
        lazy("Several at once"),
        _placing("d5=4YK f5=8YK e4=5SV e6=5ML", "5YK"),
        asks=lazy(
            "One card scores **every** line that it completes, and each shared suit is a flush of its own. "
            "Find the best cell for your {card}.",
            card=shown("5YK"),
        ),
        accepts=["place 5YK e5"],
        did=lazy("A Wyrms flush, a Knots flush and a set: 4 + 4 + 5 = **+13**."),
        objects={"*": lazy("That completes no line. Look for a gap.")},
    ),
    Exercise(
        lazy("Block"),
        _placing("e5=9MS g5=9LK f6=6MV f4=4YK", "2VL", coach="9VY"),
        asks=lazy(
            "The coach has picked {card}, and places after you. Your {other} can't score, so **take the "
            "cell that the coach wants**.",
            card=shown("9VY"),
            other=shown("2VL"),
        ),
        accepts=["place 2VL f5"],
        did=lazy("Now there is no set of 9s. A low pick goes first, so it can spoil a high one."),
        objects={"*": lazy("That leaves f5 open, for a set of 9s.")},
    ),
    Exercise(
        lazy("A tie"),
        _picking(_ROW, "4YK 7SK 8YK", "7ML 1S 1K"),
        asks=lazy(
            "Sometimes two players pick the same rank. The coach is about to pick a 7. Pick yours, and see."
        ),
        accepts=["pick 7SK"],
        replies=["pick 7ML"],
        did=lazy(
            "Tied cards are **deferred**: they wait face up, until their owner's next pick that doesn't tie."
        ),
        objects={"*": lazy("That wouldn't tie with a 7.")},
    ),
    Exercise(
        lazy("Two to place"),
        _DEFERRED,
        asks=lazy(
            "You picked {card}, so you place it and your deferred {other}, in either order. Each scores as "
            "it lands. Start with the one that scores now.",
            card=shown("8YK"),
            other=shown("7SK"),
        ),
        accepts=["place 7SK g5"],
        did=lazy("5, 6, 7: **+5**. And it has set up your 8."),
        objects={
            "place 8YK *": lazy("The 8 can't score yet, but it can after the 7."),
            "*": lazy("The 7 scores only after the 5 and the 6."),
        },
    ),
    Exercise(
        lazy("Build on it"),
        played(_DEFERRED, "place 7SK g5"),
        asks=lazy("A longer line scores again. Place your {card}.", card=shown("8YK")),
        accepts=["place 8YK h5"],
        did=lazy("6, 7, 8: **+6**. When all have placed, everyone draws a card and picks again."),
        objects={"*": lazy("That doesn't continue 6, 7.")},
    ),
    Exercise(
        lazy("The end"),
        played(_picking(_FULL, "9MS", "NM", turn=16, scores=(60, 65)), "pick 9MS", "pick NM"),
        asks=lazy(
            "The grid stops at **6×6**, and the game when the cards run out. You're 5 behind, with one card "
            "left. Win!"
        ),
        accepts=["place 9MS c4"],
        replies=["place NM d2"],
        did=lazy(
            "Crown, 9, 8: **+8**. The highest score wins, and that's you. Cards still deferred at the end "
            "are never placed."
        ),
        objects={"*": lazy("That scores nothing. Look between the Crown and the 8.")},
    ),
)
