"""The questions that build a Ziggurat move."""

from collections.abc import Mapping, Sequence

from bot.games.card_words import cards_of, short
from bot.games.presenter import Choice, Path, Prompts, Scene, Step
from bot.games.ziggurat import previews
from bot.games.ziggurat.previews import WARNING, aftermath, changing, recolouring, threat
from bot.games.ziggurat.words import (
    COLOUR_NAMES,
    DOTS,
    YOUR_TOWER,
    pips_words,
    tinted,
    tower_of,
)
from bot.text import SUIT_EMOJI, isolated, labelled
from render.language import Lazy, capitalized, lazy, lazyc, tr, trc
from render.widgets import BADGES
from rules.cards import CARDS, Card
from rules.game import Move
from rules.planner import PLAN
from rules.ziggurat import planner
from rules.ziggurat.combat import DAMAGE, NEEDS, SUIT_OF, strength
from rules.ziggurat.moves import DRAW, TAKE, can_hit, read_cards, read_green, read_target
from rules.ziggurat.planner import ASK, BLOCK, COLOUR, FALLEN, FOR_ALL, GUARD, LET, ROUTINE, Dropped
from rules.ziggurat.queue import QUEUE, move_of, queued
from rules.ziggurat.state import HAND, Attack, Board, Change, View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, ORANGE, RED, YELLOW, bounty, colour, skyline

KEEP, PLAIN, EACH, UNPAID = "keep", "plain", "each", "-"
_POWER_LABELS = {
    RED: "A–5",
    BLUE: "6–9",
    YELLOW: lazyc("power", "Crowns"),
    ORANGE: lazyc("power", "nothing"),
    BLACK: lazyc("power", "blocks"),
    GREEN: lazyc("power", "wild"),
}
_SAME = lazyc("colour", "same")
_MOST_BLOCKS = 3  # as buttons, each of which takes a line
_ORDERS = {BLOCK: lazy("Block if I can"), LET: lazy("Let it be hit"), ASK: lazy("Ask me")}


def _sized(board: Board, owner: int, at: int) -> str:
    """As in "🔴 red, 4 pips"."""
    tower = board.towers[owner][at]
    shade = tr("awaiting change") if board.owed(owner, at) else tinted(colour(tower))
    return f"{shade}, {pips_words(board.height(owner, at))}"


def _aimed(view: View, card: Card) -> str:
    """A card with one target has no step to choose it, so its button says which."""
    (owner, at), *others = can_hit(view.board, view.seat or 0, card)
    whose = BADGES[owner] if view.board.setup.players > 2 else ""
    return short(card) if others else f"{short(card)} →{whose}{at + 1}"


def _turn(view: View, keys: Sequence[str]) -> Step:
    wanted = HAND - len(view.hand)
    draw = (
        tr("Draw {number} (empties pile)", number=wanted)
        if wanted >= view.board.pile_size
        else tr("Draw {number}", number=wanted)
    )
    labels = {DRAW: draw, "remodel": tr("Remodel"), PLAN: tr("Auto-block")}
    choices = [
        Choice(key, labels.get(key) or _aimed(view, CARDS[key]), featured=key not in labels) for key in keys
    ]
    prompt = tr("**Attack with a card?**") if choices[0].featured else tr("**No card can attack.** What now?")
    return Step(prompt, choices)


