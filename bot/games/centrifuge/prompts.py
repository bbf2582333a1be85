"""The questions that build a Centrifuge move."""

from collections.abc import Sequence

from bot.games.card_words import named, short, suit_name
from bot.games.centrifuge import news
from bot.games.presenter import (
    Choice,
    Path,
    Prompts,
    Scene,
    Step,
)
from bot.text import listed
from render.text import counted, signed
from rules.cards import CARDS, SUITS, Card
from rules.centrifuge.game import Centrifuge
from rules.centrifuge.planner import LEAD, ONLY, QUEUE, would_take
from rules.centrifuge.scoring import counting
from rules.centrifuge.table import Holding, View
from rules.centrifuge.tricks import FOLLOWERS, WORTH, judge
from rules.game import Move
from rules.planner import PLAN


def _must(view: View, keys: Sequence[str]) -> str:
    cards = view.board.trick.cards
    if not cards:
        return (
            "Its first suit will add and its second subtract. With a Crown, cards without its suit subtract."
        )
    suits = listed(map(suit_name, cards[0].suits), "or")
    if CARDS[keys[0]] in FOLLOWERS[cards[0]]:
        return f"You must follow with {suits}."
    return f"You have no {suits}, so any card will do."


def _choice(scene: Scene[View], playing: Card) -> Choice:
    view, trick = scene.view, scene.view.board.trick
    if not (scene.look.hints and trick.cards and view.shown):
        return Choice(playing.code, named(playing))
    after = trick.adding(playing)
    fate = ""
    if after.taker == trick.turn:
        fate = "takes it" if after.complete else "winning so far"
    elif after.complete and after.taker is None:
        fate = "bust"
    label = f"{short(playing)} ({signed(WORTH[trick.cards[0]][playing])}) {fate}".strip()
    return Choice(playing.code, label, playing.name)


def _consequence(scene: Scene[View], holding: Holding, playing: Card) -> list[str]:
    board = scene.view.board
    trick = board.trick.adding(playing)
    if len(trick.cards) == 1:
        start = signed(judge(trick.cards).total)
        return [f"Then {news.suits_of(playing)}. The total starts at {start}."]
    lines = [news.effect(trick.cards[0], playing)]
    if trick.complete:
        lines.append(
            news.standing(scene, trick, "would take the trick", "It would be a **bust**, and you would lead.")
        )
    else:
        left = trick.positions - len(trick.cards)
        lines.append(
            news.standing(scene, trick, "would be taking the trick", "Nobody would be taking the trick.")
        )
        lines.append(f"-# {counted(left, 'more card')} to come, which may change that.")
    if trick.taker in board.seating.pools[holding.position]:
        gained, suit = len(counting(trick.cards, holding.ace)), SUITS[holding.ace.suits]
        has = f"**{counted(gained, 'card')}** with {suit}, your secret suit" if gained else f"no {suit}"
        lines.insert(2, f"This trick has {has}.")
    return lines


def _queued(scene: Scene[View], playing: Card) -> str:
    if not scene.look.hints:
        return "You are asked instead if the cards before it change whether it takes the trick."
    if would_take(scene.view, playing):
        return "Right now it would be taking the trick. If that changes before your turn, you are asked."
    return "Right now it would not be taking the trick. If that changes before your turn, you are asked."


class CentrifugePrompts(Prompts[View]):
    def steps(self, view: View, move: Move) -> Path:
        return tuple(move.removeprefix(f"{PLAN} ").split())

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        view = scene.view
        if not path or not view.shown:
            labels = {
                "play": "Play a card",
                QUEUE: "Queue a card",
                LEAD: "Queue a lead",
                ONLY: "Auto-play when I have no choice",
            }
            return Step("", [Choice(key, labels[key]) for key in keys])
        source = f" from {news.whose(view, view.shown)}" if len(view.holdings) > 1 else ""
        cards = [CARDS[key] for key in keys]
        if path[0] == "play":
            verb = "Play" if view.board.trick.cards else "Lead"
            choices = [_choice(scene, each) for each in cards]
            return Step(f"**{verb} a card{source}.** {_must(view, keys)}", choices, "cards")
        if path[0] == QUEUE:
            prompt = f"**Which card{source} will you play when your turn comes?** {_must(view, keys)}"
        else:
            prompt = f"**Which card{source} will you lead, if you take this trick?**"
        return Step(prompt, [Choice(each.code, named(each)) for each in cards], "cards")

    def describe(self, scene: Scene[View], move: Move) -> str:
        kind, *code = self.steps(scene.view, move)
        if kind == ONLY:
            return "Play for me whenever only one card is allowed"
        name = named(CARDS[code[0]])
        if kind == LEAD:
            return f"Lead {name} after taking this trick"
        if kind == QUEUE:
            return f"Play {name} to this trick"
        return f"{'Play' if scene.view.board.trick.cards else 'Lead'} {name}"

    def question(self, scene: Scene[View], move: Move) -> str:
        question = super().question(scene, move)
        if list(Centrifuge().legal_moves(scene.view)) == [move]:
            return f"{question} It is the only card you may play."
        return question

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        view = scene.view
        kind, *code = self.steps(view, move)
        if kind == ONLY:
            return ["It lasts until you withdraw it. Each card is played after a short, random pause."]
        if kind == LEAD:
            return ["It is dropped if you don't take the trick."]
        if kind == QUEUE:
            return [_queued(scene, CARDS[code[0]])]
        return _consequence(scene, view.shown, CARDS[code[0]]) if view.shown and scene.look.hints else []
