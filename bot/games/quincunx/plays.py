"""What a Quincunx play scored, in words, and with muggins who got the points."""

from collections.abc import Sequence

from bot.games.card_words import short
from bot.games.presenter import Scene
from render.card_names import rank_word, suit_word
from render.language import lazy, lazyc, tr, trn
from render.text import format_number, signed
from rules.cells import CELL_NAMES
from rules.quincunx.board import Placed, Settled, View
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
    pips,
)

SUMS = (SUM, ACE_SUM, DRAW)


BONUSES = {
    PAIR: lazyc("line", "pair"),
    TRIPLE: lazyc("line", "three of a kind"),
    STRAIGHT: lazyc("line", "straight"),
    POWER: lazyc("line", "power play"),
    FLUSH: lazyc("line", "flush"),
    BOX: lazyc("line", "flush box"),
}


def _why(placed: Placed, part: Part) -> str:
    if part.kind not in SUMS or not part.neighbour:
        return ""
    own, other = pips(placed.card), pips(part.neighbour)
    return " " + tr("as {sum}", sum=f"{own}+{other} = {own + other}")


def _item(placed: Placed, part: Part) -> str:
    points = signed(part.points)
    if part.neighbour is None:
        first, *_, last = part.cells(placed.cell)
        return f"{BONUSES[part.kind]} {CELL_NAMES[first]}–{CELL_NAMES[last]} {points}"
    if part.kind == POWER:
        return tr("{suit} power play {points}", suit=suit_word(placed.card.suits), points=points)
    if part.kind == PAIR:
        return f"{BONUSES[PAIR]} {points}"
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


def settlement(scene: Scene[View], event: Settled) -> str:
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


def own_settlement(scene: Scene[View], event: Settled) -> str:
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


def others_settlement(scene: Scene[View], event: Settled) -> str:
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
