"""How a game of Quincunx stands, and what has happened in it."""

from collections.abc import Sequence

from bot.games.card_words import cards_of, short
from bot.games.grids import grid_layout, placed_words
from bot.games.presenter import Concern, Narrator, Scene, Turn
from bot.text import labelled, listed
from render.card_names import rank_word, suit_word
from render.language import lazy, lazyc, tr, trn
from render.text import format_number, signed
from rules.cards import Cards
from rules.cells import CELL_NAMES
from rules.game import Event, Setup
from rules.quincunx.board import Announced, Declined, Placed, RoundEnded, Settled, Stranded, View, deal_for
from rules.quincunx.scoring import (
    ACE_SUM,
    BOX,
    DRAW,
    FLUSH,
    PAIR,
    POWER,
    STRAIGHT,
    SUM,
    TRIPLE,
    Part,
    cost,
    pips,
)

_SUMS = (SUM, ACE_SUM, DRAW)
_BONUSES = {
    PAIR: lazyc("line", "pair"),
    TRIPLE: lazyc("line", "three of a kind"),
    STRAIGHT: lazyc("line", "straight"),
    POWER: lazyc("line", "power play"),
    FLUSH: lazyc("line", "flush"),
    BOX: lazyc("line", "flush box"),
}


def _why(placed: Placed, part: Part) -> str:
    if part.kind not in _SUMS or not part.neighbour:
        return ""
    own, other = pips(placed.card), pips(part.neighbour)
    return " " + tr("as {sum}", sum=f"{own}+{other} = {own + other}")


def _item(placed: Placed, part: Part) -> str:
    points = signed(part.points)
    if part.neighbour is None:
        first, *_, last = part.cells(placed.cell)
        return f"{_BONUSES[part.kind]} {CELL_NAMES[first]}–{CELL_NAMES[last]} {points}"
    if part.kind == POWER:
        return tr("{suit} power play {points}", suit=suit_word(placed.card.suits), points=points)
    if part.kind == PAIR:
        return f"{_BONUSES[PAIR]} {points}"
    rank = rank_word(part.neighbour)
    return (
        tr("{points} beside the same-suit {rank}", points=points, rank=rank)
        if part.kind == ACE_SUM
        else tr("{points} beside the {rank}", points=points, rank=rank)
    )


def _draws(placed: Placed, draws: Sequence[Part], sums: bool) -> str:
    if not placed.drew:
        return tr("no card left to draw")
    rank, *others = {rank_word(part.neighbour) for part in draws if part.neighbour}
    if others:
        return tr("draw {number} for sums of 11 or 20", number=placed.drew)
    said = trn(
        "draw {number} beside the {rank}",
        "draw {number} beside the {rank}s",
        len(draws),
        number=placed.drew,
        rank=rank,
    )
    return said + (_why(placed, draws[0]) if sums else "")


def account(placed: Placed, sums: bool = False) -> str:
    """As in "**+24** (+4 beside the 8, straight b2–d2 +20)". `sums` adds why: "as 6+8 = 14"."""
    scoring = (part for part in placed.parts if part.kind != DRAW)
    items = [_item(placed, part) + (_why(placed, part) if sums else "") for part in scoring]
    if draws := [part for part in placed.parts if part.kind == DRAW]:
        items.append(_draws(placed, draws, sums))
    points = f"**{signed(placed.points)}**"
    return f"{points} ({', '.join(items)})" if items else points


def play_words(placed: Placed) -> str:
    return tr("{card} at {cell}", card=short(placed.card), cell=CELL_NAMES[placed.cell])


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


def _settlement(scene: Scene[View], event: Settled) -> str:
    placed, who, points = event.placed, scene.who(event.placed.seat), format_number(event.kept)
    penalty, missed = event.penalty, event.shortfall
    said = [tr("{play} was worth {worth}.", play=play_words(placed), worth=account(placed))]
    if penalty:
        said.append(
            tr(
                "{who} scores {points}, after losing {penalty} for announcing too much.",
                who=who,
                points=points,
                penalty=penalty,
            )
        )
    elif missed and event.caller is None:
        said.append(
            tr(
                "{who} scores {points}; nobody took the other {missed}.",
                who=who,
                points=points,
                missed=missed,
            )
        )
    else:
        said.append(tr("{who} scores {points}.", who=who, points=points))
    if event.caller is not None and missed:
        said.insert(
            0,
            tr(
                "Muggins! {who} named the true total and takes **{missed}**.",
                who=scene.who(event.caller),
                missed=missed,
            ),
        )
    elif event.caller is not None:
        said.insert(
            0, tr("{who} named the true total, but there was nothing to take.", who=scene.who(event.caller))
        )
    return " ".join(said)


def _own_settlement(scene: Scene[View], event: Settled) -> str:
    """Whoever added up wrongly is shown the parts."""
    placed, points, penalty, missed = event.placed, format_number(event.kept), event.penalty, event.shortfall
    worth = f"**{signed(placed.points)}**" if event.announced == placed.points else account(placed)
    cell = CELL_NAMES[placed.cell]
    if event.caller is not None and missed:
        who = scene.who(event.caller)
        return tr(
            "Muggins! Your {cell} was worth {worth}. {who} took the **{missed}** that you missed.",
            cell=cell,
            worth=worth,
            who=who,
            missed=missed,
        )
    scored = tr("You scored {points}.", points=points)
    if penalty:
        scored = tr(
            "You scored {points}, after losing {penalty} for announcing too much.",
            points=points,
            penalty=penalty,
        )
    return tr("Your {cell} was worth {worth}.", cell=cell, worth=worth) + " " + scored


def _others_settlement(scene: Scene[View], event: Settled) -> str:
    placed, points, penalty = event.placed, format_number(event.kept), event.penalty
    cell, who, worth = CELL_NAMES[placed.cell], scene.who(placed.seat), signed(placed.points)
    if event.caller is not None and event.shortfall:
        own = lazy("Muggins! You took the **{missed}** that {other} missed at {cell}.")
        other = lazy("Muggins! {who} took the **{missed}** that {other} missed at {cell}.")
        return scene.about(event.caller, own, other, missed=event.shortfall, other=who, cell=cell)
    if penalty:
        return tr(
            "{who} announced too much for {cell}, worth {worth}, so loses {penalty} and scores {points}.",
            who=who,
            cell=cell,
            worth=worth,
            penalty=penalty,
            points=points,
        )
    return tr(
        "{cell} was worth {worth}, and {who} scores {points}.", cell=cell, worth=worth, who=who, points=points
    )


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
                return _settlement(scene, event)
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
                gist += dict.fromkeys(_BONUSES[each.kind]() for each in event.parts if each.kind not in _SUMS)
                if event.drew:
                    gist.append(tr("draw {number}", number=event.drew))
                return labelled(
                    placed_words(scene, event.seat, event.card, event.cell), f"{', '.join(gist)}."
                )
            case Settled(placed):
                return (_own_settlement if placed.seat == scene.viewer else _others_settlement)(scene, event)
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
