"""A seat's moves and plans as a tree of steps."""

from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import Any

from bot.games.presenter import Path, Prompts
from bot.play.model import plans
from bot.play.model.table import Table
from rules.game import Move

GROUP = "@"  # starts a last step that only narrows the choices, such as to one column


def ungrouped(path: Path) -> tuple[Path, str]:
    """The steps of the move itself, and the group if one is chosen."""
    return (path[:-1], path[-1].removeprefix(GROUP)) if path and path[-1].startswith(GROUP) else (path, "")


class MoveTree:
    def __init__(self, prompts: Prompts[Any], view: Any, moves: Iterable[Move], awaited: bool) -> None:
        self._moves = {prompts.steps(view, move): move for move in moves}
        # A seat that isn't awaited is shown its way in ("Change pick"), even when there is only one.
        self.awaited = awaited

    def __bool__(self) -> bool:
        return bool(self._moves)

    def keys(self, path: Path) -> list[str]:
        depth = len(path)
        return list({each[depth]: None for each in self._moves if len(each) > depth and each[:depth] == path})

    def move(self, path: Path) -> Move | None:
        return self._moves.get(path)

    def has(self, path: Path) -> bool:
        path, _ = ungrouped(path)
        return not path or path in self._moves or bool(self.keys(path))

    def asks_at(self, path: Path) -> bool:
        return len(self.keys(path)) != 1 or not (path or self.awaited)

    def skip_ahead(self, path: Path) -> Path:
        """Pass every step that has one choice."""
        steps, _ = ungrouped(path)
        while not self.asks_at(steps):
            path = steps = (*steps, self.keys(steps)[0])
        return path

    def start_of(self, moves: Collection[Move]) -> Path:
        """The steps that some moves share."""
        paths = [path for path, move in self._moves.items() if move in moves]
        shared = takewhile(lambda keys: len(set(keys)) == 1, zip(*paths, strict=False))
        return tuple(keys[0] for keys in shared)

    def back(self, path: Path) -> Path | None:
        """The last step at which the player had a say."""
        earlier = (path[:depth] for depth in reversed(range(len(path))))
        return next((each for each in earlier if self.asks_at(each)), None)


def tree_of(table: Table, seat: int, board: int = 0) -> MoveTree:
    position = table.position
    view = position.view(seat, board)
    moves = [*position.game.legal_moves(view), *plans.allowed(table, seat, board)]
    return MoveTree(table.presenter.prompts, view, moves, board in position.awaiting(seat))
