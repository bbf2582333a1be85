"""Ziggurat's moves and plans as steps, with a prompt for each."""

from collections.abc import Sequence

from bot.games.card_words import SUIT_EMOJI, named, short
from bot.games.presenter import (
    Choice,
    Path,
    Scene,
    Step,
)
from bot.games.ziggurat.news import DOTS, cards_of, tinted, tower_of
from render.text import counted
from render.widgets import BADGES
from rules.cards import CARDS, Card
from rules.game import Move
from rules.planner import PLAN
from rules.ziggurat.combat import DAMAGE, NEEDS, SUIT_OF, strength
from rules.ziggurat.moves import DRAW, TAKE, read_cards, read_green
from rules.ziggurat.planner import ASK, BLOCK, FALLEN, FOR_ALL, GUARD, LET, coming_change
from rules.ziggurat.state import HAND, Attack, Board, Change, View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, ORANGE, RED, YELLOW, bounty, colour, damaged

KEEP, PLAIN, EACH, UNPAID = "keep", "plain", "each", "-"
BECOMES = {
    RED: "powers 1-damage cards",
    BLUE: "powers 2-damage cards",
    YELLOW: "powers Crowns",
    ORANGE: "it has no power",
    BLACK: "allows blocking",
    GREEN: "it becomes a wildcard",
}
ORDERS = {BLOCK: "Block if I can", LET: "Let it be hit", ASK: "Ask me"}


def steps(move: Move) -> Path:
    """Attacks and defences start straight at their cards, which saves a tap."""
    verb, *rest = words = move.split()
    if verb in ("attack", "defend"):
        paying = UNPAID if read_green(words) is None else words[-1]
        aim = (rest[1], "excuse" if "excuse" in rest else PLAIN) if verb == "attack" else ()
        return (rest[0], *aim, paying)
    if verb == "remodel":
        return (verb, *(rest[1:] or [KEEP]), rest[0])
    if verb == PLAN:
        return (PLAN, EACH, *rest[1]) if rest[0] == GUARD and rest[1] not in FOR_ALL else (PLAN, rest[1])
    return tuple(words)


def place(key: str) -> tuple[int, int]:
    owner, number = key.split(".")
    return int(owner), int(number) - 1


def sized(board: Board, owner: int, at: int) -> str:
    """As in "🔴 red, 4 pips"."""
    tower = board.towers[owner][at]
    shade = "awaiting change" if board.owed(owner, at) else tinted(colour(tower))
    return f"{shade}, {counted(board.height(owner, at), 'pip')}"


def aftermath(board: Board, owner: int, at: int, damage: int) -> str:
    """Completes "The tower …"."""
    left, _, change = damaged(board.towers[owner][at], damage)
    if not left and not change:
        return "falls"
    said = f"drops to {counted(board.height(owner, at) - damage, 'pip')}"
    turns = not change and colour(left) != colour(board.towers[owner][at])
    return f"{said} and turns {colour(left)}" if turns else said


