"""Reasons in a game on a grid: what a placement scores, and what it leaves for each side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.games.card_words import short
from bot.games.presenter import Reason
from render.text import format_number
from rules.cards import SUITS, Card
from rules.cells import CELL_NAMES, Cell

Scores = Mapping[Cell, Mapping[Card, int]]  # what some cards would score on each open cell
_ALONE = 0.6  # how much a gain on one cell or card counts, when the other move has its like elsewhere


class Opening(NamedTuple):
    danger: float = 0  # its points, times the chance that someone holds a card for it
    points: int = 0  # the least that any of its cards scores
    cell: Cell = 0
    cards: Sequence[Card] = ()


def scores(cards: Sequence[Card], cells: Sequence[Cell], points: Callable[[Card, Cell], int]) -> Scores:
    return {cell: {card: points(card, cell) for card in cards} for cell in cells}


def widest(chart: Scores, held: int | None = None) -> Opening:
    """The most dangerous opening, if someone holds so many of the cards; by default, all of them."""
    found = Opening()
    for cell, row in chart.items():
        for points in sorted(set(row.values())):
            cards = [card for card in row if row[card] >= points]
            chance = 1 if held is None else 1 - (1 - len(cards) / len(row)) ** held
            if points * chance > found.danger:
                found = Opening(points * chance, points, cell, cards)
    return found


def _any_of(cards: Sequence[Card], unseen: Sequence[Card]) -> str:
    """As in "an unseen 6 or Moons card", if that names just these among the unseen cards."""
    if len(cards) <= 2:
        return " or ".join(map(short, cards))
    kinds = {f"{name} card": {card for card in unseen if suit in card.suits} for suit, name in SUITS.items()}
    for rank in dict.fromkeys(card.rank_name for card in cards):
        kinds[rank] = {card for card in unseen if card.rank_name == rank}
    for first, one in kinds.items():
        for second, other in {first: one, **kinds}.items():
            if one | other == set(cards) and (first == second or set(cards) not in kinds.values()):
                return f"an unseen {' or '.join(dict.fromkeys([first, second]))}"
    return f"any of {len(cards)} unseen cards"


def more_points(worse: int, better: int, how: str, *, verb: str = "scores") -> Reason:
    """`how` is a sentence on where the most of it comes from."""
    return Reason(better - worse, f"Y {verb} {format_number(better)}, and X {format_number(worse)}. {how}")


def line_made(kind: str, cells: Sequence[Cell]) -> str:
    return f"Y makes {kind} from {CELL_NAMES[cells[0]]} to {CELL_NAMES[cells[-1]]}."


def left_open(after_worse: Scores, after_better: Scores, held: int) -> Reason:
    """To the unseen cards, of which the rivals hold so many."""
    opening = widest(after_worse, held)
    if not opening.cards:
        return Reason()
    row = after_worse[opening.cell]
    cards = _any_of(opening.cards, list(row))
    there = widest({cell: after_better[cell] for cell in after_better if cell == opening.cell}, held)
    least = f"{opening.points} or more" if max(row.values()) > opening.points else opening.points
    risk = max(opening.danger - widest(after_better, held).danger, _ALONE * (opening.danger - there.danger))
    return Reason(risk, f"X left {CELL_NAMES[opening.cell]} open, where {cards} could score {least}.")


def left_to(who: str, after_worse: Scores, after_better: Scores) -> Reason:
    """To a rival's cards that lie face up."""
    opening, otherwise = widest(after_worse), widest(after_better)
    if not opening.cards:
        return Reason()
    most = f"at most {otherwise.points}" if otherwise.points else "nothing"
    threat = f"{who}’s {short(opening.cards[0])} could score {opening.points} at {CELL_NAMES[opening.cell]}"
    return Reason(opening.points - otherwise.points, f"After X, {threat}; after Y, {most}.")


def set_up(now: Scores, after_worse: Scores, after_better: Scores, sureness: float) -> Iterator[Reason]:
    """For each of the player's own cards. `sureness` allows for a rival's getting there first."""
    otherwise = widest(after_worse).points
    for card in next(iter(after_better.values()), {}):
        cell = max(after_better, key=lambda cell: after_better[cell][card])
        points, instead = after_better[cell][card], [row[card] for row in after_worse.values() if card in row]
        is_new = cell not in now or points > now[cell][card]
        if points > 0 and (is_new or instead):
            own, play = f"your {short(card)}", f"score {points} at {CELL_NAMES[cell]}"
            gain = max(points - otherwise, _ALONE * (points - max(instead, default=points)))
            kept = f"Y still allows {own} to {play}, and X doesn't."
            yield Reason(sureness * gain, f"After Y, {own} could {play}." if is_new else kept)
