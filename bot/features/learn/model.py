"""The ladder: a game's lesson, each level of computer, and then a person."""

from typing import NamedTuple

from rules.computer import Level


class Climb(NamedTuple):
    """How far someone has got in one game."""

    has_learnt: bool = False
    beaten: Level | None = None  # the strongest

    @property
    def rungs(self) -> int:
        """Beating a level counts for all below it, and for the lesson."""
        return 2 + list(Level).index(self.beaten) if self.beaten else int(self.has_learnt)

    @property
    def next_level(self) -> Level | None:
        """None before the lesson, and at the top."""
        return list(Level)[self.rungs - 1] if 0 < self.rungs < RUNGS else None


RUNGS = 1 + len(Level)
