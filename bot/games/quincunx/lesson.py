"""The Quincunx lesson."""

from bot.games.lessons import Exercise, arranged, grid, hand, opening, shown
from render.language import lazy
from rules.position import Position


def _turn(cards: str, own: str, coach: str = "NL NY", scores: tuple[int, int] = (0, 0)) -> Position:
    start, laid, hands = opening("quincunx", rounds=1), grid(cards), (hand(own), hand(coach))
    deal, used = start.state.board.deal, {*laid.values(), *hands[0], *hands[1]}
    pile = tuple(card for card in deal.deck if card not in used)
    board = start.state.board._replace(
        grid=laid,
        open_cells=tuple(cell for cell in deal.area if cell not in laid),
        scores=scores,
        hand_sizes=tuple(map(len, hands)),
        pile_size=len(pile),
    )
    return arranged(start, board, hands=hands, pile=pile)


_LOW = "a1=2MK e1=2SY a5=2VL e5=1V"
_NO_NEIGHBOUR = lazy("With no card beside, above or below it, that scores nothing.")
_FULL = """
    a1=9MS b1=4YK c1=NM d1=5SV e1=7ML   b2=9VY c2=6MV d2=8YK e2=3LY
    a3=9LK b3=7SK c3=2VL d3=NS e3=4MS   a4=5ML b4=8VL c4=6SY d4=1L e4=NV
    a5=4VL b5=NK c5=7VY d5=8MS e5=5YK
"""

