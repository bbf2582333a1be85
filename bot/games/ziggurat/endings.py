"""How a Ziggurat turn can end after a move, since making change leaves choices to come."""

from typing import NamedTuple

from rules.game import Move
from rules.ziggurat.moves import TAKE, legal_moves
from rules.ziggurat.state import Attack, Board, Change, Crumble, State, View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, RED, YELLOW, skyline
from rules.ziggurat.turn import apply

WORTH = {BLUE: 4, RED: 3.5, BLACK: 3.5, GREEN: 2, YELLOW: 1.5}  # of each power, roughly in points


class Endings(NamedTuple):
    """If any attack lands, and before any rival pays for an empty pile."""

    boards: list[Board]
    blockable: bool = False

    @property
    def likely(self) -> Board:
        """Each choice leaves the chooser most powers, or a rival fewest."""
        return self.boards[0]


def powers(board: Board, seat: int) -> set[str]:
    return WORTH.keys() & skyline(board.towers[seat])


def endings(state: State, seat: int, move: Move) -> Endings:
    """For `seat`, whoever makes this move."""
    state, _ = apply(state, state.board.awaited or 0, move)
    board, task = state.board, state.board.task
    if isinstance(task, Attack):
        return endings(state, seat, TAKE)._replace(blockable=True)
    if not (isinstance(task, Change) or (isinstance(task, Crumble) and task.seat == seat)):
        return Endings([board])
    owner = task.owner if isinstance(task, Change) else seat
    ways = [endings(state, seat, each) for each in legal_moves(View(board, task.seat, ()))]
    ways.sort(
        key=lambda way: sum(WORTH[each] for each in powers(way.likely, owner)), reverse=task.seat == owner
    )
    return Endings([end for way in ways for end in way.boards], ways[0].blockable)
