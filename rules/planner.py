"""Plans: private instructions that save a player a wait. They are no part of a game's record."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from rules.errors import IllegalMove
from rules.game import Move, V

PLAN = "plan"


class Plan(NamedTuple):
    """Stored with a running game, so a game must keep understanding the plans it once made."""

    slot: str  # a new plan replaces the seat's old one in the same slot
    words: str  # as offered: "plan place 5YK d4"
    premise: str = ""  # what the player was relying on, in the game's own shorthand
    standing: bool = False  # stays after it has been used


class Planner(ABC, Generic[V]):
    @abstractmethod
    def offers(self, view: V) -> Sequence[str]:
        """The plans that the viewer could make now, each starting with the word "plan"."""

    @abstractmethod
    def make(self, view: V, words: str) -> Plan:
        """Note what one of `offers` rests on."""

    @abstractmethod
    def holds(self, view: V, plan: Plan) -> bool:
        """Asked after every move. A plan that no longer holds is dropped."""

    @abstractmethod
    def follow(self, view: V, plan: Plan) -> Move | None:
        """The legal move that a holding plan makes for an awaited viewer, or None to ask them."""

    def why_dropped(self, view: V, plan: Plan) -> str:
        """For a plan that no longer holds: one of the game's own reasons, or "" if its player knows why."""
        return ""

    def is_tell(self, move: Move) -> bool:
        """Whether making this move at once would hint at a secret, so that it must wait a little."""
        return False


class NoPlans(Planner[Any]):
    """For a game that offers none."""

    def offers(self, view: Any) -> Sequence[str]:
        return ()

    def make(self, view: Any, words: str) -> Plan:
        raise IllegalMove("this game has no plans")

    def holds(self, view: Any, plan: Plan) -> bool:
        return False

    def follow(self, view: Any, plan: Plan) -> Move | None:
        return None
