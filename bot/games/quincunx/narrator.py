"""How a game of Quincunx stands, and what has happened in it."""

from collections.abc import Sequence

from bot.games.card_words import grid_rows, short
from bot.games.presenter import (
    Narrator,
    Scene,
)
from bot.text import listed
from render.quincunx.marks import itemised
from render.text import counted, format_number, signed
from render.widgets import BADGES
from rules.cells import CELL_NAMES
from rules.game import Event, Outcome
from rules.quincunx.board import (
    Announced,
    Declined,
    Placed,
    RoundEnded,
    Settled,
    Stranded,
    View,
)
from rules.quincunx.scoring import cost


def account(placed: Placed, sums: bool = False) -> str:
    """As in "**+17** (+4 beside the 8, …)"."""
    points = f"**{signed(placed.points)}**"
    return f"{points} ({', '.join(itemised(placed, sums))})" if placed.parts else points


def play_words(placed: Placed) -> str:
    return f"{short(placed.card)} at {CELL_NAMES[placed.cell]}"


def costs(ended: RoundEnded) -> str:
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
    worth = f"{play_words(placed)} was worth {account(placed)}"
    scores = f"{who} scores {format_number(event.kept)}"
    if event.caller is None:
        if event.shortfall:
            return f"{worth}. {scores}; nobody took the other {event.shortfall}."
        return f"{worth}. {scores}."
    caller = scene.who(event.caller)
    if event.shortfall:
        return f"Muggins! {caller} named the true total and takes **{event.shortfall}**. {worth}. {scores}."
    return f"{caller} named the true total, but there was nothing to take. {worth}. {scores}."


class QuincunxNarrator(Narrator[View]):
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
            last, total = board.plays[-1], format_number(board.claim.announced)
            chance = "Each opponent may call or pass."
            if board.open_cells:
                chance = "Opponents may call until the next card is played."
            lines.append(f"{scene.who(last.seat)} announced **{total}** for {play_words(last)}. {chance}")
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        board = scene.view.board
        if board.announcing:
            return f"Waiting for {who} to announce a total"
        return (
            f"Waiting for {who} to place a card" if board.open_cells else f"Waiting for {who} to call or pass"
        )

    def private(self, scene: Scene[View]) -> str:
        hand = scene.view.hand
        if not hand:
            return ""
        cards = ", ".join(map(short, hand))
        return f"Your hand: {cards}\nIt would cost **{cost(hand)}** if the round ended now."

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        return grid_rows(scene.view.board.grid, short)

    def tell(self, scene: Scene[View], event: Event) -> str:
        match event:
            case Placed():
                did = f"{scene.who(event.seat)} placed {play_words(event)}"
                if scene.view.board.setup.options["muggins"]:
                    return f"{did} and drew {event.drew}." if event.drew else f"{did}."
                return f"{did}: {account(event)}." if event.parts else f"{did}, for no points."
            case Announced():
                return f"{scene.who(event.seat)} announced **{format_number(event.points)}**."
            case Declined():
                if event.called:
                    return f"{scene.who(event.seat)} called muggins, but missed."
                return f"{scene.who(event.seat)} passed on {short(event.card)}."
            case Settled():
                return _settlement(scene, event)
            case RoundEnded():
                full = "The spread is full."
                if scene.view.board.setup.options["rounds"] > 1:
                    full = f"The spread is full, so round {event.round} ends."
                return " ".join([full, *_leftovers(scene, event)])
        assert isinstance(event, Stranded)
        return f"The hand ran out with {counted(event.empty_cells, 'cell')} still empty."

    def verdict(self, scene: Scene[View], outcome: Outcome) -> str:
        board = scene.view.board
        if not board.ended:
            return f"The solitaire is lost, {counted(board.empty_cells, 'card')} short of a full spread."
        if board.setup.players == 1:
            paid = board.ended.costs[0]
            return "You filled the spread. " + (f"Leftover cards cost {paid}." if paid else "Nothing to pay.")
        return f"At the end, cards left in hand cost {costs(board.ended)}. The scores include this."
