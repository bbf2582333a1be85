"""What a newcomer is told of Centrifuge."""

from math import ceil

from bot.games.presenter import Guide, Page, Scene
from render.language import lazy, tr, trc
from render.widgets import Look
from rules.cards import card
from rules.centrifuge.game import Centrifuge
from rules.centrifuge.scoring import seating_for
from rules.centrifuge.table import View
from rules.centrifuge.tricks import Trick
from rules.dealer import Dealer
from rules.game import Setup


def _example() -> Scene[View]:
    setup = Centrifuge().setup(5, {})
    trick = Trick(5, 0, tuple(map(card, ("5SV", "4MS", "2MK", "8VL"))))
    board = Centrifuge().start(setup, Dealer("example")).board._replace(trick=trick)
    return Scene(
        View(board, None, ()),
        Look((tr("Ann"), tr("Bo"), tr("Cy"), tr("Di"), trc("a name in an example", "You"))),
    )


def _waits(setup: Setup) -> int:
    seating = seating_for(setup, 1)
    # The leader gains about this much a hand. A team's score only wanders.
    pace = 1 if seating.partnered else {3: 3.6, 4: 2.9, 5: 2.6, 6: 2.5}[setup.players]
    hands: float = setup.options["hands"]
    if not setup.at_once:
        hands = min(hands, ceil(setup.options["target"] / pace))
    return int(hands) * seating.positions * (seating.tricks - 1)


_PAGES = (
    Page(lazy("High or low?"), scene=_example).saying(
        lazy(
            "Each trick's **total** decides who takes it. Above 0, the **highest rank** wins; below 0, the "
            "**lowest**, whatever its suits.\n"
            "Here the 8 subtracts more than the 4 adds, so the 2 is winning."
        )
    ),
    Page(lazy("The total"), cards="5SV 4MS 8VL").saying(
        lazy(
            "One player **leads**. Everyone adds a card, sharing a suit with the lead if they can.\n"
            "- The lead's **first suit adds** a card's rank, and its **second subtracts** it. Both, or "
            "neither, is 0.\n"
            "- A **Crown** is worth 10. When one is led, cards with its suit add and **the rest subtract**."
        )
    ),
    Page(lazy("Ties and busts"), cards="2MK 7VY 7ML").saying(
        lazy(
            "If cards tie for the winning rank, the one whose suit matches the total's sign wins; failing "
            "that, the one with the other led suit. The winner leads next.\n"
            "★ If that doesn't leave just one, or the total is 0, the trick is a **bust**: nobody takes it, "
            "and whoever played last leads."
        )
    ),
    Page(lazy("Scoring"), cards="1M 2MK 6MV").saying(
        lazy(
            "Your Ace names your **secret suit**. When the cards run out, score **1 for each card you took "
            "that shows it**.\n"
            "The game ends when someone reaches the `target` (10), or after the last of the `hands` (6). "
            "The highest score wins. ★ A tie for the lead means more hands."
        )
    ),
    Page(lazy("Partners"), cards="1S 1V").saying(
        lazy(
            "With `teams` (4 or 6 players), one partner is **positive** and collects their suit. The other "
            "is **negative**: their count is subtracted. You swap each hand, and never see each other's "
            "Ace. ★ The lower seat is positive first.\n"
            "**Two players** each hold a whole team: the right hand is positive, the left negative."
        )
    ),
    Page(lazy("Options"), cards="3SK 6SY").saying(
        lazy(
            "- `cancellation`: partners pool their tricks, so either can take cards of both suits. No table "
            "talk!\n"
            "- `both_teams` (two players): your left hand's count is subtracted from your *opponent's* "
            "score. ★ It can't go with `cancellation`.\n"
            "\n★ A card is worth plus or minus its rank."
        )
    ),
    Page(lazy("★ All at once"), cards="1M 1S 1V").saying(
        lazy(
            "In most slow games, all hands are dealt at once and played side by side, as **boards**. Move "
            "on any board that waits for you. Each is scored when it ends. There is no `target`: the "
            "highest total wins, and a tie is shared."
        )
    ),
)

GUIDE = Guide(
    summary=lazy("Take tricks to collect your secret suit. Each trick's total decides if high or low wins."),
    pages=_PAGES,
    credit=lazy("Centrifuge is by Nathan Morse. The Decktet is by P.D. Magnus (decktet.com)."),
    tagline=lazy("Take tricks that hold your secret suit."),
    waits=_waits,
    computers=2,  # with one, each side holds two hands
)
