"""Why one Centrifuge card, Y, is better than another, X."""

from collections.abc import Iterator

from bot.games.centrifuge.narrator import whose
from bot.games.presenter import Reason, Scene
from render.centrifuge.picture import collects
from render.text import counted
from rules.cards import SUITS
from rules.centrifuge.game import CARD_OF
from rules.centrifuge.scoring import counting
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import Trick
from rules.game import Move

_UNSETTLED = 0.6  # how much a trick counts while others have still to play
_EXTREMES, _EXTREME = {2: "low", 10: "high"}, 0.4  # the ranks that take tricks, and what one is worth


def _taken(view: View, holding: Holding, trick: Trick) -> int:
    """The cards of its secret suit that a hand gets from a trick as it stands."""
    is_ours = trick.taker in view.board.seating.pools[holding.position]
    return len(counting(trick.cards, holding.ace)) if is_ours else 0


def reasons(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    view, board = scene.view, scene.view.board
    low, high = (board.trick.adding(CARD_OF[move]) for move in (worse, better))
    sureness, given = (1, "With") if low.complete else (_UNSETTLED, "So far, with")
    for holding in view.holdings:
        suit, wanted = SUITS[holding.ace.suits], collects(board.seating, holding.position)
        if board.trick.cards:
            letter, other, aim = ("Y", "X", "collects") if wanted else ("X", "Y", "avoids")
            more, fewer = (high, low) if wanted else (low, high)
            cards, otherwise = _taken(view, holding, more), _taken(view, holding, fewer)
            gets = f"{whose(view, holding)} gets {counted(cards, f'{suit} card')}"
            words = f"{given} {letter} {gets}, which it {aim}; with {other}, {otherwise or 'none'}."
            yield Reason(sureness * (cards - otherwise), words)
        if holding.position == board.trick.turn:
            yield from _parting(view, holding, low, high)


def _parting(view: View, holding: Holding, low: Trick, high: Trick) -> Iterator[Reason]:
    """What each move throws to a trick that the hand isn't winning."""
    suit, wanted = SUITS[holding.ace.suits], collects(view.board.seating, holding.position)
    # A hand that collects should keep its useful cards, and one that avoids should shed them.
    thrown, other = (low, high) if wanted else (high, low)
    parts = "X gives up" if wanted else "Y gets rid of"
    card, instead = thrown.cards[-1], other.cards[-1]
    if not view.board.trick.cards or thrown.taker in view.board.seating.pools[holding.position]:
        return
    if holding.ace.suits in card.suits and holding.ace.suits not in instead.suits:
        aim = f"which {whose(view, holding)} {'collects' if wanted else 'avoids'}"
        losing = "without winning" if thrown.complete else "and so far isn't winning"
        yield Reason(_UNSETTLED, f"{parts} a {suit} card, {aim}, {losing} the trick.")
    if card.value in _EXTREMES and instead.value not in _EXTREMES and len(holding.cards) > 2:
        takes = f"the rank that takes {_EXTREMES[card.value]} tricks"
        yield Reason(_EXTREME, f"{parts} a {card.rank_name}, {takes}.")
