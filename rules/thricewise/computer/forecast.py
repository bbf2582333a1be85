"""What rivals probably hold, and what a grid promises for the coming turn."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.cards import BASIC_DECK, Card, Cards
from rules.thricewise.computer.outlook import Outlook
from rules.thricewise.game import HAND, View, unseen

Odds = Mapping[Card, float]  # relative chances of being in a hand

_MEMORY = 6  # turns; a card seldom stays in a hand for longer
# How likely a player is to have kept a card that would have scored more than their pick, or the same.
_KEPT_BETTER, _KEPT_EQUAL = 0.08, 0.55
_UNLIKELY = 0.04


def _chance_kept(points: int, pick_points: int) -> float:
    if points < pick_points:
        return 1
    return _KEPT_EQUAL if points == pick_points else _KEPT_BETTER


def holdings(view: View) -> dict[int, Odds]:
    """Each rival's odds on the unseen cards. Whoever passed up a good score probably lacked the card."""
    board = view.board
    odds = {seat: dict.fromkeys(BASIC_DECK, 1.0) for seat in range(board.setup.players) if seat != view.seat}
    for grid, picks in board.past[-_MEMORY:]:
        outlook = Outlook.of(grid, board.overlaps)
        seen = {*grid.values(), *picks, *view.hand}
        best = {card: outlook.best(card) for card in BASIC_DECK if card not in seen}
        for seat, held in odds.items():
            taken = outlook.best(picks[seat])
            kept = {card: held[card] * _chance_kept(top, taken) for card, top in best.items()}
            total = sum(kept.values())
            for card, weight in kept.items():
                held[card] = ((HAND - 1) * weight * len(kept) / total + 1) / HAND  # the rest is a new draw
    hidden = unseen(view)
    return {seat: {card: held[card] for card in hidden} for seat, held in odds.items()}


def likely_picks(best: Mapping[Card, int], odds: Odds, hand_size: int) -> list[tuple[Card, float]]:
    """Each card's chance of being the best in a hand. The last listed stands for all the unlikely rest."""
    picks: list[tuple[Card, float]] = []
    chance, weight = 1.0, sum(odds[card] for card in best)
    for passed, card in enumerate(sorted(best, key=lambda each: best[each], reverse=True)):
        held = hand_size * odds[card] / weight
        if held >= 1 or len(best) - passed <= hand_size or chance < _UNLIKELY:
            return [*picks, (card, chance)]
        picks.append((card, chance * held))
        chance *= 1 - held
        weight -= odds[card]
    return picks


class Weights(NamedTuple):
    """What each part of a forecast is worth in points of final lead."""

    my_pick: float
    my_spare: float  # the cards in hand that I would not pick
    their_pick: float
    my_deferred: float
    their_deferred: float
    deferred_card: float  # whatever it would score now


# Rounded from a regression of later leads on these parts, over games against greedy players.
MIDGAME = Weights(
    my_pick=0.88, my_spare=0.2, their_pick=1.05, my_deferred=0.75, their_deferred=0.5, deferred_card=2.7
)
LAST_TURN = Weights(
    my_pick=0.7, my_spare=0, their_pick=0.5, my_deferred=0.55, their_deferred=0.55, deferred_card=0.6
)


class Threat(NamedTuple):
    """A pick that a rival may make, and that scores."""

    rank: int
    chance: float
    at: int  # its best cell, as an index into the open cells
    drop: int  # what it loses if that cell is taken


def promise(
    outlook: Outlook, hand: Cards, mine: Cards, theirs: Cards, odds: Odds, rivals: int, turns_left: int
) -> float:
    """The lead that a grid promises me between turns, up to a constant.

    `hand` is before the draw, `mine` and `theirs` are deferred cards, and `odds` has the unseen cards.
    """
    if not turns_left:
        return 0
    draws = turns_left >= HAND
    rows = {card: outlook.points(card) for card in odds}
    best = {card: max(row) for card, row in rows.items()}
    threats, their_pick = [], 0.0
    for card, chance in likely_picks(best, odds, len(hand) + 1 if draws else len(hand)):
        if top := best[card]:
            threats.append(Threat(card.value, chance, rows[card].index(top), _drop(rows[card])))
            their_pick += chance * top
    worths = [_as_pick(card, outlook.points(card), threats, their_pick, rivals) for card in hand]
    first = max(worths)
    lucky_draw = sum([top - first for top in best.values() if top > first]) / len(best) if draws else 0
    weights = MIDGAME if turns_left > 1 else LAST_TURN
    return (
        weights.my_pick * (first + lucky_draw)
        + weights.my_spare * (sum(worths) - first)
        - weights.their_pick * their_pick
        + weights.my_deferred * sum(map(outlook.best, mine))
        - weights.their_deferred * sum(map(outlook.best, theirs)) / rivals
        + weights.deferred_card * (len(mine) - len(theirs) / rivals)
    )


def _as_pick(card: Card, row: bytes, threats: list[Threat], their_pick: float, rivals: int) -> float:
    """A card's best score, allowing for who places first."""
    top, rank = max(row), card.value
    wanted = row.index(top)
    blocking = tied = beaten = 0.0
    for their_rank, chance, at, drop in threats:
        if their_rank > rank:
            if (gain := row[at] + drop / rivals - top) > 0:
                blocking += chance * gain
        elif their_rank == rank:
            tied += chance
        elif at == wanted:
            beaten += chance
    lost = (1 - (1 - beaten) ** rivals) * _drop(row) if beaten else 0
    return top + rivals * (blocking - tied * (top - their_pick) / 2) - lost


def _drop(row: bytes) -> int:
    ranked = sorted(row)
    return ranked[-1] - ranked[-2] if len(row) > 1 else ranked[-1]
