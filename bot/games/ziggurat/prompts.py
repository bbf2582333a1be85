"""The questions that build a Ziggurat move."""

from collections.abc import Sequence

from bot.games.presenter import Path, Prompts, Scene, Step
from bot.games.ziggurat import previews, steps
from rules.game import Move
from rules.planner import PLAN
from rules.ziggurat.planner import Dropped
from rules.ziggurat.state import Attack, Change, View

_DROPPED: dict[str, str] = {
    Dropped.BLOCKED: "Your attack was blocked, so there was no change to make.",
    Dropped.TOWERS_FELL: "The towers that your orders covered have fallen, so the orders were dropped.",
    Dropped.RECOLOURED: "A target changed colour, so your queue was dropped.",
    Dropped.ILLEGAL: "A turn in your queue can no longer be played, so the queue was dropped.",
}


class ZigguratPrompts(Prompts[View]):
    def steps(self, view: View, move: Move) -> Path:
        return steps.steps(move)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        return steps.step(scene, path, keys)

    def describe(self, scene: Scene[View], move: Move) -> str:
        return previews.describe(scene, move)

    def question(self, scene: Scene[View], move: Move) -> str:
        if "attack" in move:  # it names a player, who is in bold already
            return f"{self.describe(scene, move)}?"
        return super().question(scene, move)

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        return previews.effects(scene, move)

    def needs_confirm(self, view: View, move: Move) -> bool:
        # These buttons already say all that they do.
        return not move.startswith(("draw", "change", "plan change", "plan colour", "plan queue draw"))

    def tip(self, scene: Scene[View], path: Path) -> str:
        board = scene.view.board
        if board.awaited != scene.view.seat or path[:1] == (PLAN,):
            return ""
        match board.task, path:
            case Attack() as attack, () | ("take",):
                return steps.how_to_block(board, attack)
            case Change(), _:
                return "Its top sets its power and suit."
            case None, ():
                return "A card hits towers of its suits."
            case None, ("remodel",):
                return "Remodelling costs three cards, and you draw none."
            case None, (_,):
                return "A wizard's first tower to fall scores 1, their second 2, and so on."
        return ""

    def why_dropped(self, reason: str) -> str:
        return _DROPPED[reason]
