"""Which Centrifuge picture goes with a step, and what it shows in words."""

from collections.abc import Mapping
from functools import partial

from bot.chat.parts import Picture
from bot.games.card_words import spoken
from bot.games.centrifuge import news
from bot.games.presenter import Interlude, Path, Pictures, Scene
from render.centrifuge import picture
from render.text import counted
from rules.cards import CARDS, SUITS
from rules.centrifuge.game import CARD_OF, Scored
from rules.centrifuge.table import View
from rules.game import Event, Move


class CentrifugePictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        chosen = CARDS[path[1]] if len(path) == 2 else None
        queued = {CARDS[plan.words.split()[-1]]: "plan" for plan in scene.plans if not plan.standing}
        return picture.draw(scene.view, scene.look, chosen, planned=path[:1] != ("play",), marks=queued)

    def draw_moves(self, scene: Scene[View], moves: Mapping[str, Move]) -> bytes:
        return picture.draw(
            scene.view, scene.look, marks={CARD_OF[move]: letter for letter, move in moves.items()}
        )

    def alt(self, scene: Scene[View]) -> str:
        view, board = scene.view, scene.view.board
        if board.over and board.tally:
            return news.tally_aloud(scene, board.tally)
        if scene.look.ending:
            return "Centrifuge, ended by a resignation."
        trick = board.trick
        said = ["Centrifuge."]
        if trick.cards:
            taker = "Nobody" if trick.taker is None else news.plain_name(scene, trick.taker)
            said.append(f"This trick: {news.trick_aloud(scene, trick)} {taker} is taking it.")
        said.append(f"{news.plain_name(scene, trick.turn)} is to {'play' if trick.cards else 'lead'}.")
        if holding := view.shown:
            cards = ", ".join(map(spoken, holding.cards)) or "empty"
            said.append(f"{news.whose(view, holding).capitalize()}: {cards}.")
            said.append(f"Its secret suit is {SUITS[holding.ace.suits]}, with {view.count(holding)} taken.")
        return " ".join(said)

    def interlude(self, scene: Scene[View], event: Event) -> Interlude | None:
        if not isinstance(event, Scored):
            return None
        tally, options = event.tally, scene.view.board.setup.options
        last = news.standing(scene, tally.last, "took the last trick", "The last trick was a bust.")
        words = "\n".join([last, *news.hand_end(scene, tally, event.scores)])
        draw = partial(picture.draw_tally, tally, event.scores, scene.look, scene.view.seat)
        shown = Picture(draw, news.tally_aloud(scene, tally), lambda: words)
        if scene.view.board.setup.at_once:
            return Interlude(f"End of board {tally.hand}", shown)
        goal = f"The game ends at {counted(options['target'], 'point')}, or after hand {options['hands']}."
        if event.tied:
            goal = "The lead is tied, so there is another hand."
        return Interlude(f"End of hand {tally.hand}", shown, goal)
