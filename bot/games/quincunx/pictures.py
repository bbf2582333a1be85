"""Which Quincunx picture goes with a step, and what it shows in words."""

from functools import partial

from bot.games.card_words import grid_rows, spoken
from bot.games.presenter import (
    Interlude,
    Path,
    Picture,
    Pictures,
    Scene,
)
from bot.games.quincunx.narrator import costs
from render.quincunx import picture
from rules.cards import CARDS
from rules.cells import CELLS
from rules.quincunx.board import (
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

    def interlude(self, scene: Scene[View]) -> Interlude | None:
        board, seat, _ = scene.view
        ended, played = board.ended, {play.seat for play in board.plays}
        if not ended or board.over or seat in played or len(played) == board.setup.players:
            return None
        words = f"**Round {ended.round} is over.** Cards left in hand cost {costs(ended)}."
        alt = f"The spread at the end of round {ended.round}. {'. '.join(grid_rows(ended.grid, spoken))}."
        return Interlude(words, Picture(partial(picture.draw_ending, ended, scene.look), alt))
