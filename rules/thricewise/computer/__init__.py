"""The Thricewise computer player."""

from random import Random

from rules.cards import Card
from rules.computer import Computer, Worth
from rules.game import Move
from rules.thricewise.computer.search import Search
from rules.thricewise.game import Board, View, picking, placement
from rules.thricewise.scoring import points


def offers(board: Board, card: Card) -> dict[Move, int]:
    return {
        placement(card, cell): points(board.grid, card, cell, board.overlaps) for cell in board.open_cells
    }


class ThricewiseComputer(Computer[View]):
    slips = 0.22

    def greedy(self, view: View) -> Worth:
        board = view.board
        if not board.order:
            return {picking(card): max(offers(board, card).values()) for card in view.hand}
        cards = board.face_up[board.order[0]]
        return {move: worth for card in cards for move, worth in offers(board, card).items()}

    def weigh(self, view: View, rng: Random, also: Move | None = None) -> Worth:
        board, search = view.board, Search(view, rng)
        if not board.order:
            return {picking(card): worth for card, worth in search.picks().items()}
        cards = board.face_up[board.order[0]]
        legal = {placement(card, cell): (card, cell) for card in cards for cell in board.open_cells}
        return {placement(*each): worth for each, worth in search.placings(legal.get(also or "")).items()}
