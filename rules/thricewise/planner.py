"""Pencilling in a cell for a card that the player will place."""

from collections.abc import Sequence
from enum import StrEnum

from rules.cards import CARDS, Card, Cards
from rules.cells import CELLS, Cell
from rules.game import Move
from rules.planner import PLAN, Plan, Planner, Plans
from rules.thricewise.game import View, placement


class Dropped(StrEnum):
    TAKEN = "taken"
    OUT_OF_BOUNDS = "out of bounds"
    BETTER_CELL = "better cell"


def to_place(view: View) -> Cards:
    """The cards that the viewer places when next they place."""
    if view.seat is None:
        return ()
    return (*view.board.face_up[view.seat], *([view.pick] if view.pick else []))


def pencilled(words: str) -> tuple[Card, Cell]:
    _, _, code, name = words.split()
    return CARDS[code], CELLS[name]


def _shortfall(view: View, words: str) -> int:
    """How many points less than the best open cell the pencilled one scores."""
    card, cell = pencilled(words)
    points = {each: view.board.placing(0, card, each).points for each in view.board.open_cells}
    return max(points.values()) - points[cell]


class ThricewisePlanner(Planner[View]):
    """A pencilled cell holds while it is open and no other cell has gained on it."""

    def offers(self, view: View, plans: Plans = ()) -> Sequence[str]:
        board = view.board
        if not view.pick and view.seat not in board.order[1:]:
            return ()
        owners = {cell: card for card, cell in (pencilled(plan.words) for plan in plans)}
        return [
            f"{PLAN} {placement(card, cell)}"
            for card in to_place(view)
            for cell in board.open_cells
            if owners.get(cell, card) is card
        ]

    def asks(self, view: View, plans: Plans) -> Sequence[str]:
        planned = [plan.slot for plan in plans]
        cards = reversed(to_place(view))  # the pick first
        return [f"{PLAN} place {card.code}" for card in cards if card.code not in planned]

    def make(self, view: View, words: str, plans: Plans = ()) -> Plan:
        return Plan(pencilled(words)[0].code, words, str(_shortfall(view, words)))

    def holds(self, view: View, plan: Plan) -> bool:
        card, cell = pencilled(plan.words)
        return (
            card in to_place(view)
            and cell in view.board.open_cells
            and _shortfall(view, plan.words) <= int(plan.premise)
        )

    def why_dropped(self, view: View, plan: Plan) -> str:
        card, cell = pencilled(plan.words)
        if card not in to_place(view):
            return ""
        if cell in view.board.grid:
            return Dropped.TAKEN
        return Dropped.BETTER_CELL if cell in view.board.open_cells else Dropped.OUT_OF_BOUNDS

    def follow(self, view: View, plan: Plan, plans: Plans = ()) -> Move | None:
        return placement(*pencilled(plan.words)) if view.board.order[:1] == (view.seat,) else None
