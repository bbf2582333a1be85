"""The Ziggurat picture: each wizard's towers, the viewer's hand and, to choose a colour, the scrapyard."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from render.canvas import INNER, MARGIN, WIDTH, Canvas
from render.hand import Hand, lettered
from render.language import lazy, lazyc, tr, trc, trn
from render.palette import BAD, GOLD, GOOD, MARKER, MUTED, PANEL, WHITE
from render.scoreboard import fate, is_lit, name_tag
from render.text import text
from render.widgets import Look, plan_mark, row, slab
from render.ziggurat.towers import PLOT_WIDTH, Plot, colour_chip, plot, plot_height
from rules.cards import EXCUSE, Card, Cards
from rules.ziggurat.combat import DAMAGE, NEEDS, blocks
from rules.ziggurat.moves import can_hit
from rules.ziggurat.state import Attack, Blocked, Board, View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, ORANGE, RED, YELLOW, colour, colours_in, ways_to_use

Place = tuple[int, int]  # a seat and one of its towers
_GAP, _NUMBERS, _HEADER, _POWERS_LINE, _HEAP = 4, 30, 44, 34, 54
_POWERS = {
    RED: lazyc("picture", "for A–5"),
    BLUE: lazyc("picture", "for 6–9"),
    YELLOW: lazyc("picture", "Crowns"),
    ORANGE: lazyc("picture", "nothing"),
    BLACK: lazyc("picture", "blocks"),
    GREEN: lazyc("picture", "wild"),
}
_LACKING = {RED: lazy("no red"), BLUE: lazy("no blue"), YELLOW: lazy("no yellow")}


class Focus(NamedTuple):
    """The steps chosen so far."""

    cards: Cards = ()
    plots: Mapping[Place, Plot] = {}
    discarding: bool = False
    heaps: Mapping[int, tuple[str, ...]] = {}  # by size, the part of the scrapyard that is being chosen from


class Marked(NamedTuple):
    """A move that isn't made: one that the viewer plans, or one in a review."""

    label: str
    cards: Cards
    target: Place | None
    note: str = ""  # under its cards, before the label


def _x_of(tower: int) -> float:
    return WIDTH / 2 + (tower - 2) * PLOT_WIDTH


def draw(view: View, look: Look, focus: Focus, marked: Sequence[Marked] = ()) -> bytes:
    board, seats = view.board, range(view.board.setup.players)
    unit = 1.2 if len(seats) <= 3 else 0.9
    heights = [_row_height(view, look, seat, unit) for seat in seats]
    top, hand = MARGIN + _NUMBERS, _hand(view, look, focus, marked)
    yard_top = top + sum(heights) + _GAP * len(seats)
    hand_top = yard_top + _HEAP * len(focus.heaps) + 4
    canvas = Canvas(hand_top + hand.height + MARGIN - 12)

    for at in range(5):
        canvas.stamp(text(tr("tower {number}", number=at + 1), 28, MUTED), _x_of(at), MARGIN + 10)
    plots = {**_plots(board, look, quiet=bool(focus.plots)), **focus.plots}
    for seat, height in enumerate(heights):
        edge = GOLD if is_lit(look, seat, awaited=seat == board.awaited) else None
        canvas.stamp(slab(INNER, height, PANEL, edge, 4), WIDTH / 2, top + height / 2)
        _draw_header(canvas, view, look, seat, top + 25)
        if height > _HEADER + 6:
            for at in range(5):
                _draw_plot(
                    canvas,
                    plots[seat, at],
                    _x_of(at),
                    top + _HEADER,
                    unit,
                    powers=_has_powers(view, look, seat),
                )
        for order, move in enumerate(marked):
            if move.target and move.target[0] == seat and board.is_in(seat):
                x, y = _x_of(move.target[1]) + 40, top + _HEADER + plot_height(unit) - 22
                canvas.overlay([(plan_mark(move.label), x - 38 * _later(marked, order), y)])
        top += height + _GAP
    for line, (size, heap) in enumerate(focus.heaps.items()):
        label = text(tr("Scrapyard, {size}-pip:", size=size), 28, MUTED)
        chips = [colour_chip(shade) for shade in colours_in(heap)] or [
            text(trc("picture", "none"), 28, MUTED)
        ]
        canvas.stamp_left(row(label, *chips, gap=6), MARGIN, yard_top + (line + 0.5) * _HEAP)
    hand.draw(canvas, hand_top)
    return canvas.png()


