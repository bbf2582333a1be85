"""Which Centrifuge picture goes with a step, and what it shows in words."""

from collections.abc import Mapping
from functools import partial

from bot.chat.parts import Picture
from bot.games.card_words import spoken
from bot.games.centrifuge.narrator import cards_in, count_of, hand_end, reason, standing, who, whose
from bot.games.presenter import Interlude, Path, Pictures, Scene
from bot.text import listed
from render.centrifuge import picture
from render.text import counted, signed
from rules.cards import CARDS, SUITS
from rules.centrifuge.game import CARD_OF, Scored
from rules.centrifuge.scoring import Tally
from rules.centrifuge.table import View
from rules.game import Event, Move


def _tally_aloud(scene: Scene[View], tally: Tally) -> str:
    taker = tally.last.taker
    last = "was a bust" if taker is None else f"went to {who(scene, taker, plain=True)}"
    aces = listed(
        f"{who(scene, each, plain=True)} counts {count_of(tally, each)} ({signed(tally.worth(each))})"
        for each in range(len(tally.aces))
    )
    cards = f"{cards_in(scene, tally.last, plain=True)}. {reason(tally.last)}"
    return f"Centrifuge, the end of hand {tally.hand}. {aces}. The last trick {last}: {cards}"


class CentrifugePictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        chosen = CARDS[path[1]] if len(path) == 2 else None
        queued = {CARDS[plan.words.split()[-1]]: "plan" for plan in scene.plans if not plan.standing}
        return picture.draw(scene.view, scene.look, chosen, planned=path[:1] != ("play",), marks=queued)

    def draw_moves(self, scene: Scene[View], moves: Mapping[str, Move]) -> bytes:
        marks = {CARD_OF[move]: letter for letter, move in moves.items()}
        return picture.draw(scene.view, scene.look, marks=marks)

    def alt(self, scene: Scene[View]) -> str:
        view, board, trick = scene.view, scene.view.board, scene.view.board.trick
        if board.over and board.tally:
            return _tally_aloud(scene, board.tally)
        if scene.look.ending:
            return "Centrifuge, ended by a resignation."
        said = ["Centrifuge."]
        if trick.cards:
            taker = "Nobody" if trick.taker is None else who(scene, trick.taker, plain=True)
            said.append(f"This trick: {cards_in(scene, trick, plain=True)}.")
            said.append(f"{reason(trick)} {taker} is taking it.")
        said.append(f"{who(scene, trick.turn, plain=True)} is to {'play' if trick.cards else 'lead'}.")
        if holding := view.shown:
            cards = ", ".join(map(spoken, holding.cards)) or "empty"
            said.append(f"{whose(view, holding).capitalize()}: {cards}.")
            said.append(f"Its secret suit is {SUITS[holding.ace.suits]}, with {view.count(holding)} taken.")
        return " ".join(said)

    def interlude(self, scene: Scene[View], event: Event) -> Interlude | None:
        if not isinstance(event, Scored):
            return None
        tally, options = event.tally, scene.view.board.setup.options
        last = standing(scene, tally.last, "took the last trick", "The last trick was a bust.")
        words = "\n".join([last, *hand_end(scene, tally, event.scores)])
        draw = partial(picture.draw_tally, tally, event.scores, scene.look, scene.view.seat)
        shown = Picture(draw, _tally_aloud(scene, tally), lambda: words)
        if scene.view.board.setup.at_once:
            return Interlude(f"End of board {tally.hand}", shown)
        goal = f"The game ends at {counted(options['target'], 'point')}, or after hand {options['hands']}."
        if event.tied:
            goal = "The lead is tied, so there is another hand."
        return Interlude(f"End of hand {tally.hand}", shown, goal)
