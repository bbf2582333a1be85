"""Quincunx in words."""

from collections.abc import Sequence
from functools import partial

from bot.wording.base import Choice, Figure, Interlude, Path, Scene, Step, Wording
from bot.wording.words import counted, grid_rows, listed, named, short, spoken
from render.quincunx import picture
from render.quincunx.marks import itemised
from render.text import format_number, signed
from render.widgets import BADGES, Look
from rules.cards import CARDS, Card, card
from rules.cells import CELL_NAMES, CELLS, cells
from rules.dealer import Dealer
from rules.game import Event, Move, Outcome, Setup
from rules.planner import PLAN
from rules.quincunx.board import (
    Announced,
    Board,
    Declined,
    Placed,
    RoundEnded,
    Settled,
    Stranded,
    View,
    deal_for,
)
from rules.quincunx.game import ANNOUNCE, CALL, PASS, PLACE, Quincunx, placed_by
from rules.quincunx.scoring import cost

BUTTONS = 10
RULES = """\
Take turns putting a card on any empty cell of a 5×5 spread. The bot adds up each play, and the \
highest total wins.
### Neighbours
Add your card's rank to **each** card beside, above or below it. Ace is 1 and Crown is 10.
- **9 or less:** lose the sum. But *gain* it if one card is an Ace and the two share a suit.
- **10:** nothing.
- **11 or 20:** draw a card.
- **12 to 19:** gain the sum less 10.
### Bonuses
- **Pair, +5:** a neighbour of the same rank.
- **Straight, +20:** three or more ranks in order *as they lie*, across, down or diagonally.
- **Three of a kind, +30:** three or more of one rank in a line, in place of those pairs.
- **Power play:** an Ace next to the Crown of its suit, or the reverse, scores the ranks of all that suit's \
2s to 9s in the spread.

Below, the 6 at c3 scores +4 beside the 8, −8 beside the 2 and +20 for the straight 5 6 7: **16**.
### A round's end
When the spread is full, **cards left in hand cost their rank**: a Crown 10, an Ace 15. There is one round \
for each player.
### Solitaire
Fill a 4×4 spread from a hand of 8, so you must earn four draws. Run out of cards and you lose. Straights \
and threes of a kind don't count diagonally.
### Options
- `blank_slate`: start from one card; each play goes beside, above or below another.
- `excuse`: a card that scores and costs nothing.
- `pawns`: count as Aces in sums, stand between 9 and Crown in straights, and cost 10.
- `flush`: +10 for four of a suit in a line or a 2×2 box.
- `muggins`: announce your own total. An opponent who names the true one takes what you missed.
-# ★ Our rulings: pairs are never diagonal, and three of a kind still pairs with other neighbours. \
Lengthening a line scores it again. Draws are compulsory. `rounds` changes the number of rounds; a tie is \
shared. Pawns pair only with Pawns, make no power play and break 8 9 Crown. Each line or box scores one \
flush. With `muggins` you get the lower of your total and the true one, and each opponent may call once, \
until the next card is played."""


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
        *["A Pawn counts as an Ace in sums: Pawn+9 → 0"] * options["pawns"],
        *["Flush, four of a suit in a line or a 2×2 box: 🌙🌙🌙🌙 → +10"] * options["flush"],
        *["The Excuse makes no sum: Excuse+8 → 0"] * options["excuse"],
    ]
    return "".join(f"\n-# {rule}" for rule in rules)


def _account(placed: Placed, sums: bool = False) -> str:
    """As in "**+17** (+4 beside the 8, …)"."""
    return f"**{signed(placed.points)}**" + (
        f" ({', '.join(itemised(placed, sums))})" if placed.parts else ""
    )


def _play(placed: Placed) -> str:
    return f"{short(placed.card)} at {CELL_NAMES[placed.cell]}"


def _gist(placed: Placed) -> str:
    """As in "+4, draw 1"; empty for a play that does nothing."""
    return ", ".join(
        [signed(placed.points)] * bool(placed.points) + [f"draw {placed.drew}"] * bool(placed.drew)
    )


def _detail(placed: Placed) -> str:
    words = ", ".join(itemised(placed))
    return words if len(words) <= 100 else words[:99] + "…"


def _short_of_cards(board: Board) -> bool:
    return board.setup.players == 1 and board.draws_needed > 0


def _appeal(board: Board, placed: Placed) -> tuple[int, int]:
    """The order to offer plays in: by points, but draws come first in a solitaire that needs them."""
    return placed.drew * _short_of_cards(board), placed.points


def _costs(ended: RoundEnded) -> str:
    return listed(f"{BADGES[seat]} **{paid}**" for seat, paid in enumerate(ended.costs))


def _leftovers(scene: Scene[View], ended: RoundEnded) -> list[str]:
    return [
        f"{scene.who(seat)} pays **{paid}** for {listed(map(short, hand))}."
        if hand
        else f"{scene.who(seat)} has no card left to pay for."
        for seat, (hand, paid) in enumerate(zip(ended.hands, ended.costs, strict=True))
    ]


