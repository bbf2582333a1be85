"""How a game of Quincunx stands, and what has happened in it."""

from collections.abc import Sequence

from bot.games.card_words import cards_of, short
from bot.games.grids import grid_layout, placed_words
from bot.games.presenter import Concern, Narrator, Scene, Turn
from bot.games.quincunx.plays import (
    BONUSES,
    SUMS,
    account,
    others_settlement,
    own_settlement,
    play_words,
    settlement,
)
from bot.text import labelled, listed
from render.language import lazy, tr, trn
from render.text import format_number, signed
from rules.cards import Cards
from rules.cells import CELL_NAMES
from rules.game import Event, Setup
from rules.quincunx.board import Announced, Declined, Placed, RoundEnded, Settled, Stranded, View, deal_for
from rules.quincunx.scoring import (
    cost,
)


def leftovers(scene: Scene[View], ended: RoundEnded) -> list[str]:
    return [
        tr(
            "{who} pays **{points}** for {cards}.",
            who=scene.who(seat),
            points=paid,
            cards=listed(map(short, hand)),
        )
        if hand
        else tr("{who} has no card left to pay for.", who=scene.who(seat))
        for seat, (hand, paid) in enumerate(zip(ended.hands, ended.costs, strict=True))
    ]


def _spread_full(setup: Setup, number: int) -> str:
    if setup.options["rounds"] == 1:
        return tr("The spread is full.")
    if setup.at_once:
        return tr("The spread is full, so board {number} ends.", number=number)
    return tr("The spread is full, so round {number} ends.", number=number)


