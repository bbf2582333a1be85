"""The questions that build a Ziggurat move."""

from collections.abc import Sequence

from bot.games.presenter import (
    Path,
    Prompts,
    Scene,
    Step,
)
from bot.games.ziggurat import previews, steps
from rules.game import Move
from rules.ziggurat.state import View


class ZigguratPrompts(Prompts[View]):
    def steps(self, view: View, move: Move) -> Path:
        return steps.steps(move)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        return steps.step(scene, path, keys)

    def describe(self, scene: Scene[View], move: Move) -> str:
        return previews.describe(scene, move)

    def question(self, scene: Scene[View], move: Move) -> str:
        if move.startswith("attack"):  # it names a player, who is in bold already
            return f"{self.describe(scene, move)}?"
        return super().question(scene, move)

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        return previews.effects(scene, move)

    def needs_confirm(self, move: Move) -> bool:
        # These buttons already say all that they do.
        return not move.startswith(("draw", "change", "plan change"))
