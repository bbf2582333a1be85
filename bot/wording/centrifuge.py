"""Centrifuge in words."""

from collections.abc import Sequence
from functools import partial

from bot.wording import centrifuge_news as news
from bot.wording.base import Choice, Figure, Interlude, Path, Scene, Step, Wording
from bot.wording.words import SUIT_EMOJI, counted, listed, named, short, spoken, suit_name
from render.centrifuge import picture
from render.centrifuge.trick import side_of_table
from render.text import format_number, signed
from render.widgets import Look
from rules.cards import CARDS, SUITS, Card, card
from rules.centrifuge.game import Centrifuge, Played, Scored
from rules.centrifuge.planner import LEAD, ONLY, QUEUE, would_take
from rules.centrifuge.scoring import Tally, counting, seating_for
from rules.centrifuge.table import Board, Holding, View
from rules.centrifuge.tricks import FOLLOWERS, WORTH, Trick, judge
from rules.game import Event, Move, Outcome, Setup
from rules.planner import PLAN

RULES = """\
Take tricks that hold cards of your **secret suit**. The twist: each trick's total decides whether its \
highest or its lowest card wins.
### Each trick
1. One player **leads** a card, and everyone adds one, clockwise. You must play a card that shares a suit \
with the lead, if you can.
2. Cards with the lead's **first suit add** their rank to the total, and cards with its **second suit \
subtract** theirs. A card with both, or neither, adds nothing.
3. A **Crown** has one suit and is worth 10. When one is led, cards of its suit add, the Crown too, and \
**all others subtract**.
4. Total **above 0: the highest rank wins. Below 0: the lowest**, whatever its suits. The winner leads next.

If cards tie for that rank, the one with the suit that matches the total's sign wins; if none has it, the \
one with the other suit. If that doesn't leave just one, or the total is 0, the trick is a **bust**: nobody \
takes it, and whoever played last leads.

Below, the 8 subtracts more than the 4 adds, so the 2 is winning without showing either suit.
### Scoring
Your Ace names your suit. When the cards run out, score **1 for each card you took that shows it**. The \
game ends when someone reaches the `target` (10) or after the last of the `hands` (6). The highest score wins.
### Partners
- `teams` (4 or 6 players): one partner is **positive** and collects their suit. The other is **negative**: \
their count is subtracted, so they avoid theirs. You swap each hand, and never see each other's Ace.
- **Two players** each hold a whole team, and see one hand at a time: the right is positive, the left \
negative.
- `cancellation`: partners pool their tricks, so either can take cards of both suits. No table talk!
- `both_teams` (two players): your left hand's count is subtracted from your *opponent's* score.
-# ★ Our rulings: a card is worth plus or minus its rank. A total of 0 is a bust, and so is a tie that the \
suits don't settle. A tie for the lead at the end means more hands, until one side leads alone. The lower \
seat of a team is positive first. `both_teams` can't go with `cancellation`."""


def _whose(view: View, holding: Holding) -> str:
    """As in "your hand" or "your left hand"."""
    return " ".join(filter(None, ("your", side_of_table(view.board.seating, holding.position), "hand")))


def _aim(view: View, holding: Holding) -> str:
    seating, position = view.board.seating, holding.position
    suit, sign = f"**{suit_name(holding.ace.suits)}**", seating.polarity[position]
    if not seating.partnered:
        return f"Your secret suit is {suit}: each card you take that shows it scores 1."
    role = f"**{'positive' if sign > 0 else 'negative'}**"
    verb = "collect" if picture.collects(seating, position) else "avoid"
    pooled = len(seating.pools[position]) > 1
    if seating.players > 2:
        subject, whose, to = "You are", "your", "your team"
        takes = "you or your partner take" if pooled else "you take"
    else:
        subject, whose = "This hand is", "its"
        to = "you" if seating.scores_for[position] == view.seat else "your opponent"
        takes = "either of your hands takes" if pooled else "it takes"
    each = f"each one {takes} is {signed(sign)} for {to}"
    return f"{subject} {role}, so {verb} {whose} secret suit, {suit}: {each}."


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
    takes = after.taker == trick.turn
    fate = (
        ("takes it" if after.complete else "winning so far")
        if takes
        else "bust" * (after.complete and after.taker is None)
    )
    label = f"{short(playing)} ({signed(WORTH[trick.cards[0]][playing])}) {fate}".strip()
    return Choice(playing.code, label, playing.name)


