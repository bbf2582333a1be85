"""The questions that build a Centrifuge move."""

from collections.abc import Mapping, Sequence

from bot.games.card_words import short
from bot.games.centrifuge.tricks import suits_of, who
from bot.games.presenter import Choice, Path, Prompts, Scene, Step
from render.card_names import suit_word
from render.language import Lazy, lazy, tr, trn
from render.text import signed
from rules.cards import CARDS, Card
from rules.centrifuge.game import Centrifuge
from rules.centrifuge.planner import LEAD, NEXT, ONLY, QUEUE, Dropped, would_take
from rules.centrifuge.scoring import counting
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import WORTH, judge
from rules.game import Move
from rules.planner import PLAN

_QUEUEING = {
    QUEUE: lazy("✏️ **Queue a card for this trick?**"),
    NEXT: lazy("✏️ **Queue your next card?**"),
    LEAD: lazy("✏️ **If you take this trick, what will you lead?**"),
}
_QUEUED = {
    QUEUE: lazy("Play {card} to this trick"),
    NEXT: lazy("Play {card} next"),
    LEAD: lazy("Lead {card} after taking this trick"),
}
_EFFECTS = {
    ONLY: lazy("It lasts all game, unless you withdraw it. Each card is played after a short, random pause."),
    NEXT: lazy("It is your lead, or follows any lead that allows it. Otherwise you are asked."),
    LEAD: lazy("It is dropped if you don't take the trick."),
}


def _choice(scene: Scene[View], playing: Card) -> Choice:
    trick = scene.view.board.trick
    if not (scene.look.hints and trick.cards):
        return Choice(playing.code, short(playing))
    after, detail = trick.adding(playing), signed(WORTH[trick.cards[0]][playing])
    if after.taker == trick.turn:
        detail += ", " + (tr("takes it") if after.complete else tr("winning so far"))
    elif after.complete and after.taker is None:
        detail += ", " + tr("bust")
    return Choice(playing.code, short(playing), detail)


def _consequence(scene: Scene[View], holding: Holding, playing: Card) -> list[str]:
    trick = scene.view.board.trick.adding(playing)
    if len(trick.cards) == 1:
        return [tr("Then {rule}.", rule=suits_of(playing))]
    total = signed(judge(trick.cards).total)
    if trick.taker is None and trick.complete:
        said = tr("At {total}, it is a **bust**, and you lead.", total=total)
    elif trick.taker is None:
        said = tr("At {total}, nobody is winning yet.", total=total)
    elif trick.taker == holding.position:
        said = (
            tr("At {total}, you take the trick.", total=total)
            if trick.complete
            else tr("At {total}, you are winning so far.", total=total)
        )
    elif trick.complete:
        said = tr("At {total}, {who} takes the trick.", total=total, who=who(scene, trick.taker))
    else:
        said = tr("At {total}, {who} is winning so far.", total=total, who=who(scene, trick.taker))
    if trick.taker in scene.view.board.seating.pools[holding.position]:
        gained, suit = len(counting(trick.cards, holding.ace)), suit_word(holding.ace.suits)
        said += " " + (
            trn(
                "It has **{count} card** with {suit}.",
                "It has **{count} cards** with {suit}.",
                gained,
                suit=suit,
            )
            if gained
            else tr("It has no {suit}.", suit=suit)
        )
    return [said]


def _queued(scene: Scene[View], playing: Card) -> str:
    if not scene.look.hints:
        return tr("You are asked instead if the cards before it change whether it takes the trick.")
    if would_take(scene.view, playing):
        return tr("Right now it would be taking the trick. If that changes before your turn, you are asked.")
    return tr("Right now it would not be taking the trick. If that changes before your turn, you are asked.")


class CentrifugePrompts(Prompts[View]):
    dropped: Mapping[str, Lazy] = {
        Dropped.WOULD_TAKE: lazy("Your queued card would now be taking the trick, so it was dropped."),
        Dropped.WOULD_NOT_TAKE: lazy(
            "Your queued card would no longer be taking the trick, so it was dropped."
        ),
        Dropped.NOT_LEADING: lazy("That hand didn't get the lead, so your queued lead was dropped."),
        Dropped.OTHER_HAND: lazy(
            "Your other hand now looks like playing next, so your queued card was dropped."
        ),
        Dropped.MUST_FOLLOW: lazy("Your queued card doesn't follow the lead, so it was dropped."),
    }

    def steps(self, view: View, move: Move) -> Path:
        return tuple(move.removeprefix(f"{PLAN} ").split())

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        view = scene.view
        if not path or not view.shown:
            labels = {"play": tr("Play a card"), ONLY: tr("Auto-play")}
            labels |= {QUEUE: tr("Queue a card"), NEXT: tr("Queue a card"), LEAD: tr("Queue a lead")}
            return Step("", [Choice(key, labels[key]) for key in keys])
        cards = [CARDS[key] for key in keys]
        if path[0] == "play":
            prompt = tr("**Play a card.**") if view.board.trick.cards else tr("**Lead a card.**")
            return Step(prompt, [_choice(scene, each) for each in cards])
        return Step(_QUEUEING[path[0]](), [Choice(each.code, short(each)) for each in cards])

    def describe(self, scene: Scene[View], move: Move) -> str:
        kind, *code = self.steps(scene.view, move)
        if kind == ONLY:
            return tr("Play for me whenever only one card is allowed")
        now = lazy("Play {card}") if scene.view.board.trick.cards else lazy("Lead {card}")
        return _QUEUED.get(kind, now)(card=short(CARDS[code[0]]))

    def question(self, scene: Scene[View], move: Move) -> str:
        question, is_only = super().question(scene, move), [*Centrifuge().legal_moves(scene.view)] == [move]
        return question + " " + tr("It is the only card you may play.") if is_only else question

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        view = scene.view
        kind, *code = self.steps(view, move)
        if kind in _EFFECTS:
            return [_EFFECTS[kind]()]
        if kind == QUEUE:
            return [_queued(scene, CARDS[code[0]])]
        return _consequence(scene, view.shown, CARDS[code[0]]) if view.shown and scene.look.hints else []

    def tip(self, scene: Scene[View], path: Path) -> str:
        if path != ("play",):
            return ""
        if not scene.view.board.trick.cards:
            return tr("Your lead's first suit will add to the total, and its second subtract.")
        return tr("Follow a led suit if you can. Above 0 the highest rank wins; below, the lowest.")