def _later(marked: Sequence[Marked], order: int) -> int:
    """How many moves after this one have the same target."""
    return sum(each.target == marked[order].target for each in marked[order + 1 :])


def _has_powers(view: View, look: Look, seat: int) -> bool:
    return seat == view.seat and not look.ending


def _row_height(view: View, look: Look, seat: int, unit: float) -> int:
    if not view.board.is_in(seat):
        return _HEADER + 6
    return _HEADER + plot_height(unit) + 6 + (_POWERS_LINE if _has_powers(view, look, seat) else 0)


def _draw_plot(canvas: Canvas, shown: Plot, x: float, top: int, unit: float, powers: bool) -> None:
    canvas.stamp(plot(shown, unit), x, top + plot_height(unit) / 2)
    if powers and shown.tower and not shown.owed:
        canvas.stamp(text(_POWERS[colour(shown.tower)](), 28, MUTED), x, top + plot_height(unit) + 18)


def _plots(board: Board, look: Look, quiet: bool) -> dict[Place, Plot]:
    """The towers as they stand. While a move is being chosen, the last turn's marks are left off."""
    plots = {
        (seat, at): Plot(tower, board.owed(seat, at))
        for seat, towers in enumerate(board.towers)
        for at, tower in enumerate(towers)
    }
    recent = () if quiet else board.recent
    for event in recent:
        if isinstance(event, Blocked):
            place = event.attack.owner, event.attack.tower
            plots[place] = plots[place]._replace(ring=GOOD)
        else:
            place = event.owner, event.tower
            plots[place] = plots[place]._replace(ring=MARKER, lost=plots[place].lost + event.lost)
    if (attack := board.attack) and not look.ending:
        place = attack.owner, attack.tower
        plots[place] = plots[place]._replace(ring=BAD)
    return plots


def _draw_header(canvas: Canvas, view: View, look: Look, seat: int, y: int) -> None:
    board = view.board
    canvas.stamp_right(
        text(trn("{count} point", "{count} points", board.scores[seat]), 30), WIDTH - MARGIN - 14, y
    )
    right = name_tag(canvas, look, seat, view.seat, MARGIN + 14, y, 340)
    notes = fate(look, seat)
    if not notes and not board.is_in(seat):
        notes = [text(trc("picture", "out"), 28, BAD)]
    elif not look.ending and seat != view.seat:
        notes = [text(trn("{count} card", "{count} cards", board.hand_size(seat)), 28, MUTED)]
    for note in notes:
        canvas.stamp_left(note, right + 14, y)


def _use(view: View, seat: int, card: Card) -> tuple[str, bool]:
    """A card's label, and whether it can be played."""
    board = view.board
    if isinstance(attack := board.task, Attack) and attack.owner == seat:
        useful = any(card in cards for cards in blocks(view.hand, attack.card, attack.colour, board.tens))
        return (tr("can block") if useful else tr("no help")), useful
    if card is EXCUSE:
        return tr("sure hit"), True
    if not ways_to_use(board.towers[seat], NEEDS[DAMAGE[card]]):
        return _LACKING[NEEDS[DAMAGE[card]]](), False
    return (
        (tr("deals {damage}", damage=DAMAGE[card]), True)
        if can_hit(board, seat, card)
        else (tr("no target"), False)
    )


def _hand(view: View, look: Look, focus: Focus, marked: Sequence[Marked]) -> Hand:
    if look.ending or view.board.active is None:
        return Hand(())
    if focus.cards or focus.plots or focus.heaps or focus.discarding:
        return Hand(view.hand, chosen=focus.cards, small=True)
    uses = {card: _use(view, view.seat or 0, card) for card in view.hand}
    notes = {card: text(label, 28, WHITE if playable else MUTED) for card, (label, playable) in uses.items()}
    notes |= lettered({f"{move.note} {move.label}".strip(): move.cards for move in marked})
    return Hand(view.hand, dimmed=[card for card, (_, playable) in uses.items() if not playable], notes=notes)
