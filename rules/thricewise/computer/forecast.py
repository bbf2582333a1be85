"""What a grid promises for the coming turn."""

from collections.abc import Mapping
from functools import cache
from itertools import permutations
from typing import NamedTuple

from rules.cards import ACE, BASIC_DECK, CROWN, Card, Cards
from rules.cells import SIDES_AND_CORNERS, Grid
from rules.thricewise.computer.outlook import Outlook
from rules.thricewise.game import HAND
from rules.thricewise.growth import fits
from rules.thricewise.scoring import kinds

Odds = Mapping[Card, float]  # relative chances of being in a hand

_UNLIKELY = 0.04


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


class Threat(NamedTuple):
    """A pick that a rival may make, and that scores."""

    rank: int
    chance: float
    row: bytes  # its points on each open cell
    top: int
    at: int  # its best cell, as an index into the open cells
    drop: int  # what it loses if that cell is taken


class Pick(NamedTuple):
    """A card's best score, and what the order of placing does to it."""

    points: int
    blocking: float  # gained by placing first, on a rival's cell
    tied: float  # put off by a tie, less what the rival puts off
    beaten: float  # lost to a rival who places first and wants the same cell
    blocked: float  # lost to one who takes the cell only to spoil it

    @property
    def worth(self) -> float:
        return self.points + self.blocking - self.tied / 2 - self.beaten - self.blocked / 2


class Pause(NamedTuple):
    """The moment between two turns, before the draw."""

    outlook: Outlook
    hand: Cards
    mine: Cards  # deferred
    theirs: Cards
    odds: Odds  # has the unseen cards
    rivals: int
    turns_left: int
    placed_last: int  # 1 if I did, -1 if a rival did, 0 if nobody placed

    @property
    def table(self) -> str:
        """Which weights suit it."""
        return (
            f"{'duel' if self.rivals == 1 else 'melee'}, {'midgame' if self.turns_left > 1 else 'last turn'}"
        )


def signs(pause: Pause) -> dict[str, float]:
    """The measurements that foretell my lead from here on."""
    outlook, hand, mine, theirs, odds, rivals, turns_left, placed_last = pause
    draws = turns_left >= HAND
    rows = {card: outlook.points(card) for card in odds}
    best = {card: max(row) for card, row in rows.items()}
    threats, their_pick = [], 0.0
    for card, chance in likely_picks(best, odds, len(hand) + 1 if draws else len(hand)):
        if top := best[card]:
            row = rows[card]
            threats.append(Threat(card.value, chance, row, top, at=row.index(top), drop=drop(row)))
            their_pick += chance * top
    idle = [card.value for card, top in best.items() if not top]
    own_rows = [outlook.points(card) for card in hand]
    picks = [_as_pick(card, row, threats, idle, rivals) for card, row in zip(hand, own_rows, strict=True)]
    pick = max(picks, key=lambda each: each.worth)
    first, spare = pick.worth, sum([each.worth for each in picks]) - pick.worth
    lucky_draw = sum([top - first for top in best.values() if top > first]) / len(best) if draws else 0
    later = min(turns_left - 1, 4) / 4  # how much chance there is yet to use a card
    return {
        "constant": 1,
        "my pick": pick.points,
        "my pick blocking": pick.blocking,
        "my pick tied": pick.tied,
        "my pick beaten": pick.beaten,
        "my pick blocked": pick.blocked,
        "my lucky draw": lucky_draw,
        "my spare cards": spare,
        "my spare cards, on another cell": spare * (len({row.index(max(row)) for row in own_rows}) > 1),
        "my other cells": sum([min(sum(row) - max(row), 20) for row in own_rows]),
        "my suits on the grid": sum(
            [_suit_mates(card)[other] for card in hand for other in outlook.grid.values()]
        )
        * later
        / len(outlook.grid),
        "my pick, late": pick.points * (1 - later),
        "their pick, late": their_pick * (1 - later),
        "the best unseen card": max(best.values()),
        "my lowest rank, with much at stake": hand[0].value / 10 * min(their_pick, 8),
        "my highest rank": hand[-1].value / 10,
        "their pick": their_pick,
        "their chance to score": sum([threat.chance for threat in threats]),
        "their pick, if they placed last": their_pick * (placed_last < 0),
        "I placed last": placed_last,
        "my deferred points": sum(map(outlook.best, mine)),
        "their deferred points": sum(map(outlook.best, theirs)) / rivals,
        "deferred cards": len(mine) - len(theirs) / rivals,
        "my Aces": sum([card.rank == ACE for card in hand]) * later,
        "my Crowns": sum([card.rank == CROWN for card in hand]) * later,
        "my ranks": sum([card.value - 5.5 for card in hand if card.is_number]) * later,
        "my trio to come": _trio(hand[0], hand[-1], outlook.grid) * later,
        "my trio with a deferred card": max(
            [_trio(one, other, outlook.grid) for one in mine for other in (*hand, *mine)], default=0
        ),
        "my cards share a suit": any(suit in hand[-1].suits for suit in hand[0].suits) * later,
        "my cards are near in rank": (hand[-1].value - hand[0].value <= 1) * later,
        "my best score, if it is 8 or more": max(pick.points - 7, 0),
        "their deferred ranks": sum([card.value for card in theirs if card.is_number]) / rivals,
        "unseen cards' points": sum(best.values()) / len(best),
    }


