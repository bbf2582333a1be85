"""Which Quincunx picture goes with a step, and what it shows in words."""

from collections.abc import Mapping
from functools import partial

from bot.chat.parts import Picture
from bot.games.card_words import grid_rows, short, spoken
from bot.games.presenter import Interlude, Path, Pictures, Scene
from bot.games.quincunx.narrator import leftovers, round_word
from render.grid import Pencilled
from render.quincunx import picture
from rules.cards import CARDS
from rules.cells import CELLS
from rules.game import Event, Move
from rules.quincunx.board import RoundEnded, View
from rules.quincunx.game import PLACE, placed_by
from rules.quincunx.planner import FALLBACK, NEXT

_LABELS = {NEXT: "1", FALLBACK: "2"}


class QuincunxPictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        plans = [Pencilled(*placed_by(plan.words), _LABELS[plan.slot]) for plan in scene.plans]
        match path:  # what is being replaced is left out
            case ("place" | "plan", *_):
                plans = []
            case ("else", *_):
                plans = plans[:1]
        match path:
            case ("place" | "plan" | "else", code):
                return picture.draw(scene.view, scene.look, CARDS[code], plans=plans)
            case ("place" | "plan" | "else", code, name):
                return picture.draw(scene.view, scene.look, CARDS[code], CELLS[name], plans)
        return picture.draw(scene.view, scene.look, plans=plans)

    def draw_moves(self, scene: Scene[View], moves: Mapping[str, Move]) -> bytes:
        plays = [
            Pencilled(*placed_by(move), letter) for letter, move in moves.items() if move.startswith(PLACE)
        ]
        return picture.draw(scene.view, scene.look, plans=plays, ringed=[each.card for each in plays])

    def alt(self, scene: Scene[View]) -> str:
        view = scene.view
        hand = f" Your hand: {', '.join(map(spoken, view.hand))}." if view.hand else ""
        return f"Quincunx spread. {'. '.join(grid_rows(view.board.grid, spoken))}.{hand}"

    def interlude(self, scene: Scene[View], event: Event) -> Interlude | None:
        if not isinstance(event, RoundEnded):
            return None
        name = f"{round_word(scene)} {event.round}"
        alt = f"The spread at the end of {name}. {'. '.join(grid_rows(event.grid, spoken))}."
        words = [*grid_rows(event.grid, short), *leftovers(scene, event), scene.score_line(event.scores)]
        draw = partial(picture.draw_ending, event, scene.look, scene.view.seat)
        return Interlude(f"End of {name}", Picture(draw, alt, lambda: "\n".join(words)))