def step(scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
    board, seat, task = scene.view.board, scene.view.seat or 0, scene.view.board.task
    if path[:1] == (PLAN,):
        return _plan(scene, path, keys)
    if seat != board.awaited:
        early = (coming := coming_change(board)) and coming[0].seat == seat and len(coming[1]) > 1
        return Step("", [Choice(key, "Choose the change now" if early else "Set my defence") for key in keys])
    if isinstance(task, Attack):
        return _pay(board, seat, keys, BLACK) if path else _defend(scene, task, keys)
    if isinstance(task, Change):
        return _change(scene, task, keys) if path else Step("", [Choice(keys[0], "Make change")])
    if task:
        prompt = "**The pile is empty: which of your towers loses 1 pip?** Every wizard pays."
        return Step(prompt, _own(board, seat, keys) if path else [Choice(keys[0], "Pay 1 pip")], "towers")
    if not path:
        return _turn(scene.view, keys)
    return _remodel(scene.view, path, keys) if path[0] == "remodel" else _attack(scene, path, keys)


def _turn(view: View, keys: Sequence[str]) -> Step:
    wanted = HAND - len(view.hand)
    labels = {
        DRAW: f"Draw {wanted} (empties the pile)" if wanted >= view.board.pile_size else f"Draw {wanted}",
        "remodel": "Remodel",
        PLAN: "Set my defence",
    }
    choices = [
        Choice(key, labels[key])
        if key in labels
        else Choice(key, f"{short(CARDS[key])} · {DAMAGE[CARDS[key]]} damage", featured=True)
        for key in keys
    ]
    prompt = "Tap a card to attack with it." if choices[0].featured else "None of your cards can attack now."
    if "remodel" in keys:
        prompt += "\n-# Remodel: discard three cards, and you may change one tower's colour."
    return Step(f"**Your turn.** {prompt}", choices)


def _attack(scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
    board, card = scene.view.board, CARDS[path[0]]
    if len(path) == 1:
        prompt = f"**Which tower will {named(card)} hit?** It deals {DAMAGE[card]} damage."
        return Step(prompt, [_target(scene, card, key) for key in sorted(keys)], "towers")
    if len(path) == 2:
        labels = {PLAIN: "Keep the Excuse", "excuse": "Add it: unblockable"}
        prompt = "**Add the Excuse?** The attack then can't be blocked. Kept, it can block one for you."
        return Step(prompt, [Choice(key, labels[key]) for key in keys])
    return _pay(board, scene.view.seat or 0, keys, NEEDS[DAMAGE[card]])


def _target(scene: Scene[View], card: Card, key: str) -> Choice:
    board, (owner, at) = scene.view.board, place(key)
    height, shade = board.height(owner, at), colour(board.towers[owner][at])
    topples = height <= DAMAGE[card]
    prize = f" +{bounty(board.towers[owner])}" if topples and scene.look.hints else ""
    name = scene.look.names[owner]
    name = name if len(name) <= 10 else name[:9] + "…"
    result = "falls" if topples else f"{height}→{height - DAMAGE[card]} pips"
    return Choice(
        key,
        f"{BADGES[owner]} {name} #{at + 1} {DOTS[shade]} {result}{prize}",
        f"This {shade} tower {aftermath(board, owner, at, DAMAGE[card])}",
        topples and scene.look.hints,
    )


def _own(board: Board, seat: int, keys: Sequence[str]) -> list[Choice]:
    """The viewer's towers, each with what losing a pip would do to it."""
    choices = []
    for key in keys:
        at = int(key) - 1
        dot = DOTS[colour(board.towers[seat][at])]
        choices.append(Choice(key, f"#{key} {dot} {aftermath(board, seat, at, 1)}"))
    return choices


def _pay(board: Board, seat: int, keys: Sequence[str], needed: str) -> Step:
    if UNPAID in keys:
        return Step("", [Choice(UNPAID, "Go on")])
    prompt = f"**Which green tower stands in for {tinted(needed)}?** It loses 1 pip."
    return Step(prompt, _own(board, seat, keys), "towers")


def threat(scene: Scene[View], attack: Attack) -> str:
    board = scene.view.board
    result = aftermath(board, attack.owner, attack.tower, DAMAGE[attack.card])
    return f"{attack.colour} tower {attack.tower + 1} {result}"


def how_to_block(board: Board, attack: Attack) -> str:
    ace = SUIT_EMOJI[SUIT_OF[attack.colour]]
    values = "Pawns and Courts can't block" if board.tens else "Pawn 5, Court 9"
    return (
        f"-# Block with cards adding up to **exactly {strength(attack.card, board.tens)}** "
        f"(Ace 1, Crown 10, {values}), the Ace {ace} or the Excuse."
    )


def _defend(scene: Scene[View], attack: Attack, keys: Sequence[str]) -> Step:
    choices = [
        Choice(key, "Take the hit", featured=True)
        if key == TAKE
        else Choice(key, f"Block: {cards_of(read_cards(key), ' + ')}")
        for key in keys
    ]
    prompt = f"**Will you block {short(attack.card)}?** If not, your {threat(scene, attack)}."
    return Step(f"{prompt}\n{how_to_block(scene.view.board, attack)}", choices, "blocks")


def _colours(keys: Sequence[str]) -> list[Choice]:
    return [
        Choice(key, f"{DOTS[key]} {key.title()} {SUIT_EMOJI[SUIT_OF[key]]}: {BECOMES[key]}") for key in keys
    ]


def _change(scene: Scene[View], change: Change, keys: Sequence[str], early: bool = False) -> Step:
    tower = tower_of(scene, change.owner, change.tower, change.seat, "your")
    lead = (
        "**Choose the change now, to save a wait.** If the attack lands, it breaks"
        if early
        else "**Make change.** The hit broke"
    )
    gains = "you get" if change.owner == change.seat else "its owner gets"
    prompt = (
        f"{lead} a bigger pyramid on {tower}, leaving a {change.size}-pip piece. "
        "Choose that piece's colour.\n"
        f"-# It sets the suit that can hit the tower, and the power that {gains}."
    )
    return Step(prompt, _colours(keys), "colours")


def _remodel(view: View, path: Path, keys: Sequence[str]) -> Step:
    board, seat = view.board, view.seat or 0
    if len(path) == 1:
        prompt = "**Which tower will change colour?** You then choose the colour, and three cards to discard."
        choices = [
            Choice(key, "None: just discard" if key == KEEP else f"#{key} {sized(board, seat, int(key) - 1)}")
            for key in sorted(keys)
        ]
        return Step(prompt, choices, "towers")
    if len(path) == 2 and path[1] != KEEP:
        swap = "Its top is swapped for one of the same size from the scrapyard."
        return Step(f"**What colour will tower {path[1]} be?** {swap}", _colours(keys), "colours")
    # Three go, so with a hand of four or five it is shorter to name those that stay.
    kept = {key: tuple(each for each in view.hand if each not in read_cards(key)) for key in keys}
    if 0 < (count := len(kept[keys[0]])) < 3:
        prompt = f"**Which {'card' if count == 1 else 'cards'} will you keep?** You discard the other three."
        return Step(prompt, [Choice(key, f"Keep {cards_of(kept[key])}") for key in keys], "cards")
    choices = [Choice(key, cards_of(read_cards(key))) for key in keys]
    return Step("**Which three cards will you discard?**", choices, "discards")


def _plan(scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
    board = scene.view.board
    if len(path) > 1:
        if FALLEN in keys:
            return Step("", [Choice(FALLEN, "Go on")])
        at = len(path) - 2
        prompt = f"**When your tower {at + 1} ({sized(board, scene.view.seat or 0, at)}) is attacked…**"
        return Step(prompt, [Choice(key, ORDERS[key]) for key in keys])
    if keys[0] in DOTS and (coming := coming_change(board)):
        return _change(scene, coming[0], keys, early=True)
    labels = {"block": "Always block if I can", "take": "Let every hit land", EACH: "Tower by tower"}
    prompt = "**Defend without being asked?** If you like, leave orders for when you are attacked."
    return Step(prompt, [Choice(key, labels[key]) for key in keys])
