"""Which Centrifuge picture goes with a step, and what it shows in words."""

from functools import partial

from bot.games.card_words import spoken
from bot.games.centrifuge import news
from bot.games.presenter import (
    Interlude,
    Path,
    Picture,
    Pictures,
    Scene,
)
from render.centrifuge import picture
from rules.cards import CARDS, SUITS
from rules.centrifuge.table import View


class CentrifugePictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        chosen = CARDS[path[1]] if len(path) == 2 else None
        return picture.draw(scene.view, scene.look, chosen, planned=path[:1] != ("play",))

    def alt(self, scene: Scene[View]) -> str:
        view, board = scene.view, scene.view.board
        if board.over and board.tally:
            return news.tally_aloud(scene, board.tally)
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

    def interlude(self, scene: Scene[View]) -> Interlude | None:
        view, board = scene.view, scene.view.board
        tally, seating = board.tally, board.seating
        played = {seating.seat(each) for each in range(seating.positions) if board.has_played(each)}
        if not tally or board.tricks or view.seat in played or len(played) == seating.players:
            return None
        last = news.standing(scene, tally.last, "took the last trick", "The last trick was a bust.")
        text = "\n".join([f"**End of hand {tally.hand}.** {last}", *news.hand_end(scene, tally)])
        draw = partial(picture.draw_tally, tally, board.scores, scene.look)
        return Interlude(text, Picture(draw, news.tally_aloud(scene, tally)))
