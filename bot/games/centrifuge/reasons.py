"""Why one Centrifuge card, Y, is better than another, X."""

from collections.abc import Iterator

from bot.games.centrifuge.tricks import whose
from bot.games.presenter import Reason, Scene
from render.card_names import suit_word
from render.centrifuge.picture import collects
from render.language import lazy, trc, trn
from rules.centrifuge.game import CARD_OF
from rules.centrifuge.scoring import counting
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import Trick
from rules.game import Move

_UNSETTLED = 0.6  # how much a trick counts while others have still to play
_EXTREMES, _EXTREME = (2, 10), 0.4  # the ranks that take tricks, and what one is worth
# By whether the hand collects its suit, and then by whether the trick is complete, or by the card's value.
_THROWN = {
    (True, True): lazy("X gives up a {suit} card, which {hand} collects, without winning the trick."),
    (True, False): lazy(
        "X gives up a {suit} card, which {hand} collects, and so far isn't winning the trick."
    ),
    (False, True): lazy("Y gets rid of a {suit} card, which {hand} avoids, without winning the trick."),
    (False, False): lazy(
        "Y gets rid of a {suit} card, which {hand} avoids, and so far isn't winning the trick."
    ),
}
_SPENT = {
    (True, 2): lazy("X gives up a 2, the rank that takes low tricks."),
    (True, 10): lazy("X gives up a Crown, the rank that takes high tricks."),
    (False, 2): lazy("Y gets rid of a 2, the rank that takes low tricks."),
    (False, 10): lazy("Y gets rid of a Crown, the rank that takes high tricks."),
}


def _taken(view: View, holding: Holding, trick: Trick) -> int:
    """The cards of its secret suit that a hand gets from a trick as it stands."""
    is_ours = trick.taker in view.board.seating.pools[holding.position]
    return len(counting(trick.cards, holding.ace)) if is_ours else 0


def reasons(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    view, board = scene.view, scene.view.board
    low, high = (board.trick.adding(CARD_OF[move]) for move in (worse, better))
    for holding in view.holdings:
        if board.trick.cards:
            yield _takings(view, holding, low, high)
        if holding.position == board.trick.turn:
            yield from _parting(view, holding, low, high)


def _takings(view: View, holding: Holding, low: Trick, high: Trick) -> Reason:
    is_wanted = collects(view.board.seating, holding.position)
    more, fewer = (_taken(view, holding, each) for each in ((high, low) if is_wanted else (low, high)))
    if is_wanted and low.complete:
        said = lazy("With Y {hand} gets {cards}, which it collects; with X, {fewer}.")
    elif is_wanted:
        said = lazy("So far, with Y {hand} gets {cards}, which it collects; with X, {fewer}.")
    elif low.complete:
        said = lazy("With X {hand} gets {cards}, which it avoids; with Y, {fewer}.")
    else:
        said = lazy("So far, with X {hand} gets {cards}, which it avoids; with Y, {fewer}.")
    cards = trn("{count} {suit} card", "{count} {suit} cards", more, suit=suit_word(holding.ace.suits))
    words = said(hand=whose(view, holding), cards=cards, fewer=fewer or trc("cards", "none"))
    return Reason((1 if low.complete else _UNSETTLED) * (more - fewer), words)


def _parting(view: View, holding: Holding, low: Trick, high: Trick) -> Iterator[Reason]:
    """What each move throws to a trick that the hand isn't winning."""
    suit, wanted = suit_word(holding.ace.suits), collects(view.board.seating, holding.position)
    # A hand that collects should keep its useful cards, and one that avoids should shed them.
    thrown, other = (low, high) if wanted else (high, low)
    card, instead = thrown.cards[-1], other.cards[-1]
    if not view.board.trick.cards or thrown.taker in view.board.seating.pools[holding.position]:
        return
    if holding.ace.suits in card.suits and holding.ace.suits not in instead.suits:
        yield Reason(_UNSETTLED, _THROWN[wanted, thrown.complete](suit=suit, hand=whose(view, holding)))
    if card.value in _EXTREMES and instead.value not in _EXTREMES and len(holding.cards) > 2:
        yield Reason(_EXTREME, _SPENT[wanted, card.value]())
