"""What a newcomer is told of Ziggurat."""

from bot.games.presenter import Guide, Page, Scene
from render.language import lazy, tr, trc
from render.widgets import Look
from rules.cards import card
from rules.dealer import Dealer
from rules.ziggurat.game import Ziggurat
from rules.ziggurat.state import View


def _example() -> Scene[View]:
    game = Ziggurat()
    hands = ("1K", "3LY", "7SK", "9MS", "NV", "2VL", "4MS", "5YK", "6MV", "NL")
    state = game.start(game.setup(2, {}), Dealer("example", {"deal": tuple(map(card, hands))}))
    for seat, move in ((0, "attack 7SK 1.3"), (1, "take"), (0, "change green")):
        state, _ = game.apply(state, seat, move)
    return Scene(
        game.view(state, 1)._replace(hand=()), Look((tr("Rival"), trc("a name in an example", "You")))
    )


_PAGES = (
    Page(lazy("Topple their towers"), scene=_example).saying(
        lazy(
            "You have five towers of 6 pips. A tower's colour is that of its **top** pyramid. It gives you "
            "a power, and only its suit can hit it.\n"
            "The **highest score** wins."
        )
    ),
    Page(lazy("On your turn, do one"), cards="1K 3LY 7SK 9MS NV").saying(
        lazy(
            "- **Attack** a tower with a card.\n"
            "- **Draw** back up to five cards.\n"
            "- **Remodel:** discard three cards, and you may swap one of your tops for another colour from "
            "the scrapyard.\n"
            "\n★ When the pile runs out, everyone pays 1 pip and the discards are reshuffled."
        )
    ),
    Page(lazy("Attacking"), cards="3LY 7SK NV").saying(
        lazy(
            "The **rank** sets the damage, and the tower that *you* need:\n"
            "- Ace to 5, Pawn: **1 pip**, red\n"
            "- 6 to 9, Court: **2 pips**, blue\n"
            "- Crown: **3 pips**, yellow\n"
            "\nA **suit** must match the target: 🌙 black, 🌊 blue, and ★ ☀️ orange, 🍂 red, 🐉 green, 🪢 "
            "yellow."
        )
    ),
    Page(lazy("Blocking"), cards="3MV 4MS 0").saying(
        lazy(
            "With a black tower, cancel an attack with cards that **add up to exactly its rank** (Ace 1, "
            "Crown 10, ★ Pawn 5, Court 9), the Ace that matches the target, or the Excuse.\n"
            "Add the Excuse to an attack and it can't be blocked."
        )
    ),
    Page(lazy("Change, and green"), cards="1Y 2SY").saying(
        lazy(
            "Pyramids come off the top. If too many pips come off, whoever dealt the damage **makes "
            "change**: they put back a smaller pyramid, in any colour that the scrapyard has.\n"
            "A green tower stands in for a colour that you ★ lack, and loses 1 pip. Orange has no power."
        )
    ),
    Page(lazy("Winning"), cards="NL NY").saying(
        lazy(
            "Toppling a wizard's first tower scores 1, their second 2, and so on to ★ 5. ★ With none left "
            "they are out, but keep their points.\n"
            "The last wizard standing adds 1 point a pip. The **highest score wins**, in or out. If first "
            "place is tied, nobody does."
        )
    ),
    Page(lazy("★ Our rulings"), cards="PMYK TSVY").saying(
        lazy(
            "Our copy of the rules lost its table of suits, and mixes two editions; `tens` and `knockout` "
            "give the other readings.\n"
            "There is no passing. Hand sizes and discards are public. Green is paid first, even if that "
            "puts you out. A wizard who is out discards their hand."
        )
    ),
)

GUIDE = Guide(
    summary=lazy("Elderly wizards hurl cards to knock down each other's towers of pyramids."),
    pages=_PAGES,
    credit=lazy("Ziggurat Demolition Throwdown and the Decktet are by P.D. Magnus (decktet.com)."),
    tagline=lazy("Hurl cards to topple rival wizards' towers."),
    waits=lambda setup: (80, 155, 210, 260)[setup.players - 2] * setup.options["knockout"] // 5,
    easiest={"pawns": False, "courts": False},
)
