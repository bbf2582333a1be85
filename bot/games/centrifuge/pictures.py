"""Which Centrifuge picture goes with a step, and what it shows in words."""

from collections.abc import Mapping
from functools import partial

from bot.chat.parts import Picture
from bot.games.card_words import spoken
from bot.games.centrifuge.narrator import count_of, hand_end
from bot.games.centrifuge.tricks import cards_in, reason, standing, who, whose
from bot.games.presenter import Interlude, Path, Pictures, Scene
from bot.text import listed
from render.card_names import suit_word
from render.centrifuge import picture
from render.language import capitalized, lazy, tr, trc, trn
from render.text import signed
from rules.cards import CARDS
from rules.centrifuge.game import CARD_OF, Centrifuge, Scored
from rules.centrifuge.scoring import Tally
from rules.centrifuge.table import View
from rules.game import Event, Move


def _tally_aloud(scene: Scene[View], tally: Tally) -> str:
    counts = []
    for each in range(len(tally.aces)):
        name, cards, points = who(scene, each, plain=True), count_of(tally, each), signed(tally.worth(each))
        counts.append(tr("{name} counts {cards} ({points})", name=name, cards=cards, points=points))
    trick = f"{cards_in(scene, tally.last, plain=True)}. {reason(tally.last)}"
    last = tr("The last trick was a bust: {trick}", trick=trick)
    if tally.last.taker is not None:
        last = tr(
            "The last trick went to {who}: {trick}", who=who(scene, tally.last.taker, plain=True), trick=trick
        )
    return tr("Centrifuge, the end of hand {hand}.", hand=tally.hand) + f" {listed(counts)}. {last}"


class CentrifugePictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        chosen = CARDS[path[1]] if len(path) == 2 else None
        queued = {
            CARDS[plan.words.split()[-1]]: trc("picture", "plan") for plan in scene.plans if not plan.standing
        }
        return picture.draw(scene.view, scene.look, chosen, planned=path[:1] != ("play",), marks=queued)

    def draw_moves(self, scene: Scene[View], moves: Mapping[str, Move]) -> bytes:
        marks = {CARD_OF[move]: letter for letter, move in moves.items()}
        return picture.draw(scene.view, scene.look, marks=marks)

    def alt(self, scene: Scene[View]) -> str:
        view, board, trick = scene.view, scene.view.board, scene.view.board.trick
        if board.over and board.tally:
            return _tally_aloud(scene, board.tally)
        if scene.look.ending:
            return tr("Centrifuge, ended by a resignation.")
        said = [f"{Centrifuge.title}."]
        if trick.cards:
            taking = tr("Nobody is taking it.")
            if trick.taker is not None:
                taking = tr("{who} is taking it.", who=who(scene, trick.taker, plain=True))
            said.append(tr("This trick: {cards}.", cards=cards_in(scene, trick, plain=True)))
            said.append(f"{reason(trick)} {taking}")
        name = who(scene, trick.turn, plain=True)
        said.append(
            tr("{name} is to play.", name=name) if trick.cards else tr("{name} is to lead.", name=name)
        )
        if holding := view.shown:
            cards = ", ".join(map(spoken, holding.cards)) or trc("a hand", "empty")
            said.append(f"{capitalized(whose(view, holding))}: {cards}.")
            said.append(
                tr(
                    "Its secret suit is {suit}, with {number} taken.",
                    suit=suit_word(holding.ace.suits),
                    number=view.count(holding),
                )
            )
        return " ".join(said)

    def interlude(self, scene: Scene[View], event: Event) -> Interlude | None:
        if not isinstance(event, Scored):
            return None
        tally, options = event.tally, scene.view.board.setup.options
        last = standing(
            scene,
            tally.last,
            lazy("{who} took the last trick with {card}."),
            tr("The last trick was a bust."),
        )
        words = "\n".join([last, *hand_end(scene, tally, event.scores)])
        draw = partial(picture.draw_tally, tally, event.scores, scene.look, scene.view.seat)
        shown = Picture(draw, _tally_aloud(scene, tally), lambda: words)
        if scene.view.board.setup.at_once:
            return Interlude(tr("End of board {number}", number=tally.hand), shown)
        goal = trn(
            "The game ends at {count} point, or after hand {last}.",
            "The game ends at {count} points, or after hand {last}.",
            options["target"],
            last=options["hands"],
        )
        if event.tied:
            goal = tr("The lead is tied, so there is another hand.")
        return Interlude(tr("End of hand {hand}", hand=tally.hand), shown, goal)
