"""Plans: private instructions that save a player a wait. They are no part of a game's record."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from rules.errors import IllegalMove
from rules.game import Move, V

PLAN = "plan"


def is_plan(words: str) -> bool:
    return words.startswith(f"{PLAN} ")


class Plan(NamedTuple):
    """Stored with a running game, so a game must keep understanding the plans it once made."""

    slot: str  # a new plan replaces the seat's old one in the same slot of the same board
    words: str  # as offered: "plan place 5YK d4"
    premise: str = ""  # what the player was relying on, in the game's own shorthand
    standing: bool = False  # stays once used, and goes for every board
    board: int = 0

    @property
    def key(self) -> str:
        return f"{self.slot} {self.board}" if self.board else self.slot


Plans = tuple[Plan, ...]  # one seat's on one board, the oldest first


class Revised(NamedTuple):
    plans: Plans
    why: str = ""  # if any was dropped: one of the game's own reasons, or "" if its player knows why


class Planner(ABC, Generic[V]):
    usual_order = ""  # a standing order that saves many visits, offered beside a player's first question

    @abstractmethod
    def offers(self, view: V, plans: Plans = ()) -> Sequence[str]:
        """The plans that the viewer could add now, each starting with the word "plan"."""

    @abstractmethod
    def asks(self, view: V, plans: Plans) -> Sequence[str]:
        """What would save the viewer a visit, as the first words of its answers: "plan place 5YK".

        They are asked the first that `offers` can answer.
        """

    @abstractmethod
    def make(self, view: V, words: str, plans: Plans = ()) -> Plan:
        """Note what one of `offers` rests on."""

    @abstractmethod
    def holds(self, view: V, plan: Plan) -> bool:
        """Whether what it rests on is still so."""

    @abstractmethod
    def follow(self, view: V, plan: Plan, plans: Plans = ()) -> Move | None:
        """The legal move that a holding plan makes for an awaited viewer, or None to ask them."""

    def why_dropped(self, view: V, plan: Plan) -> str:
        """For a plan that no longer holds."""
        return ""

    def sequel(self, view: V, plans: Plans) -> str:
        """A plan that the newest leaves no choice about, and so is added with it."""
        return ""

    def revised(self, view: V, plans: Plans) -> Revised:
        """Asked after every move and change of plan. A game whose plans lean on each other adds to it."""
        kept = tuple(plan for plan in plans if self.holds(view, plan))
        reasons = (self.why_dropped(view, plan) for plan in plans if plan not in kept)
        return Revised(kept, next(filter(None, reasons), ""))

    def pauses(self, plan: Plan) -> bool:
        """Whether its move waits a little, as it must if making it at once would hint at a secret."""
        return False


class NoPlans(Planner[Any]):
    """For a game that offers none."""

    def offers(self, view: Any, plans: Plans = ()) -> Sequence[str]:
        return ()

    def asks(self, view: Any, plans: Plans) -> Sequence[str]:
        return ()

    def make(self, view: Any, words: str, plans: Plans = ()) -> Plan:
        raise IllegalMove("this game has no plans")

    def holds(self, view: Any, plan: Plan) -> bool:
        return False

    def follow(self, view: Any, plan: Plan, plans: Plans = ()) -> Move | None:
        return None
