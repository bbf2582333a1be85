"""What a newcomer is told of Centrifuge."""

from bot.games.presenter import (
    Guide,
    Scene,
)
from render.widgets import Look
from rules.cards import card
from rules.centrifuge.game import Centrifuge
from rules.centrifuge.scoring import seating_for
from rules.centrifuge.table import Board, View
from rules.centrifuge.tricks import Trick
from rules.game import Setup

_RULES = """\
Take tricks that hold cards of your **secret suit**. The twist: each trick's total decides whether its \
highest or its lowest card wins.
### Each trick
1. One player **leads** a card, and everyone adds one, clockwise. You must play a card that shares a suit \
with the lead, if you can.
2. Cards with the lead's **first suit add** their rank to the total, and cards with its **second suit \
subtract** theirs. A card with both, or neither, adds nothing.
3. A **Crown** has one suit and is worth 10. When one is led, cards of its suit add, the Crown too, and \
**all others subtract**.
4. Total **above 0: the highest rank wins. Below 0: the lowest**, whatever its suits. The winner leads next.

If cards tie for that rank, the one with the suit that matches the total's sign wins; if none has it, the \
one with the other suit. If that doesn't leave just one, or the total is 0, the trick is a **bust**: nobody \
takes it, and whoever played last leads.

Below, the 8 subtracts more than the 4 adds, so the 2 is winning without showing either suit.
### Scoring
Your Ace names your suit. When the cards run out, score **1 for each card you took that shows it**. The \
game ends when someone reaches the `target` (10) or after the last of the `hands` (6). The highest score wins.
### Partners
- `teams` (4 or 6 players): one partner is **positive** and collects their suit. The other is **negative**: \
their count is subtracted, so they avoid theirs. You swap each hand, and never see each other's Ace.
- **Two players** each hold a whole team, and see one hand at a time: the right is positive, the left \
negative.
- `cancellation`: partners pool their tricks, so either can take cards of both suits. No table talk!
- `both_teams` (two players): your left hand's count is subtracted from your *opponent's* score.
-# ★ Our rulings: a card is worth plus or minus its rank. A total of 0 is a bust, and so is a tie that the \
suits don't settle. A tie for the lead at the end means more hands, until one side leads alone. The lower \
seat of a team is positive first. `both_teams` can't go with `cancellation`."""


def _example() -> Scene[View]:
    setup = Centrifuge().setup(5, {})
    trick = Trick(5, 0, tuple(map(card, ("5SV", "4MS", "2MK", "8VL"))))
    board = Board(setup, seating_for(setup, 1), 1, (0,) * 5, None, False, (), trick)
    return Scene(View(board, None, ()), Look(("Ann", "Bo", "Cy", "Di", "You")))


def _waits(setup: Setup) -> int:
    seating = seating_for(setup, 1)
    # The leader gains about this much a hand. A team's score only wanders.
    pace = 1 if seating.partnered else {3: 3.6, 4: 2.9, 5: 2.6, 6: 2.5}[setup.players]
    hands = min(setup.options["hands"], -(-setup.options["target"] // pace))
    return int(hands) * seating.positions * (seating.tricks - 1)


GUIDE = Guide(
    summary="Take tricks to collect your secret suit. Each trick's total decides if high or low wins.",
    rules=_RULES,
    credit="Centrifuge is by Nathan Morse. The Decktet is by P.D. Magnus (decktet.com).",
    example=_example,
    waits=_waits,
)