def _settlement(scene: Scene[View], event: Settled) -> str:
    placed, who = event.placed, scene.who(event.placed.seat)
    worth = f"{_play(placed)} was worth {_account(placed)}"
    scores = f"{who} scores {format_number(event.kept)}"
    if event.caller is None:
        missed = f"; nobody took the other {event.shortfall}" * bool(event.shortfall)
        return f"{worth}. {scores}{missed}."
    caller = scene.who(event.caller)
    if event.shortfall:
        return f"Muggins! {caller} named the true total and takes **{event.shortfall}**. {worth}. {scores}."
    return f"{caller} named the true total, but there was nothing to take. {worth}. {scores}."


class QuincunxWording(Wording[View]):
    summary = "Fill a 5×5 spread, scoring each card against its neighbours and for lines of three."
    rules = RULES
    credit = (
        "Quincunx is by Chris DeLeo, with rules text by P.D. Magnus and its solitaire by Jack Neal. "
        "The Decktet is by P.D. Magnus (decktet.com)."
    )

    def example(self) -> Figure:
        game = Quincunx()
        cards = map(card, ("9LK", "4VL", "NS", "1Y", "5SV", "7VY", "8MS", "2MK"))
        grid = dict(zip(cells("a1 e1 a5 e5 b2 d4 c4 d3"), cards, strict=True))
        board = game.start(game.setup(2, {}), Dealer("example")).board._replace(grid=grid, hand_sizes=(8, 8))
        placed = board.placing(0, card("6LK"), CELLS["c3"])
        grid = {**grid, placed.cell: placed.card}
        empty = tuple(cell for cell in board.deal.area if cell not in grid)
        board = board._replace(
            grid=grid, open_cells=empty, plays=(placed,), scores=(placed.points, 0), waiting=(1,)
        )
        scene = Scene(View(board, None, ()), Look(("You", "Rival")))
        return Figure(partial(self.picture, scene), self.alt(scene))

    def waits(self, setup: Setup) -> int:
        deal = deal_for(setup)
        return setup.options["rounds"] * (deal.cells - len(deal.first) + setup.options["muggins"])

    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        rounds = board.setup.options["rounds"]
        left = f"{counted(board.empty_cells, 'cell')} left" if board.empty_cells else "spread full"
        if board.setup.players == 1:
            return f"Solitaire, {left}"
        return f"Round {board.round} of {rounds}, {left}" if rounds > 1 else left.capitalize()

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        lines = [scene.score_line(board.scores)]
        if board.over:
            return lines[0]
        if board.setup.players > 1:
            sizes = " · ".join(f"{BADGES[seat]} {size}" for seat, size in enumerate(board.hand_sizes))
            lines.append(f"Cards in hand: {sizes} · pile {board.pile_size}")
        elif board.draws_needed:
            need = counted(board.draws_needed, "more draw")
            lines.append(f"**{need} needed** to fill the spread: make neighbours add up to 11 or 20.")
        else:
            lines.append("There are enough cards in hand to fill the spread.")
        if board.claim and board.claim.announced is not None:
            last = board.plays[-1]
            lines.append(
                f"{scene.who(last.seat)} announced **{format_number(board.claim.announced)}** "
                f"for {_play(last)}. "
                + (
                    "Opponents may call until the next card is played."
                    if board.open_cells
                    else "Each opponent may call or pass."
                )
            )
        return "\n".join(lines)

    def asks(self, scene: Scene[View]) -> str:
        board = scene.view.board
        if board.announcing:
            return "announce a total"
        return "place a card" if board.open_cells else "call or pass"

    def private(self, scene: Scene[View]) -> str:
        hand = scene.view.hand
        if not hand:
            return ""
        cards = ", ".join(map(short, hand))
        return f"Your hand: {cards}\nIt would cost **{cost(hand)}** if the round ended now."

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        return grid_rows(scene.view.board.grid, short)

    def alt(self, scene: Scene[View]) -> str:
        view = scene.view
        hand = f" Your hand: {', '.join(map(spoken, view.hand))}." if view.hand else ""
        return f"Quincunx spread. {'. '.join(grid_rows(view.board.grid, spoken))}.{hand}"

    def picture(self, scene: Scene[View], path: Path = ()) -> bytes:
        code, name = (*path[1:], "", "")[:2] if path[:1] in ((PLACE,), (PLAN,)) else ("", "")
        return picture.draw(scene.view, scene.look, CARDS.get(code), CELLS.get(name))

    def tell(self, scene: Scene[View], event: Event) -> str:
        match event:
            case Placed():
                did = f"{scene.who(event.seat)} placed {_play(event)}"
                if scene.view.board.setup.options["muggins"]:
                    return did + f" and drew {event.drew}" * bool(event.drew) + "."
                return f"{did}: {_account(event)}." if event.parts else f"{did}, for no points."
            case Announced():
                return f"{scene.who(event.seat)} announced **{format_number(event.points)}**."
            case Declined():
                did = "called muggins, but missed" if event.called else f"passed on {short(event.card)}"
                return f"{scene.who(event.seat)} {did}."
            case Settled():
                return _settlement(scene, event)
            case RoundEnded():
                ends = f", so round {event.round} ends" * (scene.view.board.setup.options["rounds"] > 1)
                return " ".join([f"The spread is full{ends}.", *_leftovers(scene, event)])
        assert isinstance(event, Stranded)
        return f"The hand ran out with {counted(event.empty_cells, 'cell')} still empty."

    def steps(self, view: View, move: Move) -> Path:
        words = move.split()
        return (PLAN, *words[2:]) if words[0] == PLAN else tuple(words)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        board = scene.view.board
        if not path:
            return self._first_step(scene, keys)
        if path[0] in (ANNOUNCE, CALL):
            play = _play(board.plays[-1])
            if path[0] == CALL:
                prompt = f"**What was {play} really worth?** You get one try, and a wrong call costs nothing."
                return Step(prompt + _crib(board), number="The true total")
            return Step(f"**What does your {play} score?**{_crib(board)}", number="Your total")
        if len(path) == 1:
            return self._card_step(scene, path[0], [CARDS[key] for key in keys])
        playing = CARDS[path[1]]
        prompt = f"**Where will you {'queue' if path[0] == PLAN else 'place'} {named(playing)}?**"
        if not picture.previews(board, scene.look):
            return Step(prompt, [Choice(key, key) for key in keys], "cells")
        tries = [board.placing(0, playing, CELLS[key]) for key in keys]
        choices = [
            Choice(name, f"{name} {_gist(each)}".strip(), _detail(each), _appeal(board, each) > (0, 0))
            for each in sorted(tries, key=lambda each: _appeal(board, each), reverse=True)
            for name in [CELL_NAMES[each.cell]]
        ]
        return Step(prompt, choices, "cells")

    def _first_step(self, scene: Scene[View], keys: Sequence[str]) -> Step:
        labels = {PLACE: "Place a card", CALL: "Call muggins", PASS: "Pass", PLAN: "Queue a play"}
        prompt = ""
        if CALL in keys:
            prompt = "**Was that total too low?** Name the true one and you take the difference."
            prompt += " Placing a card ends everyone's chance to call." * (PLACE in keys)
        return Step(prompt, [Choice(key, labels[key], featured=key == PLACE) for key in keys])

    def _card_step(self, scene: Scene[View], verb: str, cards: Sequence[Card]) -> Step:
        board = scene.view.board
        prompt = f"**Which card will you {'queue for your next turn' if verb == PLAN else 'place'}?**"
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
        featured = ranked[:BUTTONS] if len(cards) > BUTTONS else ()
        choices = [
            Choice(c.code, f"{short(c)} · {_gist(best[c]) or 0}", c.name, c in featured) for c in cards
        ]
        aim = "its best draw, or else its best score," if _short_of_cards(board) else "its best score"
        return Step(f"{prompt} Each shows {aim} right now.", choices, "cards")

    def describe(self, scene: Scene[View], move: Move) -> str:
        if move == PASS:
            return "Pass"
        verb, *_, last = move.split()
        if verb in (ANNOUNCE, CALL):
            return f"{verb.capitalize()} {format_number(int(last))}"
        return f"Place {named(placed_by(move)[0])} at {last}"

    def preview(self, scene: Scene[View], move: Move) -> str:
        board, lines = scene.view.board, [f"**{self.describe(scene, move)}?**"]
        if not move.startswith((PLACE, PLAN)):
            return lines[0]
        if board.setup.options["muggins"]:
            lines.append("You will then announce what it scores.")
        elif scene.look.hints:
            placed = board.placing(0, *placed_by(move))
            lines.append(
                f"It scores {_account(placed, sums=True)}." if placed.parts else "It scores nothing there."
            )
            if _short_of_cards(board) and len(scene.view.hand) == 1 and not placed.drew:
                lines.append("**It is your last card and draws none, so you would lose.**")
        if move.startswith(PLAN):
            lines.append(
                "-# Played for you if the cell is still open, it scores no less and it draws as many cards. "
                "Otherwise you are asked."
            )
        return "\n".join(lines)

    def needs_confirm(self, move: Move) -> bool:
        return move.startswith((PLACE, PLAN))

    def interlude(self, scene: Scene[View]) -> Interlude | None:
        board, seat, _ = scene.view
        ended, played = board.ended, {play.seat for play in board.plays}
        if not ended or board.over or seat in played or len(played) == board.setup.players:
            return None
        words = f"**Round {ended.round} is over.** Cards left in hand cost {_costs(ended)}."
        alt = f"The spread at the end of round {ended.round}. {'. '.join(grid_rows(ended.grid, spoken))}."
        return Interlude(words, Figure(partial(picture.draw_ending, ended, scene.look), alt))

    def verdict(self, scene: Scene[View], outcome: Outcome) -> str:
        board = scene.view.board
        if not board.ended:
            return f"The solitaire is lost, {counted(board.empty_cells, 'card')} short of a full spread."
        if board.setup.players == 1:
            paid = board.ended.costs[0]
            return "You filled the spread. " + (f"Leftover cards cost {paid}." if paid else "Nothing to pay.")
        return f"At the end, cards left in hand cost {_costs(board.ended)}. The scores include this."
