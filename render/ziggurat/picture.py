"""The Ziggurat picture: each wizard's towers, the scrapyard, and the viewer's hand."""

from collections.abc import Mapping
from typing import NamedTuple

from render.canvas import MARGIN, WIDTH, Canvas, Sprite
from render.cards import draw_hand, hand_height, slip
from render.palette import BAD, GOLD, GOOD, MARKER, MUTED, PANEL, WHITE
from render.text import counted, text
from render.widgets import Look, badge, name_tag, slab
from render.ziggurat.towers import Plot, heap, plot, plot_height
from rules.cards import EXCUSE, Card, Cards
from rules.ziggurat.combat import DAMAGE, NEEDS, blocks
from rules.ziggurat.moves import can_hit
from rules.ziggurat.state import Attack, Blocked, Board, View
from rules.ziggurat.towers import COLOURS, ways_to_use

Place = tuple[int, int]  # a seat and one of its towers
_INSIDE = WIDTH - 2 * MARGIN
_GAP, _HEADER, _SIDE, _BANNER, _YARD = 4, 46, 148, 42, 110


class Focus(NamedTuple):
    """The steps chosen so far."""

    cards: Cards = ()
    plots: Mapping[Place, Plot] = {}
    discarding: bool = False


def draw(view: View, look: Look, focus: Focus) -> bytes:
    board = view.board
    players = board.setup.players
    # With four or five, names go beside the towers instead of above them.
    roomy = players <= 3
    width = 132 if roomy else 104
    row = plot_height(width) + (_HEADER + 8 if roomy else 10)
    banner = _banner(board)
    yard_top = MARGIN - 4 + players * (row + _GAP) + (_BANNER if banner else 0)
    hand_top = yard_top + _YARD + 8
    canvas = Canvas(hand_top + (hand_height(len(view.hand)) + 28 if view.hand else 0) + MARGIN - 10)

    plots = {**_plots(board, quiet=bool(focus.plots)), **focus.plots}
    for seat in range(players):
        top = MARGIN - 4 + seat * (row + _GAP)
        edge = GOLD if seat in (board.awaited, board.winner) else None
        canvas.stamp(slab(_INSIDE, row, PANEL, edge), WIDTH / 2, top + row / 2)
        (_draw_header if roomy else _draw_side)(canvas, view, look, seat, top)
        for at in range(5):
            x = WIDTH - MARGIN - 6 - (4.5 - at) * width
            canvas.stamp(
                plot(plots[seat, at], at + 1, width),
                x,
                top + row - (7 if roomy else 5) - plot_height(width) / 2,
            )
    left = (WIDTH - sum(part.width + 8 for part in banner) + 8) / 2
    for part in banner:
        left = canvas.stamp_left(part, left, yard_top - _BANNER / 2 - 3) + 8
    _draw_scrapyard(canvas, board, yard_top)
    if view.hand:
        _draw_hand(canvas, view, focus, hand_top)
    return canvas.png()


def _plots(board: Board, quiet: bool) -> dict[Place, Plot]:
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
            plots[place] = plots[place]._replace(ring=GOOD, note="blocked")
        else:
            place = event.owner, event.tower
            plots[place] = plots[place]._replace(ring=MARKER, lost=event.lost)
    if attack := board.attack:
        place = attack.owner, attack.tower
        plots[place] = plots[place]._replace(ring=BAD, note="target")
    return plots


def _banner(board: Board) -> list[Sprite]:
    if attack := board.attack:
        aim = text(f"tower {attack.tower + 1}: {DAMAGE[attack.card]} damage", 26, BAD)
        return [
            badge(attack.seat, 28),
            slip(attack.card),
            text("attacks", 26, BAD),
            badge(attack.owner, 28),
            aim,
        ]
    if board.active is None and board.winner is None:
        return [text("A tie for first place: nobody wins", 26, GOLD)]
    return []


def _holding(view: View, seat: int) -> Sprite:
    board = view.board
    if seat == board.winner:
        return text("winner", 22, GOLD)
    if not board.is_in(seat):
        return text("out", 22, BAD)
    held = counted(board.hand_size(seat), "card")
    return text(f"you · {held}" if seat == view.seat else held, 22, MUTED)


def _unit(score: int) -> Sprite:
    return text("point" if score == 1 else "points", 22, MUTED)


def _draw_header(canvas: Canvas, view: View, look: Look, seat: int, top: int) -> None:
    score, y = view.board.scores[seat], top + 27
    edge = canvas.stamp_right(_unit(score), WIDTH - MARGIN - 14, y + 3)
    canvas.stamp_right(text(str(score), 34), edge - 4, y)
    right = name_tag(canvas, look, seat, MARGIN + 14, y, 370, 28)
    canvas.stamp_left(_holding(view, seat), right + 14, y + 2)


def _draw_side(canvas: Canvas, view: View, look: Look, seat: int, top: int) -> None:
    score, left = view.board.scores[seat], MARGIN + 10
    name_tag(canvas, look, seat, left, top + 27, _SIDE - 12, 23)
    right = canvas.stamp_left(text(str(score), 38), left, top + 70)
    canvas.stamp_left(_unit(score), right + 4, top + 75)
    canvas.stamp_left(_holding(view, seat), left, top + 114)


def _draw_scrapyard(canvas: Canvas, board: Board, top: int) -> None:
    canvas.stamp(slab(_INSIDE, _YARD, PANEL), WIDTH / 2, top + _YARD / 2)
    canvas.stamp_left(text("Scrapyard", 22, MUTED), MARGIN + 12, top + 18)
    edge = canvas.stamp_right(
        text(f"· discards {len(board.discards)}", 22, MUTED), WIDTH - MARGIN - 12, top + 18
    )
    pile = text(f"Pile {board.pile_size}", 22, BAD if board.pile_size <= 5 else WHITE)
    canvas.stamp_right(pile, edge - 4, top + 18)
    for at, shade in enumerate(COLOURS):
        counts = tuple(pyramids.count(shade) for pyramids in board.scrapyard)
        canvas.stamp(heap(shade, counts), WIDTH / 2 + (at - 2.5) * 110, top + 70)


def _use(view: View, seat: int, card: Card) -> tuple[str, bool]:
    """A card's label, and whether it can be played."""
    board = view.board
    if isinstance(attack := board.task, Attack) and attack.owner == seat:
        useful = any(card in cards for cards in blocks(view.hand, attack.card, attack.colour, board.tens))
        return ("can block" if useful else "no help"), useful
    if card is EXCUSE:
        return "sure hit", True
    if not ways_to_use(board.towers[seat], NEEDS[DAMAGE[card]]):
        return f"need {NEEDS[DAMAGE[card]]}", False
    return (f"deals {DAMAGE[card]}", True) if can_hit(board, seat, card) else ("no target", False)


def _draw_hand(canvas: Canvas, view: View, focus: Focus, top: int) -> None:
    over = view.board.active is None
    uses = {} if over else {card: _use(view, view.seat or 0, card) for card in view.hand}
    dimmed = [card for card, (_, playable) in uses.items() if not playable and not focus.discarding]
    middles = draw_hand(canvas, view.hand, top, focus.cards, dimmed)
    for (x, _), (label, playable) in zip(middles, uses.values(), strict=False):
        canvas.stamp(text(label, 22, WHITE if playable else MUTED), x, top + hand_height(len(view.hand)) + 14)
