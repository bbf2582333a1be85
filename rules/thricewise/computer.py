"""The Thricewise computer player."""

from random import Random

from rules.cards import Card
from rules.computer import Computer, Worth
from rules.game import Move
from rules.thricewise.game import Board, View, placement
from rules.thricewise.scoring import points


def offers(board: Board, card: Card) -> dict[Move, int]:
    overlaps = bool(board.setup.options["overlaps"])
    return {placement(card, cell): points(board.grid, card, cell, overlaps) for cell in board.open_cells}


class ThricewiseComputer(Computer[View]):
    slips = 0.35

    def greedy(self, view: View) -> Worth:
        board = view.board
        if not board.order:
            return {f"pick {card.code}": max(offers(board, card).values()) for card in view.hand}
        cards = board.face_up[board.order[0]]
        return {move: worth for card in cards for move, worth in offers(board, card).items()}

    def weigh(self, view: View, rng: Random, also: Move | None = None) -> Worth:
        return self.greedy(view)