class QuincunxNarrator(Narrator[View]):
    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        rounds = board.setup.options["rounds"]
        if rounds > 1:
            said = (
                lazy("Board {number} of {last}") if board.setup.at_once else lazy("Round {number} of {last}")
            )
            return said(number=board.round, last=rounds)
        return (
            trn("{count} cell left", "{count} cells left", board.empty_cells)
            if board.empty_cells
            else tr("Spread full")
        )

    def turn(self, scene: Scene[View]) -> Turn:
        board = scene.view.board
        turn = (len(board.plays) - board.announcing) // board.setup.players + 1
        if board.setup.options["rounds"] == 1:
            return Turn(tr("Turn {turn}", turn=turn))
        number = board.round
        return Turn(
            tr("Board {number}", number=number)
            if board.setup.at_once
            else tr("Round {number}", number=number),
            tr("turn {turn}", turn=turn),
        )

    def status(self, scene: Scene[View]) -> str:
        board = scene.view.board
        lines = [scene.score_line(board.scores)]
        if board.over or scene.look.ending:
            return lines[0]
        if board.setup.players == 1 and board.draws_needed:
            lines.append(
                trn(
                    "**{count} more draw needed** to fill the spread: make neighbours add up to 11 or 20.",
                    "**{count} more draws needed** to fill the spread: make neighbours add up to 11 or 20.",
                    board.draws_needed,
                )
            )
        elif board.setup.players == 1:
            lines.append(tr("There are enough cards in hand to fill the spread."))
        if board.claim and board.claim.announced is not None:
            last, total = board.plays[-1], format_number(board.claim.announced)
            chance = tr("Each opponent may call or pass.")
            if board.open_cells:
                chance = tr("Opponents may call until the next card is played.")
            lines.append(
                tr(
                    "{who} announced **{total}** for {play}.",
                    who=scene.who(last.seat),
                    total=total,
                    play=play_words(last),
                )
                + " "
                + chance
            )
        return "\n".join(lines)

    def waiting_for(self, scene: Scene[View], who: str) -> str:
        board = scene.view.board
        if board.announcing:
            return tr("Waiting for {who} to announce a total", who=who)
        if board.open_cells:
            return tr("Waiting for {who} to place a card", who=who)
        return tr("Waiting for {who} to call or pass", who=who)

    def private(self, scene: Scene[View]) -> str:
        hand = scene.view.hand
        if not hand or scene.look.ending:
            return ""
        points = cost(hand)
        return (
            tr("Your hand: {cards}", cards=cards_of(hand))
            + "\n"
            + tr("It would cost **{points}** if the round ended now.", points=points)
        )

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        board = scene.view.board
        latest = (
            tr("Latest: {news}", news=self.tell(scene, placed))
            for placed in board.plays[-board.setup.players :]
        )
        return [*grid_layout(board.grid, () if scene.look.ending else board.open_cells), *latest]

    def tell(self, scene: Scene[View], event: Event) -> str:
        match event:
            case Placed():
                placed, number = placed_words(scene, event.seat, event.card, event.cell), event.drew
                if not scene.view.board.setup.options["muggins"]:
                    return (
                        labelled(placed, f"{account(event)}.")
                        if event.parts
                        else tr("{placed}, for no points.", placed=placed)
                    )
                if not number:
                    return f"{placed}."
                own = lazy("You placed {play} and drew {number}.")
                other = lazy("{who} placed {play} and drew {number}.")
                return scene.about(event.seat, own, other, play=play_words(event), number=number)
            case Announced():
                own = lazy("You announced **{total}** for {card}.")
                other = lazy("{who} announced **{total}** for {card}.")
                return scene.about(
                    event.seat, own, other, total=format_number(event.points), card=short(event.card)
                )
            case Declined(called=True):
                own = lazy("You called muggins on {card}, but missed.")
                other = lazy("{who} called muggins on {card}, but missed.")
                return scene.about(event.seat, own, other, card=short(event.card))
            case Declined():
                own, other = lazy("You passed on {card}."), lazy("{who} passed on {card}.")
                return scene.about(event.seat, own, other, card=short(event.card))
            case Settled():
                return settlement(scene, event)
            case RoundEnded():
                return " ".join([_spread_full(scene.view.board.setup, event.round), *leftovers(scene, event)])
        assert isinstance(event, Stranded)
        return trn(
            "The hand ran out with {count} cell still empty.",
            "The hand ran out with {count} cells still empty.",
            event.empty_cells,
        )

    def brief(self, scene: Scene[View], event: Event) -> str:
        match event:
            case Placed() if event.parts:  # the picture has the sums
                gist = [f"**{signed(event.points)}**"]
                gist += dict.fromkeys(BONUSES[each.kind]() for each in event.parts if each.kind not in SUMS)
                if event.drew:
                    gist.append(tr("draw {number}", number=event.drew))
                return labelled(
                    placed_words(scene, event.seat, event.card, event.cell), f"{', '.join(gist)}."
                )
            case Settled(placed):
                return (own_settlement if placed.seat == scene.viewer else others_settlement)(scene, event)
            case RoundEnded():
                setup, number = scene.view.board.setup, event.round
                # The picture may already show the next round's spread.
                if setup.options["rounds"] > 1 and not setup.at_once:
                    return tr("Round {number} is over, and any leftover cards are paid for.", number=number)
                return tr("The spread is full, and any leftover cards are paid for.")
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
            cell = (
                tr("{cell} of board {stage}", cell=cell, stage=stage)
                if setup.at_once
                else tr("{cell} in round {stage}", cell=cell, stage=stage)
            )
        if seat != placed.seat:
            return tr(
                "{who}’s call of muggins on {cell} took {points}.",
                who=scene.who(seat),
                cell=cell,
                points=points,
            )
        return tr(
            "{who}’s {card} on {cell} scored {points}.",
            who=scene.who(seat),
            card=short(placed.card),
            cell=cell,
            points=points,
        )

    def unseen(self, view: View) -> Cards:
        seen = {*view.hand, *view.board.grid.values()}
        return tuple(card for card in deal_for(view.board.setup).deck if card not in seen)

    def supply(self, scene: Scene[View]) -> str:
        board = scene.view.board
        sizes = " · ".join(f"{scene.who(seat)} {size}" for seat, size in enumerate(board.hand_sizes))
        return tr("**In hand:** {sizes} · pile {pile}", sizes=sizes, pile=board.pile_size)

    def verdict(self, scene: Scene[View]) -> str:
        board = scene.view.board
        if not board.ended:
            return trn(
                "The solitaire is lost, {count} card short of a full spread.",
                "The solitaire is lost, {count} cards short of a full spread.",
                board.empty_cells,
            )
        if board.setup.players == 1:
            paid = board.ended.costs[0]
            return (
                tr("You filled the spread.")
                + " "
                + (tr("Leftover cards cost {points}.", points=paid) if paid else tr("Nothing to pay."))
            )
        return ""
