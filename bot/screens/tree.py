"""A seat's moves and plans as a tree of steps."""

from collections.abc import Iterable
from typing import Any

from bot.wording.base import AnyWording, Path
from rules.game import Move


class MoveTree:
    def __init__(self, wording: AnyWording, view: Any, moves: Iterable[Move], awaited: bool) -> None:
        self._moves = {wording.steps(view, move): move for move in moves}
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
        return not path or path in self._moves or bool(self.keys(path))

    def asks_at(self, path: Path) -> bool:
        return len(self.keys(path)) != 1 or not (path or self.awaited)

    def skip_ahead(self, path: Path) -> Path:
        """Pass every step that has one choice."""
        while not self.asks_at(path):
            path = (*path, self.keys(path)[0])
        return path

    def back(self, path: Path) -> Path | None:
        """The last step at which the player had a say."""
        earlier = (path[:depth] for depth in reversed(range(len(path))))
        return next((each for each in earlier if self.asks_at(each)), None)
