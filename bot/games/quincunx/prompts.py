"""The questions that build a Quincunx move."""

from collections.abc import Sequence

from bot.games.card_words import named, short
from bot.games.presenter import (
    MOST_BUTTONS,
    Choice,
    Path,
    Prompts,
    Scene,
    Step,
)
from bot.games.quincunx.narrator import account, play_words
from render.quincunx import picture
from render.quincunx.marks import itemised
from render.text import format_number, signed
from rules.cards import CARDS, Card
from rules.cells import CELL_NAMES, CELLS
from rules.game import Move
from rules.planner import PLAN
from rules.quincunx.board import (
    Board,
    Placed,
    View,
)
from rules.quincunx.game import ANNOUNCE, CALL, PASS, PLACE, placed_by


def _crib(board: Board) -> str:
    """The scoring, one rule a line, for players who must add up for themselves."""
    options = board.setup.options
    rules = [
        "Add your rank to each neighbour's (Ace 1, Crown 10):",
        "9 or less loses the sum: 3+4 → −7",
        "But an Ace sharing a suit gains it: Ace+4 → +5",
        "10 scores nothing: 4+6 → 0",
        "11 or 20 only draws a card: 5+6 → 0",
        "12 to 19 gains the sum less 10: 6+8 → +4",
        "Pair, on top of its sum: 7 7 → +5",
        "Straight in a line: 5 6 7 → +20",
        "Three of a kind, in place of its pairs: 7 7 7 → +30",
        "Power play, an Ace by its Crown, gains all that suit's 2s to 9s in the spread: 3, 5, 9 → +17",
    ]
    if options["pawns"]:
        rules.append("A Pawn counts as an Ace in sums: Pawn+9 → 0")
    if options["flush"]:
        rules.append("Flush, four of a suit in a line or a 2×2 box: 🌙🌙🌙🌙 → +10")
    if options["excuse"]:
        rules.append("The Excuse makes no sum: Excuse+8 → 0")
    return "".join(f"\n-# {rule}" for rule in rules)


def _gist(placed: Placed) -> str:
    """As in "+4, draw 1"; empty for a play that does nothing."""
    gains = []
    if placed.points:
        gains.append(signed(placed.points))
    if placed.drew:
        gains.append(f"draw {placed.drew}")
    return ", ".join(gains)


def _detail(placed: Placed) -> str:
    words = ", ".join(itemised(placed))
    return words if len(words) <= 100 else words[:99] + "…"


def _short_of_cards(board: Board) -> bool:
    return board.setup.players == 1 and board.draws_needed > 0


def _appeal(board: Board, placed: Placed) -> tuple[int, int]:
    """The order to offer plays in: by points, but draws come first in a solitaire that needs them."""
    return (placed.drew if _short_of_cards(board) else 0), placed.points


def _first_step(scene: Scene[View], keys: Sequence[str]) -> Step:
    labels = {PLACE: "Place a card", CALL: "Call muggins", PASS: "Pass", PLAN: "Queue a play"}
    prompt = ""
    if CALL in keys:
        prompt = "**Was that total too low?** Name the true one and you take the difference."
        if PLACE in keys:
            prompt += " Placing a card ends everyone's chance to call."
    return Step(prompt, [Choice(key, labels[key], featured=key == PLACE) for key in keys])


def _card_step(scene: Scene[View], verb: str, cards: Sequence[Card]) -> Step:
    board = scene.view.board
    prompt = (
        "**Which card will you queue for your next turn?**"
        if verb == PLAN
        else "**Which card will you place?**"
    )
    if not picture.previews(board, scene.look):
        return Step(prompt, [Choice(each.code, named(each)) for each in cards], "cards")
    best = {
        each: max(
            (board.placing(0, each, cell) for cell in board.open_cells), key=lambda p: _appeal(board, p)
        )
        for each in cards
    }
    # A big hand goes into a select; its most promising cards keep their buttons.
    ranked = sorted(cards, key=lambda each: _appeal(board, best[each]), reverse=True)
    featured = ranked[:MOST_BUTTONS] if len(cards) > MOST_BUTTONS else ()
    choices = [Choice(c.code, f"{short(c)} · {_gist(best[c]) or 0}", c.name, c in featured) for c in cards]
    if _short_of_cards(board):
        return Step(
            f"{prompt} Each shows its best draw, or else its best score, right now.", choices, "cards"
        )
    return Step(f"{prompt} Each shows its best score right now.", choices, "cards")


def _cell_step(scene: Scene[View], verb: str, playing: Card, names: Sequence[str]) -> Step:
    board = scene.view.board
    if verb == PLAN:
        prompt = f"**Where will you queue {named(playing)}?**"
    else:
        prompt = f"**Where will you place {named(playing)}?**"
    if not picture.previews(board, scene.look):
        return Step(prompt, [Choice(name, name) for name in names], "cells")
    tries = [board.placing(0, playing, CELLS[name]) for name in names]
    choices = []
    for placed in sorted(tries, key=lambda placed: _appeal(board, placed), reverse=True):
        name = CELL_NAMES[placed.cell]
        label = f"{name} {_gist(placed)}".strip()
        choices.append(Choice(name, label, detail=_detail(placed), featured=_appeal(board, placed) > (0, 0)))
    return Step(prompt, choices, "cells")


class QuincunxPrompts(Prompts[View]):
    def steps(self, view: View, move: Move) -> Path:
        words = move.split()
        return (PLAN, *words[2:]) if words[0] == PLAN else tuple(words)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        board = scene.view.board
        if not path:
            return _first_step(scene, keys)
        if path[0] in (ANNOUNCE, CALL):
            play = play_words(board.plays[-1])
            if path[0] == CALL:
                prompt = f"**What was {play} really worth?** You get one try, and a wrong call costs nothing."
                return Step(prompt + _crib(board), number="The true total")
            return Step(f"**What does your {play} score?**{_crib(board)}", number="Your total")
        if len(path) == 1:
            return _card_step(scene, path[0], [CARDS[key] for key in keys])
        return _cell_step(scene, path[0], CARDS[path[1]], keys)

    def describe(self, scene: Scene[View], move: Move) -> str:
        if move == PASS:
            return "Pass"
        verb, *_, last = move.split()
        if verb in (ANNOUNCE, CALL):
            return f"{verb.capitalize()} {format_number(int(last))}"
        return f"Place {named(placed_by(move)[0])} at {last}"

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        board, lines = scene.view.board, []
        if not move.startswith((PLACE, PLAN)):
            return []
        if board.setup.options["muggins"]:
            lines.append("You will then announce what it scores.")
        elif scene.look.hints:
            placed = board.placing(0, *placed_by(move))
            lines.append(
                f"It scores {account(placed, sums=True)}." if placed.parts else "It scores nothing there."
            )
            if _short_of_cards(board) and len(scene.view.hand) == 1 and not placed.drew:
                lines.append("**It is your last card and draws none, so you would lose.**")
        if move.startswith(PLAN):
            lines.append(
                "-# Played for you if the cell is still open, it scores no less and it draws as many cards. "
                "Otherwise you are asked."
            )
        return lines

    def needs_confirm(self, move: Move) -> bool:
        return move.startswith((PLACE, PLAN))