def _consequence(scene: Scene[View], holding: Holding, playing: Card) -> list[str]:
    board = scene.view.board
    trick = board.trick.adding(playing)
    if len(trick.cards) == 1:
        start = signed(judge(trick.cards).total)
        return [f"Then {news.suits_of(playing)}. The total starts at {start}."]
    lines = [f"It {news.effect(trick.cards[0], playing)}."]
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


def _hand_end(scene: Scene[View], tally: Tally) -> list[str]:
    return [news.counts(scene, tally, side, score) for side, score in enumerate(scene.view.board.scores)]


class CentrifugeWording(Wording[View]):
    summary = "Take tricks to collect your secret suit. Each trick's total decides if high or low wins."
    rules = RULES
    credit = "Centrifuge is by Nathan Morse. The Decktet is by P.D. Magnus (decktet.com)."

    def example(self) -> Figure:
        setup = Centrifuge().setup(5, {})
        trick = Trick(5, 0, tuple(map(card, ("5SV", "4MS", "2MK", "8VL"))))
        board = Board(setup, seating_for(setup, 1), 1, (0,) * 5, None, False, (), trick)
        scene = Scene(View(board, None, ()), Look(("Ann", "Bo", "Cy", "Di", "You")))
        return Figure(partial(self.picture, scene), self.alt(scene))

    def waits(self, setup: Setup) -> int:
        seating = seating_for(setup, 1)
        # The leader gains about this much a hand. A team's score only wanders.
        pace = 1 if seating.partnered else {3: 3.6, 4: 2.9, 5: 2.6, 6: 2.5}[setup.players]
        hands = min(setup.options["hands"], -(-setup.options["target"] // pace))
        return int(hands) * seating.positions * (seating.tricks - 1)

    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        if board.over:
            return f"After {counted(board.hand, 'hand')}"
        hand = f"Hand {board.hand}{' (tie-break)' * board.closing}"
        return f"{hand}, trick {len(board.tricks) + 1} of {board.seating.tricks}"

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        seating, trick, options = board.seating, board.trick, board.setup.options
        lines = [
            " · ".join(f"{news.team(scene, side)} {format_number(n)}" for side, n in enumerate(board.scores))
        ]
        if board.over:
            return lines[0]
        goal = f"Playing to {options['target']}, or to the end of hand {options['hands']}."
        lines.append(f"-# {'The first to lead alone after a hand wins.' if board.closing else goal}")
        if seating.partnered and seating.players > 2:
            positive, negative = (
                " ".join(
                    news.badge(seating, each) for each, has in enumerate(seating.polarity) if has == sign
                )
                for sign in (1, -1)
            )
            lines[-1] += f" Positive: {positive} Negative: {negative}"
        if trick.cards:
            lines.append(f"**This trick:** {news.suits_of(trick.cards[0])}.")
            lines.append(news.cards_of(seating, trick))
            lines.append(news.standing(scene, trick, "is taking it", "Nobody is taking it yet."))
        if board.tricks:
            last = board.tricks[-1]
            lines.append(f"-# Last trick: {news.standing(scene, last, 'took it', 'a bust.')}")
        return "\n".join(lines)

    def asks(self, scene: Scene[View]) -> str:
        board = scene.view.board
        hand = side_of_table(board.seating, board.trick.turn)
        return ("play a card" if board.trick.cards else "lead") + f" from their {hand} hand" * bool(hand)

    def private(self, scene: Scene[View]) -> str:
        view = scene.view
        if not (holding := view.shown):
            return ""
        whose = _whose(view, holding).capitalize()
        cards = ", ".join(map(short, holding.cards)) or "no cards left"
        return f"**{whose}:** {cards}\n{_aim(view, holding)} So far: **{view.count(holding)}**."

    def hands(self, view: View) -> str:
        return "; ".join(
            f"{side_of_table(view.board.seating, each.position)} {', '.join(map(short, each.cards))} "
            f"(secret suit {SUIT_EMOJI[each.ace.suits]})".strip()
            for each in view.holdings
        )

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        seating, trick = board.seating, board.trick
        lines = [f"Last trick: {news.cards_of(seating, board.tricks[-1])}"] if board.tricks else []
        if not board.over:
            order = map(trick.position, range(trick.positions))
            taken = ", ".join(f"{news.badge(seating, each)} {board.tricks_taken(each)}" for each in order)
            lines.append(f"Tricks taken, in this trick's order of play: {taken}")
        return lines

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
            said.append(f"{_whose(view, holding).capitalize()}: {cards}.")
            said.append(f"Its secret suit is {SUITS[holding.ace.suits]}, with {view.count(holding)} taken.")
        return " ".join(said)

    def picture(self, scene: Scene[View], path: Path = ()) -> bytes:
        chosen = CARDS[path[1]] if len(path) == 2 else None
        return picture.draw(scene.view, scene.look, chosen, planned=path[:1] != ("play",))

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Played):
            return news.played(scene, event.trick)
        assert isinstance(event, Scored)
        return news.scored(scene, event)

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
        source = f" from {_whose(view, view.shown)}" * (len(view.holdings) > 1)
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

    def preview(self, scene: Scene[View], move: Move) -> str:
        view = scene.view
        kind, *code = self.steps(view, move)
        lines = [f"**{self.describe(scene, move)}?**"]
        if kind == ONLY:
            lines.append("It lasts until you withdraw it. Each card is played after a short, random pause.")
        elif kind == LEAD:
            lines.append("It is dropped if you don't take the trick.")
        elif kind == QUEUE:
            now = "would" if would_take(view, CARDS[code[0]]) else "would not"
            lines.append(
                f"Right now it {now} be taking the trick. If that changes before your turn, you are asked."
                if scene.look.hints
                else "You are asked instead if the cards before it change whether it takes the trick."
            )
        elif view.shown:
            if len(Centrifuge().legal_moves(view)) == 1:
                lines[0] += " It is the only card you may play."
            if scene.look.hints:
                lines += _consequence(scene, view.shown, CARDS[code[0]])
        return "\n".join(lines)

    def interlude(self, scene: Scene[View]) -> Interlude | None:
        view, board = scene.view, scene.view.board
        tally, seating = board.tally, board.seating
        played = {seating.seat(each) for each in range(seating.positions) if board.has_played(each)}
        if not tally or board.tricks or view.seat in played or len(played) == seating.players:
            return None
        last = news.standing(scene, tally.last, "took the last trick", "The last trick was a bust.")
        text = "\n".join([f"**End of hand {tally.hand}.** {last}", *_hand_end(scene, tally)])
        draw = partial(picture.draw_tally, tally, board.scores, scene.look)
        return Interlude(text, Figure(draw, news.tally_aloud(scene, tally)))

    def verdict(self, scene: Scene[View], outcome: Outcome) -> str:
        board = scene.view.board
        assert board.tally
        options = board.setup.options
        if max(board.scores) >= options["target"]:
            why = f"The target of {options['target']} was reached."
        elif board.hand == options["hands"]:
            why = f"That was the last hand, with nobody at the target of {options['target']}."
        else:
            why = "That hand broke the tie for the lead."
        return "\n".join([f"{why} In hand {board.hand}:", *_hand_end(scene, board.tally)])