LESSON = (
    Exercise(
        lazy("Sums"),
        _turn("a1=3MV e1=2VL a5=4YK e5=3SK c3=8MS", "6LK"),
        asks=lazy(
            "Put a card on any empty cell of the **spread**, and add its rank to each **neighbour's**. A "
            "sum of **12 to 19** scores the part above 10. Score with your {card}.",
            card=shown("6LK"),
        ),
        accepts=["* b3", "* d3", "* c2", "* c4"],
        did=lazy("6 + 8 = 14, so **+4**. Neighbours are beside, above and below, but not diagonal."),
        objects={
            **dict.fromkeys(
                ["* b1", "* a2", "* e4", "* d5"], lazy("6 + 3 = 9, and a low sum loses: **−9**.")
            ),
            "*": lazy("That isn't beside, above or below the 8."),
        },
    ),
    Exercise(
        lazy("Low sums"),
        _turn("a1=7ML e1=5SV a5=4YK e5=6MV c3=NS", "2VL"),
        asks=lazy(
            "Beware: a sum of **9 or less is subtracted**, and 10 is nothing. A Crown counts 10. Find a "
            "good neighbour for your {card}.",
            card=shown("2VL"),
        ),
        accepts=["* b3", "* d3", "* c2", "* c4"],
        did=lazy("2 + 10 = 12, so **+2**. Low cards are safest beside high ones."),
        objects={
            **dict.fromkeys(["* b1", "* a2"], lazy("2 + 7 = 9, so that would be **−9**.")),
            **dict.fromkeys(["* d1", "* e2"], lazy("2 + 5 = 7, so that would be **−7**.")),
            **dict.fromkeys(["* a4", "* b5"], lazy("2 + 4 = 6, so that would be **−6**.")),
            **dict.fromkeys(["* e4", "* d5"], lazy("2 + 6 = 8, so that would be **−8**.")),
            "*": _NO_NEIGHBOUR,
        },
    ),
    Exercise(
        lazy("Two neighbours"),
        _turn(f"{_LOW} b3=9MS d3=8VL", "7VY"),
        asks=lazy("**Every** neighbour counts. Score twice with your {card}.", card=shown("7VY")),
        accepts=["* c3"],
        did=lazy("6 for the 9, and 5 for the 8: **+11**. The same goes for losses, so check every side."),
        objects={"*": lazy("That cell doesn't have two neighbours.")},
    ),
    Exercise(
        lazy("A pair"),
        _turn(f"{_LOW} c3=7ML", "7SK 9MS"),
        asks=lazy("A neighbour of the same rank is a **pair**, worth 5 on top of the sum. Make one."),
        accepts=[f"place 7SK {name}" for name in ("b3", "d3", "c2", "c4")],
        did=lazy("4 for the sum of 14, and 5 for the pair: **+9**."),
        objects={
            "place 9MS *": lazy("The spread has no 9 to pair with."),
            "*": lazy("That isn't beside, above or below the 7."),
        },
    ),
    Exercise(
        lazy("A straight"),
        _turn("a1=9LK e1=2SY a5=2VL e5=NV b2=4VL c3=5YK", "6MV 8MS"),
        asks=lazy(
            "Three ranks **in order** along a line are a **straight**, worth 20. Lines run across, down or "
            "diagonally. Make one."
        ),
        accepts=["place 6MV d4"],
        did=lazy("4, 5, 6: **+20**. Lines are where games are won."),
        objects={
            "place 8MS *": lazy("An 8 doesn't follow 4, 5."),
            "*": lazy("That isn't on the diagonal through the 4 and the 5."),
        },
    ),
    Exercise(
        lazy("Three of a kind"),
        _turn(f"{_LOW} c2=8VL c3=8MS", "8YK"),
        asks=lazy("Three of a rank in a line are worth 30, in place of the pair. Make **three of a kind**."),
        accepts=["* c1", "* c4"],
        did=lazy("30, and 6 for the sum of 16: **+36**."),
        objects={"*": lazy("That isn't next in line with both 8s.")},
    ),
    Exercise(
        lazy("Leave no opening"),
        _turn("a1=6MV e1=2SY a5=2VL e5=2MK c3=9MS", "8YK"),
        asks=lazy(
            "The coach can finish lines too, so the most points now isn't always best. Score with your "
            "{card}, **without starting a straight**.",
            card=shown("8YK"),
        ),
        accepts=["* b1", "* a2"],
        did=lazy("Only **+4**, but it leaves the coach no straight to finish."),
        objects={
            **dict.fromkeys(
                ["* b3", "* d3", "* c2", "* c4"],
                lazy("That is **+7**, but any 7 or Crown then makes a straight."),
            ),
            "*": lazy("That scores nothing."),
        },
    ),
    Exercise(
        lazy("Drawing"),
        _turn("a1=4YK e1=7ML a5=NS e5=9LK c3=8MS", "3MV 5SV"),
        asks=lazy(
            "You don't draw each turn. Only a sum of **11 or 20** draws a card, and scores nothing. Draw one."
        ),
        accepts=[f"place 3MV {name}" for name in ("b3", "d3", "c2", "c4")],
        did=lazy(
            "3 + 8 = 11, so you drew. That's more to choose from, but also one more card to get rid of. A "
            "blue number marks a move that draws."
        ),
        objects={
            "place 5SV *": lazy("A 5 needs a 6 to make 11, and the spread has none."),
            "*": lazy("A 3 needs the 8 to make 11."),
        },
    ),
    Exercise(
        lazy("Aces"),
        _turn("a1=4YK e1=5SV a5=3LY e5=6LK c3=7ML", "1M"),
        asks=lazy(
            "An Ace counts 1. Beside a card **of its own suit**, a low sum is gained instead of lost. Score "
            "with your {card}.",
            card=shown("1M"),
        ),
        accepts=["* b3", "* d3", "* c2", "* c4"],
        did=lazy(
            "1 + 7 = 8, and both show 🌙 Moons: **+8**. Beside its own Crown, an Ace is a **power play**, "
            "and scores every 2 to 9 of that suit in the spread."
        ),
        objects={
            **dict.fromkeys(
                ["* b1", "* a2", "* d1", "* e2", "* a4", "* b5", "* e4", "* d5"],
                lazy("That neighbour has no 🌙 Moons, so the sum would be lost."),
            ),
            "*": _NO_NEIGHBOUR,
        },
    ),
    Exercise(
        lazy("Cards left in hand"),
        _turn(_FULL, "1K 2MK 3SK", coach="6LK", scores=(70, 66)),
        asks=lazy(
            "When the spread is full, **cards left in hand cost their rank, and an Ace 15**. One cell is "
            "left. Keep your lead!"
        ),
        accepts=["place 1K a2"],
        did=lazy(
            "The Ace scored nothing, but you paid only 2 + 3 = 5. The highest total wins, and that's you."
        ),
        objects={
            "place 2MK *": lazy("That draws three more cards to pay for, and keeps the Ace."),
            "*": lazy("That is **+6**, but keeping the Ace costs 15."),
        },
    ),
)
