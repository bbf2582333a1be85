"""Which Quincunx picture goes with a step, and what it shows in words."""

from functools import partial

from bot.games.card_words import grid_rows, short, spoken
from bot.games.presenter import (
    Interlude,
    Path,
    Picture,
    Pictures,
    Scene,
)
from bot.games.quincunx.narrator import leftovers
from render.quincunx import picture
from rules.cards import CARDS
from rules.cells import CELLS
from rules.game import Event
from rules.quincunx.board import (
    RoundEnded,
    View,
)


class QuincunxPictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        match path:
            case ("place" | "plan", code):
                return picture.draw(scene.view, scene.look, CARDS[code])
            case ("place" | "plan", code, name):
                return picture.draw(scene.view, scene.look, CARDS[code], CELLS[name])
        return picture.draw(scene.view, scene.look)

    def alt(self, scene: Scene[View]) -> str:
        view = scene.view
        hand = f" Your hand: {', '.join(map(spoken, view.hand))}." if view.hand else ""
        return f"Quincunx spread. {'. '.join(grid_rows(view.board.grid, spoken))}.{hand}"

    def interlude(self, scene: Scene[View], event: Event) -> Interlude | None:
        if not isinstance(event, RoundEnded):
            return None
        alt = f"The spread at the end of round {event.round}. {'. '.join(grid_rows(event.grid, spoken))}."
        words = [*grid_rows(event.grid, short), *leftovers(scene, event), scene.score_line(event.scores)]
        draw = partial(picture.draw_ending, event, scene.look, scene.view.seat)
        return Interlude(f"End of round {event.round}", Picture(draw, alt, "\n".join(words)))
