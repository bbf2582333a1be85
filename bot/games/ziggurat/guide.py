"""What a newcomer is told of Ziggurat."""

from bot.games.presenter import (
    Guide,
    Scene,
)
from render.widgets import Look
from rules.cards import card
from rules.dealer import Dealer
from rules.game import Setup
from rules.ziggurat.game import Ziggurat
from rules.ziggurat.state import View

_RULES = """\
Elderly wizards knock down each other's towers. You have five towers of 6 pips; a tower's colour is that of \
its **top** pyramid. The panel works out what each card can do. Under each tower is its power: \
"for 6–9" lets you attack with those ranks.
### On your turn, do one
- **Attack** a tower with a card.
- **Draw** back up to five cards.
- **Remodel:** discard three cards, and you may swap one of your tops for another colour from the scrapyard.
### Attacking
The **rank** sets the damage and the tower that *you* need:
- Ace to 5, Pawn: **1 pip**, needs 🔴 red
- 6 to 9, Court: **2 pips**, needs 🔵 blue
- Crown: **3 pips**, needs 🟡 yellow

A **suit** must match the target: 🌙 black, 🌊 blue, ★ ☀️ orange, ★ 🍂 red, ★ 🐉 green, ★ 🪢 yellow. Add the \
Excuse and the attack can't be blocked.

Pyramids come off the top. If too many pips come off, whoever dealt the damage **makes change**: they put \
back a smaller pyramid, in any colour that the scrapyard has.
### Blocking
With a ⚫ black tower, cancel an attack with cards that **add up to exactly its rank** (Ace 1, Crown 10, \
★ Pawn 5, ★ Court 9), the Ace that matches the target, or the Excuse.

A 🟢 green tower stands in for a colour that you ★ lack, and loses 1 pip. 🟠 Orange has no power.
### Winning
Toppling a wizard's first tower scores 1, their second 2, and so on to ★ 5. ★ With none left they are out, \
but keep their points. ★ When the pile runs out, everyone pays 1 pip and the discards are reshuffled.

The last wizard standing adds 1 point a pip. The **highest score wins**, in or out. If first place is tied, \
nobody does.
-# ★ Our reconstruction: our copy of the rules lost its title and its table of suits, and seems to mix two \
editions. Also ours: 2 to 5 players; no passing; hand sizes and discards are public; green is paid first, \
and the play holds even if that puts you out; a wizard who is out discards their hand. The options `tens` \
and `knockout` give the other readings."""


def _example() -> Scene[View]:
    game = Ziggurat()
    hands = ("1K", "3LY", "7SK", "9MS", "NV", "2VL", "4MS", "5YK", "6MV", "NL")
    state = game.start(game.setup(2, {}), Dealer("example", {"deal": tuple(map(card, hands))}))
    for seat, move in ((0, "attack 7SK 1.3"), (1, "take"), (0, "change green")):
        state, _ = game.apply(state, seat, move)
    return Scene(game.view(state, 1), Look(("Rival", "You")))


def _waits(setup: Setup) -> int:
    return (80, 155, 210, 260)[setup.players - 2] * setup.options["knockout"] // 5


GUIDE = Guide(
    summary="Elderly wizards hurl cards to knock down each other's towers of pyramids.",
    rules=_RULES,
    credit="Ziggurat Demolition Throwdown and the Decktet are by P.D. Magnus (decktet.com).",
    example=_example,
    waits=_waits,
)
