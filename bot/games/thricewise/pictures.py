"""Which Thricewise picture goes with a step, and what it shows in words."""

from bot.games.card_words import grid_rows, spoken
from bot.games.presenter import (
    Path,
    Pictures,
    Scene,
)
from render.grid import Pencilled
from render.thricewise import picture
from rules.cards import CARDS
from rules.cells import CELLS
from rules.thricewise.game import View
from rules.thricewise.planner import pencilled


class ThricewisePictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        view, look = scene.view, scene.look
        plans = [Pencilled(*pencilled(plan.words)) for plan in scene.plans]
        match path:
            case ("pick", code):
                return picture.draw(view._replace(pick=CARDS[code]), look)
            case (_, code):
                return picture.draw(view, look, CARDS[code], plans=plans)
            case (_, code, name):
                return picture.draw(view, look, CARDS[code], CELLS[name], plans)
        return picture.draw(view, look, plans=plans)

    def alt(self, scene: Scene[View]) -> str:
        view = scene.view
        hand = f" Your hand: {', '.join(map(spoken, view.hand))}." if view.hand else ""
        return f"Thricewise grid. {'. '.join(grid_rows(view.board.grid, spoken))}.{hand}"
