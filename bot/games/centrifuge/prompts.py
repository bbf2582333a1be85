"""The questions that build a Centrifuge move."""

from collections.abc import Mapping, Sequence

from bot.games.card_words import short
from bot.games.centrifuge.narrator import suits_of, who
from bot.games.presenter import Choice, Path, Prompts, Scene, Step
from render.text import counted, signed
from rules.cards import CARDS, SUITS, Card
from rules.centrifuge.game import Centrifuge
from rules.centrifuge.planner import LEAD, NEXT, ONLY, QUEUE, Dropped, would_take
from rules.centrifuge.scoring import counting
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import WORTH, judge
from rules.game import Move
from rules.planner import PLAN

_QUEUEING = {
    QUEUE: "✏️ **Queue a card for this trick?**",
    NEXT: "✏️ **Queue your next card?**",
    LEAD: "✏️ **If you take this trick, what will you lead?**",
}
_QUEUED = {QUEUE: "Play {} to this trick", NEXT: "Play {} next", LEAD: "Lead {} after taking this trick"}
_EFFECTS = {
    ONLY: "It lasts all game, unless you withdraw it. Each card is played after a short, random pause.",
    NEXT: "It is your lead, or follows any lead that allows it. Otherwise you are asked.",
    LEAD: "It is dropped if you don't take the trick.",
}


def _choice(scene: Scene[View], playing: Card) -> Choice:
    trick = scene.view.board.trick
    if not (scene.look.hints and trick.cards):
        return Choice(playing.code, short(playing))
    after, detail = trick.adding(playing), signed(WORTH[trick.cards[0]][playing])
    if after.taker == trick.turn:
        detail += ", takes it" if after.complete else ", winning so far"
    elif after.complete and after.taker is None:
        detail += ", bust"
    return Choice(playing.code, short(playing), detail)


def _consequence(scene: Scene[View], holding: Holding, playing: Card) -> list[str]:
    trick = scene.view.board.trick.adding(playing)
    if len(trick.cards) == 1:
        return [f"Then {suits_of(playing)}."]
    if trick.taker is None:
        result = "it is a **bust**, and you lead" if trick.complete else "nobody is winning yet"
    else:
        taker = who(scene, trick.taker)
        result = f"{taker} takes the trick" if trick.complete else f"{taker} is winning so far"
        if trick.taker == holding.position:
            result = "you take the trick" if trick.complete else "you are winning so far"
    said = f"At {signed(judge(trick.cards).total)}, {result}."
    if trick.taker in scene.view.board.seating.pools[holding.position]:
        gained, suit = len(counting(trick.cards, holding.ace)), SUITS[holding.ace.suits]
        said += f" It has **{counted(gained, 'card')}** with {suit}." if gained else f" It has no {suit}."
    return [said]


def _queued(scene: Scene[View], playing: Card) -> str:
    if not scene.look.hints:
        return "You are asked instead if the cards before it change whether it takes the trick."
    if would_take(scene.view, playing):
        return "Right now it would be taking the trick. If that changes before your turn, you are asked."
    return "Right now it would not be taking the trick. If that changes before your turn, you are asked."


class CentrifugePrompts(Prompts[View]):
    dropped: Mapping[str, str] = {
        Dropped.WOULD_TAKE: "Your queued card would now be taking the trick, so it was dropped.",
        Dropped.WOULD_NOT_TAKE: "Your queued card would no longer be taking the trick, so it was dropped.",
        Dropped.NOT_LEADING: "That hand didn't get the lead, so your queued lead was dropped.",
        Dropped.OTHER_HAND: "Your other hand now looks like playing next, so your queued card was dropped.",
        Dropped.MUST_FOLLOW: "Your queued card doesn't follow the lead, so it was dropped.",
    }

    def steps(self, view: View, move: Move) -> Path:
        return tuple(move.removeprefix(f"{PLAN} ").split())

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        view = scene.view
        if not path or not view.shown:
            labels = {"play": "Play a card", ONLY: "Auto-play"}
            labels |= {QUEUE: "Queue a card", NEXT: "Queue a card", LEAD: "Queue a lead"}
            return Step("", [Choice(key, labels[key]) for key in keys])
        cards = [CARDS[key] for key in keys]
        if path[0] == "play":
            prompt = "**Play a card.**" if view.board.trick.cards else "**Lead a card.**"
            return Step(prompt, [_choice(scene, each) for each in cards])
        return Step(_QUEUEING[path[0]], [Choice(each.code, short(each)) for each in cards])

    def describe(self, scene: Scene[View], move: Move) -> str:
        kind, *code = self.steps(scene.view, move)
        if kind == ONLY:
            return "Play for me whenever only one card is allowed"
        now = "Play {}" if scene.view.board.trick.cards else "Lead {}"
        return _QUEUED.get(kind, now).format(short(CARDS[code[0]]))

    def question(self, scene: Scene[View], move: Move) -> str:
        question, is_only = super().question(scene, move), [*Centrifuge().legal_moves(scene.view)] == [move]
        return f"{question} It is the only card you may play." if is_only else question

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        view = scene.view
        kind, *code = self.steps(view, move)
        if kind in _EFFECTS:
            return [_EFFECTS[kind]]
        if kind == QUEUE:
            return [_queued(scene, CARDS[code[0]])]
        return _consequence(scene, view.shown, CARDS[code[0]]) if view.shown and scene.look.hints else []

    def tip(self, scene: Scene[View], path: Path) -> str:
        if path != ("play",):
            return ""
        if not scene.view.board.trick.cards:
            return "Your lead's first suit will add to the total, and its second subtract."
        return "Follow a led suit if you can. Above 0 the highest rank wins; below, the lowest."