def _queue(scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
    if path:
        asked = _attack(scene, path, keys)
        return asked._replace(prompt=f"✏️ {asked.prompt}")
    choices = [Choice(key, tr("Draw") if key == DRAW else _aimed(scene.view, CARDS[key])) for key in keys]
    more = tr("And the turn after that?") if queued(scene.plans) else tr("Queue your next turn?")
    return Step(f"✏️ **{more}**", choices)


def _attack(scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
    board, card = scene.view.board, CARDS[path[0]]
    if len(path) == 1:
        prompt = tr("**Which tower will {card} hit?**", card=short(card))
        return Step(prompt, [_target(scene, card, key) for key in sorted(keys)])
    if len(path) == 2:
        labels = {PLAIN: trc("the Excuse", "Keep it"), "excuse": trc("the Excuse", "Add it")}
        prompt = tr("**Add the Excuse?** Then it can't be blocked.")
        return Step(prompt, [Choice(key, labels[key]) for key in keys])
    return _pay(board, scene.view.seat or 0, keys, NEEDS[DAMAGE[card]])


def _target(scene: Scene[View], card: Card, key: str) -> Choice:
    board, (owner, at) = scene.view.board, read_target(key)
    shade = COLOUR_NAMES[colour(board.towers[owner][at])]
    label = f"{BADGES[owner]} {at + 1}" if board.setup.players > 2 else tr("Tower {number}", number=at + 1)
    topples = scene.look.hints and board.height(owner, at) <= DAMAGE[card]
    detail = f"{isolated(scene.look.names[owner])}: {shade}, {aftermath(board, owner, at, DAMAGE[card])}"
    return Choice(key, f"{label} (+{bounty(board.towers[owner])})" if topples else label, detail, topples)


def _own_tower(board: Board, seat: int, key: str, detail: str) -> Choice:
    return Choice(key, f"{DOTS[colour(board.towers[seat][int(key) - 1])]} {key}", detail)


def _payers(board: Board, seat: int, keys: Sequence[str]) -> list[Choice]:
    """The viewer's towers, each with what losing a pip would do to it."""
    return [_own_tower(board, seat, key, aftermath(board, seat, int(key) - 1, 1)) for key in keys]


def _pay(board: Board, seat: int, keys: Sequence[str], needed: str) -> Step:
    if UNPAID in keys:
        return Step("", [Choice(UNPAID, tr("Go on"))])
    prompt = tr("**Which green tower stands in for {colour}?** It loses 1 pip.", colour=tinted(needed))
    return Step(prompt, _payers(board, seat, keys))


def _defend(scene: Scene[View], attack: Attack, keys: Sequence[str]) -> Step:
    take = Choice(TAKE, tr("Take the hit"), featured=True)
    choices = [take if key == TAKE else Choice(key, cards_of(read_cards(key), " + ")) for key in keys]
    otherwise = threat(scene, attack, lazy("If not, your {coloured} tower {number} {result}."))
    prompt = tr("**Will you block {card}?**", card=short(attack.card)) + " " + otherwise
    if BLACK not in skyline(scene.view.board.towers[attack.owner]):
        prompt += " " + tr("With no black, blocking costs a green tower 1 pip.")
    prompt = "\n".join([prompt, *previews.at_risk(scene, attack)])
    return Step(prompt, choices, menu=tr("Block with…"), most_buttons=_MOST_BLOCKS)


def _colours(keys: Sequence[str]) -> list[Choice]:
    return [
        Choice(key, labelled(f"{DOTS[key]} {capitalized(COLOUR_NAMES[key]())}", _POWER_LABELS[key]))
        for key in keys
    ]


def _change(scene: Scene[View], change: Change, keys: Sequence[str]) -> Step:
    tower = tower_of(scene, change.owner, change.tower, change.seat, YOUR_TOWER)
    prompt = tr("**Make change.** What colour will top {tower}?", tower=tower)
    return Step("\n".join([prompt, *changing(scene.view.board, change)]), _colours(keys))


def _remodel(view: View, path: Path, keys: Sequence[str]) -> Step:
    board, seat = view.board, view.seat or 0
    if len(path) == 1:
        numbers = sorted(key for key in keys if key != KEEP)
        choices = [_own_tower(board, seat, key, _sized(board, seat, int(key) - 1)) for key in numbers]
        return Step(tr("**Which tower will change colour?**"), [*choices, Choice(KEEP, tr("Just discard"))])
    if len(path) == 2 and path[1] != KEEP:
        number, warning = path[1], recolouring(board, seat, int(path[1]) - 1)
        return Step(
            "\n".join([tr("**What colour will tower {number} be?**", number=number), *warning]),
            _colours(keys),
        )
    # Three go, so with a hand of four or five it is shorter to name those that stay.
    kept = {key: tuple(each for each in view.hand if each not in read_cards(key)) for key in keys}
    if len(view.hand) == 4:
        in_order = sorted(keys, key=lambda key: kept[key][0].order)
        return Step(
            tr("**Which card will you keep?**"), [Choice(key, cards_of(kept[key])) for key in in_order]
        )
    if len(view.hand) == 5:
        choices = [Choice(key, tr("Keep {cards}", cards=cards_of(kept[key]))) for key in reversed(keys)]
        return Step(
            tr("**Which two cards will you keep?**"), choices, menu=tr("Choose two to keep"), most_buttons=0
        )
    choices = [Choice(key, cards_of(read_cards(key))) for key in keys]
    return Step(tr("**Which three cards will you discard?**"), choices)


def _plan(scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
    board = scene.view.board
    if len(path) > 1:
        if FALLEN in keys:
            return Step("", [Choice(FALLEN, tr("Go on"))])
        at = len(path) - 2
        state = _sized(board, scene.view.seat or 0, at)
        prompt = tr("✏️ **When your tower {number} ({state}) is attacked…**", number=at + 1, state=state)
        return Step(prompt, [Choice(key, _ORDERS[key]()) for key in keys])
    if keys[0] in DOTS and (coming := planner.coming_change(board)):
        tower = tower_of(scene, coming[0].owner, coming[0].tower, coming[0].seat, YOUR_TOWER)
        return Step(tr("✏️ If the attack lands, what colour will top {tower}?", tower=tower), _colours(keys))
    labels = {"block": tr("Block if I can"), "take": tr("Take every hit"), EACH: tr("Tower by tower")}
    return Step(tr("✏️ **Defend without being asked?**"), [Choice(key, labels[key]) for key in keys])


class ZigguratPrompts(Prompts[View]):
    dropped: Mapping[str, Lazy] = {
        Dropped.BLOCKED: lazy("Your attack was blocked, so there was no change to make."),
        Dropped.TOWERS_FELL: lazy(
            "The towers that your orders covered have fallen, so the orders were dropped."
        ),
        Dropped.RECOLOURED: lazy("A target changed colour, so your queue was dropped."),
        Dropped.ILLEGAL: lazy("A turn in your queue can no longer be played, so the queue was dropped."),
    }
    describe = staticmethod(previews.describe)
    effects = staticmethod(previews.effects)

    def steps(self, view: View, move: Move) -> Path:
        """Attacks and defences start straight at their cards, which saves a tap."""
        verb, *rest = words = move.split()
        if verb in ("attack", "defend"):
            paying = UNPAID if read_green(words) is None else words[-1]
            aim = (rest[1], "excuse" if "excuse" in rest else PLAIN) if verb == "attack" else ()
            return (rest[0], *aim, paying)
        if verb == "remodel":
            return (verb, *(rest[1:] or [KEEP]), rest[0])
        if verb == PLAN and rest[0] == QUEUE:
            return (QUEUE, *self.steps(view, move_of(move)))
        if verb == PLAN and rest[0] in (COLOUR, ROUTINE):
            return tuple(rest)
        if verb == PLAN:
            return (PLAN, EACH, *rest[1]) if rest[0] == GUARD and rest[1] not in FOR_ALL else (PLAN, rest[1])
        return tuple(words)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        board, seat, task = scene.view.board, scene.view.seat or 0, scene.view.board.task
        if path[:1] == (PLAN,):
            return _plan(scene, path, keys)
        if path[:1] == (QUEUE,):
            return _queue(scene, path[1:], keys)
        if path == (COLOUR,):
            prompt = tr("✏️ **Your usual colour for change?**")
            note = tr("-# For rivals' towers. Else the colour is kept, if it can be.")
            return Step(
                f"{prompt}\n{note}",
                [Choice(key, capitalized(COLOUR_NAMES.get(key, _SAME)())) for key in keys],
            )
        if seat != board.awaited:
            early = planner.choice_of_change(scene.view, scene.plans)
            labels = {PLAN: tr("Choose the change now") if early else tr("Set my defence")}
            labels |= {QUEUE: tr("Queue a turn"), COLOUR: tr("Usual change"), ROUTINE: tr("Routine")}
            choices = [Choice(key, labels[key], featured=key == QUEUE) for key in keys]
            return Step("", choices, menu=tr("Other orders"), most_buttons=1)
        if isinstance(task, Attack):
            return _pay(board, seat, keys, BLACK) if path else _defend(scene, task, keys)
        if isinstance(task, Change):
            return _change(scene, task, keys) if path else Step("", [Choice(keys[0], tr("Make change"))])
        if task:
            prompt = tr("**The pile is empty. Which of your towers loses 1 pip?**")
            return Step(prompt, _payers(board, seat, keys) if path else [Choice(keys[0], tr("Pay 1 pip"))])
        if not path:
            return _turn(scene.view, keys)
        return _remodel(scene.view, path, keys) if path[0] == "remodel" else _attack(scene, path, keys)

    def question(self, scene: Scene[View], move: Move) -> str:
        if "attack" in move:  # it names a player, who is in bold already
            return tr("{move}?", move=self.describe(scene, move))
        return super().question(scene, move)

    def is_costly_slip(self, scene: Scene[View], move: Move, tapped: Path) -> bool:
        """A power or three cards are given up, or a green pip that the player wasn't asked about."""
        verb, *_ = words = move.split()
        is_unasked = tapped != self.steps(scene.view, move)
        if verb in ("attack", "defend") and read_green(words) is not None and is_unasked:
            return True
        warns = verb != TAKE and any(WARNING in line for line in self.effects(scene, move))
        return verb == "remodel" or warns

    def tip(self, scene: Scene[View], path: Path) -> str:
        board = scene.view.board
        if board.awaited != scene.view.seat or path[:1] == (PLAN,):
            return ""
        match board.task, path:
            case Attack() as attack, () | ("take",):
                emoji, total = SUIT_EMOJI[SUIT_OF[attack.colour]], strength(attack.card, board.tens)
                return tr(
                    "Block with cards adding up to exactly {total}, the Ace {emoji} or the Excuse.",
                    total=total,
                    emoji=emoji,
                )
            case Change(), _:
                return tr("Its top sets its power and suit.")
            case None, ():
                return tr("A card hits towers of its suits.")
            case None, ("remodel",):
                return tr("Remodelling costs three cards, and you draw none.")
            case None, (_,):
                return tr("A wizard's first tower to fall scores 1, their second 2, and so on.")
        return ""
