"""The Ziggurat lesson."""

from collections import Counter
from itertools import chain

from bot.games.lessons import Exercise, arranged, hand, opening, played, shown
from render.language import lazy
from rules.position import Position
from rules.ziggurat.state import deck
from rules.ziggurat.towers import FIRST_TOWERS, GREEN, SIZES, Pyramid, Towers, scrapped

_WHOLE = "red6 blue6 yellow6 orange6 black6"
_SHAPES = ((), (1,), (2,), (3,), (3, 1), (3, 2), (3, 2, 1))  # by pips


def _towers(words: str) -> Towers:
    """From "red6 blue2 fallen0"."""
    return tuple(tuple(Pyramid(size, each[:-1]) for size in _SHAPES[int(each[-1])]) for each in words.split())


def _turn(
    cards: str, own: str = _WHOLE, coach: str = _WHOLE, held: str = "1S 1Y", active: int = 0, pile: int = 12
) -> Position:
    """`held` is the coach's hand."""
    start, hands = opening("ziggurat", pawns=False, courts=False), (hand(cards), hand(held))
    towers = _towers(own), _towers(coach)
    every = Counter(chain(*FIRST_TOWERS, (Pyramid(size, GREEN) for size in SIZES)))
    scrap = every + every - Counter(chain(*towers[0], *towers[1]))
    rest = tuple(card for card in deck(start.setup) if card not in hands[0] + hands[1])
    board = start.state.board._replace(
        active=active,
        towers=towers,
        scrapyard=scrapped(((), (), ()), scrap.elements()),
        points=tuple(sum(range(each.count(()) + 1)) for each in reversed(towers)),
        discards=rest[pile:],
        pile_size=pile,
        backs=tuple((0,) * len(each) for each in hands),
    )
    return arranged(start, board, hands=hands, pile=rest[:pile])


_NO_DRAW = {"draw": lazy("Drawing takes your whole turn, and you have a good card now.")}

