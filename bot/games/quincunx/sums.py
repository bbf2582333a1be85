"""A play's points, part by part."""

from render.text import signed
from rules.cards import SUITS
from rules.cells import CELL_NAMES
from rules.quincunx.board import Placed
from rules.quincunx.scoring import ACE_SUM, DRAW, PAIR, POWER, SUM, Part, pips


def itemised(placed: Placed, sums: bool = False) -> list[str]:
    """As in "+4 beside the 8", "straight b2–d2 +20", "draw 1". `sums` adds why: "as 6+8 = 14"."""
    items = []
    for part in placed.parts:
        if part.kind != DRAW:
            items.append(_item(placed, part) + (_why(placed, part) if sums else ""))
    if any(part.kind == DRAW for part in placed.parts):
        items.append(_draws(placed, sums))
    return items


def _draws(placed: Placed, sums: bool) -> str:
    if not placed.drew:
        return "no card left to draw"
    draws = [part for part in placed.parts if part.kind == DRAW]
    ranks = {part.neighbour.rank_name for part in draws if part.neighbour}
    if len(ranks) > 1:
        return f"draw {placed.drew} for sums of 11 or 20"
    [rank] = ranks
    neighbours = rank if len(draws) == 1 else f"{rank}s"
    why = _why(placed, draws[0]) if sums else ""
    return f"draw {placed.drew} beside the {neighbours}{why}"


def _why(placed: Placed, part: Part) -> str:
    if part.kind not in (SUM, ACE_SUM, DRAW) or not part.neighbour:
        return ""
    own, other = pips(placed.card), pips(part.neighbour)
    return f" as {own}+{other} = {own + other}"


def _item(placed: Placed, part: Part) -> str:
    points = signed(part.points)
    if part.neighbour is None:
        first, *_, last = part.cells(placed.cell)
        return f"{part.kind} {CELL_NAMES[first]}–{CELL_NAMES[last]} {points}"
    if part.kind == POWER:
        return f"{SUITS[placed.card.suits]} power play {points}"
    if part.kind == PAIR:
        return f"pair {points}"
    if part.kind == ACE_SUM:
        return f"{points} beside the same-suit {part.neighbour.rank_name}"
    return f"{points} beside the {part.neighbour.rank_name}"
