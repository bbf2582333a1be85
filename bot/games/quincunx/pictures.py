"""Which Quincunx picture goes with a step, and what it shows in words."""

from collections.abc import Mapping
from functools import partial

from bot.chat.parts import Picture
from bot.games.grids import grid_alt, grid_layout
from bot.games.presenter import Interlude, Path, Pictures, Scene
from bot.games.quincunx.narrator import leftovers
from render.grid import Pencilled
from render.language import tr
from render.quincunx import picture
from rules.cards import CARDS
from rules.cells import CELLS
from rules.game import Event, Move
from rules.planner import PLAN
from rules.quincunx.board import RoundEnded, View
from rules.quincunx.game import PLACE, placed_by
from rules.quincunx.planner import FALLBACK, NEXT

_LABELS = {NEXT: "1", FALLBACK: "2"}


class QuincunxPictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        queued = (plan for plan in scene.plans if not plan.standing)
        plans = [Pencilled(*placed_by(plan.words), _LABELS[plan.slot]) for plan in queued]
        if not path or path[0] not in (PLACE, PLAN, FALLBACK):
            return picture.draw(scene.view, scene.look, plans=plans)
        kept = plans[:1] if path[0] == FALLBACK else []  # what is being replaced is left out
        card = CARDS[path[1]] if len(path) > 1 else None
        return picture.draw(scene.view, scene.look, card, CELLS[path[2]] if len(path) > 2 else None, kept)

    def draw_moves(self, scene: Scene[View], moves: Mapping[str, Move]) -> bytes:
        placings = {letter: placed_by(move) for letter, move in moves.items() if move.startswith(PLACE)}
        plays = [Pencilled(card, cell, letter) for letter, (card, cell) in placings.items()]
        return picture.draw(scene.view, scene.look, plans=plays, ringed=[each.card for each in plays])

    def alt(self, scene: Scene[View]) -> str:
        return grid_alt(tr("Quincunx spread"), scene.view.board.grid, scene.view.hand)

    def interlude(self, scene: Scene[View], event: Event) -> Interlude | None:
        if not isinstance(event, RoundEnded):
            return None
        number = event.round
        title, spread = (
            tr("End of round {number}", number=number),
            tr("The spread at the end of round {number}", number=number),
        )
        if scene.view.board.setup.at_once:
            title, spread = (
                tr("End of board {number}", number=number),
                tr("The spread at the end of board {number}", number=number),
            )
        alt = grid_alt(spread, event.grid)
        words = [*grid_layout(event.grid), *leftovers(scene, event), scene.score_line(event.scores)]
        draw = partial(picture.draw_ending, event, scene.look, scene.view.seat)
        return Interlude(title, Picture(draw, alt, lambda: "\n".join(words)))