LESSON = (
    Exercise(
        lazy("Attack"),
        _turn("3LY 5SV"),
        asks=lazy(
            "Knock down the coach's towers! A card hits only towers whose **colour matches one of its "
            "suits**, as marked beside each. Hit the blue tower."
        ),
        accepts=["attack 5SV 1.2"],
        replies=["take"],
        did=lazy(
            "🌊 Waves hit blue. The tower drops from 6 **pips** to 5. On a button, →1 means that tower 1 is "
            "the card's only target."
        ),
        objects={
            **_NO_DRAW,
            "attack 3LY *": lazy("That card has no 🌊 Waves, so it can't hit blue."),
            "*": lazy("That tower is orange. Blue is tower 2."),
        },
    ),
    Exercise(
        lazy("Damage"),
        _turn("4YK 7SK", coach="red6 blue6 yellow2 orange6 black6"),
        asks=lazy(
            "**Ace to 5** deal 1 pip, **6 to 9** deal 2, and a **Crown** 3. Only toppling a tower scores. "
            "Topple one."
        ),
        accepts=["attack 7SK 1.3"],
        replies=["take"],
        did=lazy("Down it goes: **+1**. The coach's next tower to fall is worth 2, then 3, 4 and 5."),
        objects={
            **_NO_DRAW,
            "attack 4YK *": lazy("A 4 deals only 1 pip, and the yellow tower has 2."),
            "*": lazy("That tower has 6 pips, so it would stand."),
        },
    ),
    Exercise(
        lazy("Powers"),
        _turn("NM NS", coach="red6 blue6 fallen0 orange3 black3"),
        asks=lazy(
            "Your towers give you **powers**: 🔴 red throws Ace to 5, 🔵 blue 6 to 9, 🟡 yellow Crowns, and "
            "⚫ black blocks. Take a power from the coach."
        ),
        accepts=["attack NM 1.5"],
        replies=["take"],
        did=lazy("**+2**, and with no black tower the coach can't block. Guard your own powers!"),
        objects={**_NO_DRAW, "*": lazy("Orange has no power, so the coach wouldn't miss it.")},
    ),
    Exercise(
        lazy("Making change"),
        played(_turn("4VL 9MS", coach="red6 blue3 yellow6 orange3 black6"), "attack 4VL 1.2", "take"),
        asks=lazy(
            "You dealt 1 pip, but a 3-pip pyramid came off. So you **put back a 2, choosing from the spare "
            "pyramids**. Leave the coach the least."
        ),
        accepts=["change orange"],
        did=lazy("A tower's colour is that of its **top**. With no blue, the coach can't throw 6 to 9."),
        objects={
            "change blue": lazy("Blue lets the coach go on throwing 6 to 9."),
            "*": lazy("Green is wild, so it could stand in for blue."),
        },
    ),
    Exercise(
        lazy("Defence"),
        played(
            _turn("3MV 4MS 9LK", own="red6 blue2 yellow6 orange6 black6", held="7VY", active=1),
            "attack 7VY 0.2",
        ),
        asks=lazy(
            "The coach throws {card} at your blue tower. With a ⚫ black one, you can **block** with cards "
            "that **add up to exactly** the attacking rank.",
            card=shown("7VY"),
        ),
        accepts=["defend 3MV+4MS"],
        did=lazy(
            "3 + 4 = 7: blocked. An Ace counts 1 and a Crown 10, but the Ace of the tower's suit also "
            "blocks by itself."
        ),
        objects={"*": lazy("Your only blue tower would fall, and the coach would score.")},
    ),
    Exercise(
        lazy("Drawing"),
        _turn("2SY"),
        asks=lazy(
            "Cards don't come by themselves. **Drawing takes a turn**, and fills your hand to five. You "
            "have only one card to block with."
        ),
        accepts=["draw"],
        did=lazy("Four new cards. The emptier your hand, the more a draw brings."),
        objects={
            "*": lazy("That takes 1 pip from a tower with no power, and leaves you no card to block with.")
        },
    ),
    Exercise(
        lazy("Building"),
        _turn(
            "1Y 1K 3SK 9VY",
            own="red6 fallen0 yellow6 orange5 black6",
            coach="red6 blue5 yellow6 orange6 black6",
            held="1S",
        ),
        asks=lazy(
            "With no 🔵 blue tower you can't throw your 9. **Remodel** costs three cards, and recolours one "
            "top. Get blue back, giving up no other power."
        ),
        accepts=["remodel 1Y+1K+3SK 4 blue"],
        did=lazy(
            "You can throw 6 to 9 again. The new top came from the **scrapyard**, where fallen pyramids go."
        ),
        objects={
            "remodel * 4 blue": lazy("That discards the 9, which you want to throw."),
            "remodel * 4 *": lazy("That isn't blue."),
            "remodel * [135] *": lazy("That tower has a power, and orange has none."),
            "*": lazy("That doesn't get you a blue tower."),
        },
    ),
    Exercise(
        lazy("Green pays"),
        _turn("9LK", own="red6 green1 fallen0 green4 black6", coach="red2 blue6 fallen0 orange6 black6"),
        asks=lazy(
            "A 🟢 green tower **stands in for any colour that you lack, and pays 1 pip** each time. You "
            "have no blue. Throw your 9, and lose no tower."
        ),
        accepts=["attack 9LK 1.1 green 4"],
        replies=["take"],
        did=lazy("**+2**, for 1 pip of your own. Green can stand in for black too, to block."),
        objects={**_NO_DRAW, "*": lazy("That tower has only 1 pip, so paying would topple it.")},
    ),
    Exercise(
        lazy("The empty pile"),
        played(
            _turn("5ML 8YK", own="red1 blue1 fallen0 orange6 black1", active=1, pile=2), "draw", "crumble 4"
        ),
        asks=lazy("When the pile runs out, **everyone pays 1 pip**. Pay where it hurts least."),
        accepts=["crumble 4"],
        did=lazy("Your powers are safe. The discards become the new pile."),
        objects={"*": lazy("That tower has only 1 pip, so it would fall, and take its power with it.")},
    ),
    Exercise(
        lazy("The Excuse"),
        _turn(
            "0 7ML",
            own="red3 blue5 fallen0 fallen0 fallen0",
            coach="fallen0 fallen0 fallen0 fallen0 black2",
            held="1M 7SK",
        ),
        asks=lazy(
            "The coach has one tower left. **The Excuse** blocks any attack, or makes yours unblockable. "
            "Make sure of the win!"
        ),
        accepts=["attack 7ML 1.5 excuse"],
        did=lazy("**+5**, and the last wizard standing adds 1 for each pip left. The highest score wins."),
        objects={**_NO_DRAW, "*": lazy("The coach has a black tower and cards, so could block that.")},
    ),
)
