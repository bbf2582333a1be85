"""How a game of Quincunx stands, and what has happened in it."""

from collections.abc import Sequence

from bot.games.card_words import cards_of, short
from bot.games.grids import grid_layout
from bot.games.presenter import Concern, Narrator, Scene, Turn
from bot.text import listed
from render.text import counted, format_number, signed
from rules.cards import SUITS, Cards
from rules.cells import CELL_NAMES
from rules.game import Event
from rules.quincunx.board import Announced, Declined, Placed, RoundEnded, Settled, Stranded, View, deal_for
from rules.quincunx.scoring import ACE_SUM, DRAW, PAIR, POWER, SUM, Part, cost, pips

_SUMS = (SUM, ACE_SUM, DRAW)


def _why(placed: Placed, part: Part) -> str:
    if part.kind not in _SUMS or not part.neighbour:
        return ""
    own, other = pips(placed.card), pips(part.neighbour)
    return f" as {own}+{other} = {own + other}"


def _item(placed: Placed, part: Part) -> str:
    points = signed(part.points)
    if part.neighbour is None:
        first, *_, last = part.cells(placed.cell)
        return f"{part.kind} {CELL_NAMES[first]}–{CELL_NAMES[last]} {points}"
    if part.kind == POWER:
        return f"{SUITS[placed.card.suits]} power play {points}"
    if part.kind == PAIR:
        return f"pair {points}"
    rank = part.neighbour.rank_name
    return f"{points} beside the same-suit {rank}" if part.kind == ACE_SUM else f"{points} beside the {rank}"


def _draws(placed: Placed, draws: Sequence[Part], sums: bool) -> str:
    if not placed.drew:
        return "no card left to draw"
    rank, *others = {part.neighbour.rank_name for part in draws if part.neighbour}
    if others:
        return f"draw {placed.drew} for sums of 11 or 20"
    neighbours = rank if len(draws) == 1 else f"{rank}s"
    return f"draw {placed.drew} beside the {neighbours}{_why(placed, draws[0]) if sums else ''}"


def account(placed: Placed, sums: bool = False) -> str:
    """As in "**+24** (+4 beside the 8, straight b2–d2 +20)". `sums` adds why: "as 6+8 = 14"."""
    scoring = (part for part in placed.parts if part.kind != DRAW)
    items = [_item(placed, part) + (_why(placed, part) if sums else "") for part in scoring]
    if draws := [part for part in placed.parts if part.kind == DRAW]:
        items.append(_draws(placed, draws, sums))
    points = f"**{signed(placed.points)}**"
    return f"{points} ({', '.join(items)})" if items else points


def play_words(placed: Placed) -> str:
    return f"{short(placed.card)} at {CELL_NAMES[placed.cell]}"


def round_word(scene: Scene[View]) -> str:
    return "board" if scene.view.board.setup.at_once else "round"


def leftovers(scene: Scene[View], ended: RoundEnded) -> list[str]:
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
    if event.penalty:
        scores += f", after losing {event.penalty} for announcing too much"
    if event.caller is None:
        untaken = f"; nobody took the other {event.shortfall}" if event.shortfall else ""
        return f"{worth}. {scores}{untaken}."
    caller = scene.who(event.caller)
    if event.shortfall:
        return f"Muggins! {caller} named the true total and takes **{event.shortfall}**. {worth}. {scores}."
    return f"{caller} named the true total, but there was nothing to take. {worth}. {scores}."


def _own_settlement(scene: Scene[View], event: Settled) -> str:
    """Whoever added up wrongly is shown the parts."""
    placed, scored = event.placed, f"You scored {format_number(event.kept)}"
    worth = f"**{signed(placed.points)}**" if event.announced == placed.points else account(placed)
    said = f"Your {CELL_NAMES[placed.cell]} was worth {worth}."
    if event.caller is not None and event.shortfall:
        return f"Muggins! {said} {scene.who(event.caller)} took the **{event.shortfall}** that you missed."
    return (
        f"{said} {scored}, after losing {event.penalty} for announcing too much."
        if event.penalty
        else f"{said} {scored}."
    )


class QuincunxNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        rounds = board.setup.options["rounds"]
        if rounds > 1:
            return f"{round_word(scene).title()} {board.round} of {rounds}"
        return f"{counted(board.empty_cells, 'cell')} left" if board.empty_cells else "Spread full"

    def turn(self, scene: Scene[View]) -> Turn:
        board = scene.view.board
        turn = (len(board.plays) - board.announcing) // board.setup.players + 1
        if board.setup.options["rounds"] == 1:
            return Turn(f"Turn {turn}")
        return Turn(f"{round_word(scene).title()} {board.round}", f"turn {turn}")

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        lines = [scene.score_line(board.scores)]
        if board.over or scene.look.ending:
            return lines[0]
        if board.setup.players == 1 and board.draws_needed:
            need = counted(board.draws_needed, "more draw")
            lines.append(f"**{need} needed** to fill the spread: make neighbours add up to 11 or 20.")
        elif board.setup.players == 1:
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
        if board.open_cells:
            return f"Waiting for {who} to place a card"
        return f"Waiting for {who} to call or pass"

    def private(self, scene: Scene[View]) -> str:
        hand = scene.view.hand
        if not hand or scene.look.ending:
            return ""
        return f"Your hand: {cards_of(hand)}\nIt would cost **{cost(hand)}** if the round ended now."

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        latest = (f"Latest: {self.tell(scene, placed)}" for placed in board.plays[-board.setup.players :])
        return [*grid_layout(board.grid, () if scene.look.ending else board.open_cells), *latest]

    def tell(self, scene: Scene[View], event: Event) -> str:
        match event:
            case Placed():
                did = f"{scene.subject(event.seat)} placed {play_words(event)}"
                if scene.view.board.setup.options["muggins"]:
                    return f"{did} and drew {event.drew}." if event.drew else f"{did}."
                return f"{did}: {account(event)}." if event.parts else f"{did}, for no points."
            case Announced():
                total = format_number(event.points)
                return f"{scene.subject(event.seat)} announced **{total}** for {short(event.card)}."
            case Declined(called=True):
                return f"{scene.subject(event.seat)} called muggins on {short(event.card)}, but missed."
            case Declined():
                return f"{scene.subject(event.seat)} passed on {short(event.card)}."
            case Settled():
                return _settlement(scene, event)
            case RoundEnded():
                full = "The spread is full."
                if scene.view.board.setup.options["rounds"] > 1:
                    full = f"The spread is full, so {round_word(scene)} {event.round} ends."
                return " ".join([full, *leftovers(scene, event)])
        assert isinstance(event, Stranded)
        return f"The hand ran out with {counted(event.empty_cells, 'cell')} still empty."

    def brief(self, scene: Scene[View], event: Event) -> str:
        match event:
            case Placed() if event.parts:  # the picture has the sums
                gist = [f"**{signed(event.points)}**"]
                gist += dict.fromkeys(each.kind for each in event.parts if each.kind not in _SUMS)
                if event.drew:
                    gist.append(f"draw {event.drew}")
                return f"{scene.subject(event.seat)} placed {play_words(event)}: {', '.join(gist)}."
            case Settled(placed) if placed.seat == scene.viewer:
                return _own_settlement(scene, event)
            case Settled(placed, _, caller) if caller is not None and event.shortfall:
                missed = f"that {scene.who(placed.seat)} missed at {CELL_NAMES[placed.cell]}"
                return f"Muggins! {scene.subject(caller)} took the **{event.shortfall}** {missed}."
            case Settled(placed):
                worth, kept = signed(placed.points), format_number(event.kept)
                cell, who = CELL_NAMES[placed.cell], scene.who(placed.seat)
                if event.penalty:
                    result = f"loses {event.penalty} and scores {kept}"
                    return f"{who} announced too much for {cell}, worth {worth}, so {result}."
                return f"{cell} was worth {worth}, and {who} scores {kept}."
            case RoundEnded():
                setup = scene.view.board.setup
                # The picture may already show the next round's spread.
                in_turn = setup.options["rounds"] > 1 and not setup.at_once
                over = f"Round {event.round} is over" if in_turn else "The spread is full"
                return f"{over}, and any leftover cards are paid for."
        return self.tell(scene, event)

    def concern(self, scene: Scene[View], event: Event, mover: int) -> Concern:
        if isinstance(event, Settled):
            return Concern.AFFECTS if scene.viewer in (event.placed.seat, event.caller) else Concern.RIVAL
        if isinstance(event, RoundEnded):  # which has a picture of its own
            return Concern.MINOR
        return super().concern(scene, event, mover)

    def feat(self, scene: Scene[View], event: Event, seat: int, points: int, stage: int) -> str:
        placed = event.placed if isinstance(event, Settled) else event
        assert isinstance(placed, Placed)
        cell, setup = CELL_NAMES[placed.cell], scene.view.board.setup
        if setup.options["rounds"] > 1:
            cell += f" of board {stage}" if setup.at_once else f" in round {stage}"
        if seat != placed.seat:
            return f"{scene.who(seat)}’s call of muggins on {cell} took {points}."
        return f"{scene.who(seat)}’s {short(placed.card)} on {cell} scored {points}."

    def unseen(self, view: View) -> Cards:
        seen = {*view.hand, *view.board.grid.values()}
        return tuple(card for card in deal_for(view.board.setup).deck if card not in seen)

    def supply(self, scene: Scene[View]) -> str:
        board = scene.view.board
        sizes = " · ".join(f"{scene.who(seat)} {size}" for seat, size in enumerate(board.hand_sizes))
        return f"**In hand:** {sizes} · pile {board.pile_size}"

    def verdict(self, scene: Scene[View]) -> str:
        board = scene.view.board
        if not board.ended:
            return f"The solitaire is lost, {counted(board.empty_cells, 'card')} short of a full spread."
        if board.setup.players == 1:
            paid = board.ended.costs[0]
            return "You filled the spread. " + (f"Leftover cards cost {paid}." if paid else "Nothing to pay.")
        return ""
