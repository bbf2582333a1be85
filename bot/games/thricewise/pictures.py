"""Which Thricewise picture goes with a step, and what it shows in words."""

from collections.abc import Mapping

from bot.games.grids import grid_alt
from bot.games.presenter import Path, Pictures, Scene
from render.grid import Pencilled
from render.hand import lettered
from render.language import tr
from render.thricewise import picture
from rules.cards import CARDS
from rules.cells import CELLS
from rules.game import Move
from rules.thricewise.game import PICKED, PLACED, View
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

    def draw_moves(self, scene: Scene[View], moves: Mapping[str, Move]) -> bytes:
        view = scene.view._replace(board=scene.view.board._replace(placed=()))
        placings = [Pencilled(*PLACED[move], letter) for letter, move in moves.items() if move in PLACED]
        picks = {letter: [PICKED[move]] for letter, move in moves.items() if move in PICKED}
        return picture.draw(view, scene.look, plans=placings, notes=lettered(picks))

    def alt(self, scene: Scene[View]) -> str:
        return grid_alt(tr("Thricewise grid"), scene.view.board.grid, scene.view.hand)
