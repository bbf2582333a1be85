"""Reasons in a game on a grid: what a placement scores, and what it leaves for each side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.games.card_words import short
from bot.games.presenter import Reason
from bot.text import listed
from render.card_names import rank_word, suit_word
from render.language import lazy, tr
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
        return listed(map(short, cards), "or")
    kinds = {
        tr("{suit} card", suit=suit_word(suit)): {card for card in unseen if suit in card.suits}
        for suit in SUITS
    }
    for rank in dict.fromkeys(map(rank_word, cards)):
        kinds[rank] = {card for card in unseen if rank_word(card) == rank}
    for first, one in kinds.items():
        for second, other in {first: one, **kinds}.items():
            if one | other == set(cards) and (first == second or set(cards) not in kinds.values()):
                return tr("an unseen {kinds}", kinds=listed(dict.fromkeys([first, second]), "or"))
    return tr("any of {number} unseen cards", number=len(cards))


def more_points(worse: int, better: int, how: str, *, is_scored: bool = True) -> Reason:
    """`how` is a sentence on where the most of it comes from."""
    more, fewer = format_number(better), format_number(worse)
    said = (
        tr("Y scores {more}, and X {fewer}.", more=more, fewer=fewer)
        if is_scored
        else tr("Y is worth {more}, and X {fewer}.", more=more, fewer=fewer)
    )
    return Reason(better - worse, f"{said} {how}")


def line_made(kind: str, cells: Sequence[Cell]) -> str:
    return tr(
        "Y makes {line} from {first} to {last}.",
        line=kind,
        first=CELL_NAMES[cells[0]],
        last=CELL_NAMES[cells[-1]],
    )


def left_open(after_worse: Scores, after_better: Scores, held: int) -> Reason:
    """To the unseen cards, of which the rivals hold so many."""
    opening = widest(after_worse, held)
    if not opening.cards:
        return Reason()
    row = after_worse[opening.cell]
    cards = _any_of(opening.cards, list(row))
    there = widest({cell: after_better[cell] for cell in after_better if cell == opening.cell}, held)
    cell, points = CELL_NAMES[opening.cell], opening.points
    said = tr(
        "X left {cell} open, where {cards} could score {points}.", cell=cell, cards=cards, points=points
    )
    if max(row.values()) > points:
        said = tr(
            "X left {cell} open, where {cards} could score {points} or more.",
            cell=cell,
            cards=cards,
            points=points,
        )
    risk = max(opening.danger - widest(after_better, held).danger, _ALONE * (opening.danger - there.danger))
    return Reason(risk, said)


def left_to(who: str, after_worse: Scores, after_better: Scores) -> Reason:
    """To a rival's cards that lie face up."""
    opening, otherwise = widest(after_worse), widest(after_better)
    if not opening.cards:
        return Reason()
    said = lazy("After X, {who}’s {card} could score {points} at {cell}; after Y, nothing.")
    if most := otherwise.points:
        said = lazy("After X, {who}’s {card} could score {points} at {cell}; after Y, at most {most}.")
    card, cell = short(opening.cards[0]), CELL_NAMES[opening.cell]
    return Reason(
        opening.points - most, said(who=who, card=card, points=opening.points, cell=cell, most=most)
    )


def set_up(now: Scores, after_worse: Scores, after_better: Scores, sureness: float) -> Iterator[Reason]:
    """For each of the player's own cards. `sureness` allows for a rival's getting there first."""
    otherwise = widest(after_worse).points
    for card in next(iter(after_better.values()), {}):
        cell = max(after_better, key=lambda cell: after_better[cell][card])
        points, instead = after_better[cell][card], [row[card] for row in after_worse.values() if card in row]
        is_new = cell not in now or points > now[cell][card]
        if points > 0 and (is_new or instead):
            gain = max(points - otherwise, _ALONE * (points - max(instead, default=points)))
            said = lazy("Y still allows your {card} to score {points} at {cell}, and X doesn't.")
            if is_new:
                said = lazy("After Y, your {card} could score {points} at {cell}.")
            yield Reason(sureness * gain, said(card=short(card), points=points, cell=CELL_NAMES[cell]))