@cache
def _suit_mates(card: Card) -> dict[Card, int]:
    """For each card that shares a suit with this one, the most that a flush with both could score."""
    return {
        other: min([9, *(each.value for each in (card, other) if each.is_number)])
        if set(card.suits) & set(other.suits)
        else 0
        for other in BASIC_DECK
    }


@cache
def _thirds(one: Card, other: Card) -> list[tuple[int, Card]]:
    """The cards that make a trio with two others, in the best order, each after its points."""
    thirds = [
        (max(sum(points for _, points in kinds(*line)) for line in permutations((one, other, third))), third)
        for third in BASIC_DECK
        if len({one, other, third}) == 3
    ]
    return sorted([each for each in thirds if each[0]], key=lambda each: -each[0])


def _trio(one: Card, other: Card, grid: Grid) -> int:
    """The most that two cards could make with one on the grid that has two empty cells in line with it."""
    cell_of = {card: cell for cell, card in grid.items()}
    for points, third in _thirds(one, other):
        if (cell := cell_of.get(third)) is not None and any(
            cell + step not in grid and cell + 2 * step not in grid and fits(grid, cell + 2 * step)
            for step in SIDES_AND_CORNERS
        ):
            return points
    return 0


def _as_pick(card: Card, row: bytes, threats: list[Threat], idle: list[int], rivals: int) -> Pick:
    """`idle` has the ranks of the unseen cards that score nothing."""
    top, rank, own_drop = max(row), card.value, drop(row)
    wanted = row.index(top)
    blocking = tied = beaten = blocked = 0.0
    unthreatened = 1.0
    for their_rank, chance, their_row, their_top, at, their_drop in threats:
        unthreatened -= chance
        if their_rank > rank:
            gain = their_drop / rivals - (top - row[at])
            if gain > 0:
                blocking += chance * gain
        elif their_rank == rank:
            tied += chance * (top - their_top)
        elif at == wanted:
            beaten += chance * own_drop
        elif (gain := own_drop - (their_top - their_row[wanted])) > 0:
            blocked += chance * gain
    if own_drop and idle:
        blocked += unthreatened * own_drop * sum([each < rank for each in idle]) / len(idle)
    return Pick(
        top, rivals * blocking, tied=rivals * tied, beaten=min(rivals * beaten, own_drop), blocked=blocked
    )


def drop(row: bytes) -> int:
    ranked = sorted(row)
    return ranked[-1] - ranked[-2] if len(row) > 1 else ranked[-1]
