"""The Thricewise computer player."""

from collections.abc import Sequence
from random import Random

from rules.cards import Card
from rules.computer import Computer, Weights, Worth
from rules.game import Move
from rules.thricewise.computer.endgame import ending_of
from rules.thricewise.computer.search import Search
from rules.thricewise.computer.weights import WEIGHTS
from rules.thricewise.game import PICKED, PLACED, Board, View, picking, placement
from rules.thricewise.scoring import points

_QUICK = 0.2  # with less effort than this, an ending isn't worked out in full


def offers(board: Board, card: Card) -> dict[Move, int]:
    return {
        placement(card, cell): points(board.grid, card, cell, board.overlaps) for cell in board.open_cells
    }


class ThricewiseComputer(Computer[View]):
    slips = 0.22
    costly = 2

    def __init__(self, weights: Weights = WEIGHTS) -> None:
        self._weights = weights

    def greedy(self, view: View) -> Worth:
        board = view.board
        if not board.order:
            return {picking(card): max(offers(board, card).values()) for card in view.hand}
        cards = board.face_up[board.order[0]]
        return {move: worth for card in cards for move, worth in offers(board, card).items()}

    def weigh(self, view: View, rng: Random, among: Sequence[Move] = (), effort: float = 1) -> Worth:
        search = (ending_of(view) if effort >= _QUICK else None) or Search(view, rng, self._weights, effort)
        if not view.board.order:
            cards = tuple(PICKED[move] for move in among) or view.hand
            return {picking(card): worth for card, worth in search.picks(cards).items()}
        placings = search.placings([PLACED[move] for move in among])
        return {placement(*each): worth for each, worth in placings.items()}
