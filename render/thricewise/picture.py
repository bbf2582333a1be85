"""The Thricewise picture: scores, cards waiting to be placed, the grid, and the viewer's hand."""

from collections import Counter
from collections.abc import Sequence

from render.canvas import MARGIN, WIDTH, Canvas, Stamp
from render.cards import draw_hand, hand_height, slip, tile, tile_ink
from render.grid import GridLayout, open_cell
from render.palette import GOLD, GOOD, INK, MARKER, MUTED, TABLE
from render.text import signed, text, wrap
from render.widgets import Look, badge, caption, line_between, pill, score_plate, slab, tick
from rules.cards import SUITS, Card
from rules.cells import CELL_NAMES, Cell
from rules.thricewise.game import Board, Placed, View
from rules.thricewise.scoring import Trio

_PLATE, _SLIPS, _GAP = 54, 42, 10


def kind_name(trio: Trio) -> str:
    return f"{SUITS[trio.kind]} flush" if trio.kind in SUITS else trio.kind


def draw(view: View, look: Look, card: Card | None = None, cell: Cell | None = None) -> bytes:
    """The table as the viewer sees it; with a card, its open cells; with a cell too, it in place."""
    board = view.board
    trying = board.placing(view.seat or 0, card, cell) if card and cell is not None else None
    if trying and not look.hints:
        trying = trying._replace(trios=())
    latest = [] if card else list(board.placed)
    if trying:
        latest.append(trying)
    plates = _plates(board)
    grid_top = max(top + height for _, top, _, height in plates) + 12
    layout = GridLayout([*board.grid, *(() if board.over else board.open_cells)], grid_top)
    notes = _notes(latest)
    hand_top = layout.bottom + 10 + 32 * len(notes)
    canvas = Canvas(hand_top + (hand_height(len(view.hand)) + 38 if view.hand else 0) + MARGIN - 8)

    for seat, box in enumerate(plates):
        _draw_seat(canvas, view, look, seat, box)
    _draw_grid(canvas, layout, board, look, card, trying)
    _draw_latest(canvas, layout, board, latest)
    for at, (seat, words) in enumerate(notes):
        label = text(words, 24, MARKER)
        left = canvas.stamp_left(label, (WIDTH - label.width) // 2 + 16, layout.bottom + 22 + 32 * at)
        canvas.stamp_right(badge(seat, 24), left - label.width - 8, layout.bottom + 22 + 32 * at)
    if view.hand:
        caption(canvas, "Your hand", WIDTH / 2, hand_top + 18, size=24)
        draw_hand(canvas, view.hand, hand_top + 36, [view.pick] if view.pick else ())
    return canvas.png()


def _plates(board: Board) -> list[tuple[int, int, int, int]]:
    players = board.setup.players
    columns = 2 if players in (2, 4) else 3
    width = (WIDTH - 2 * MARGIN - _GAP * (columns - 1)) // columns
    boxes, top = [], MARGIN
    for first in range(0, players, columns):
        row = board.face_up[first : first + columns]
        height = _PLATE + _SLIPS * max(-(-len(cards) // _slips_across(width)) for cards in row)
        left = (WIDTH - len(row) * (width + _GAP) + _GAP) // 2
        boxes += [(left + at * (width + _GAP), top, width, height + 22) for at in range(len(row))]
        top += height + 22 + _GAP
    return boxes


def _slips_across(width: int) -> int:
    return (width - 16) // 96


def _status(view: View, seat: int) -> str:
    board = view.board
    if board.over:
        return "set aside" if board.face_up[seat] else ""
    if seat in board.order:
        return ("placing now", "places next", "places 3rd", "places 4th", "places 5th")[
            board.order.index(seat)
        ]
    if board.order:
        return "tied: deferred" if board.face_up[seat] else "placed"
    status = "picked" if view.picked[seat] else "picking"
    return f"{status} · deferred" if board.face_up[seat] else status


def _draw_seat(canvas: Canvas, view: View, look: Look, seat: int, box: tuple[int, int, int, int]) -> None:
    board = view.board
    left, top, width, _ = box
    awaited = board.order[:1] == (seat,) or not (board.order or board.over or view.picked[seat])
    won = board.over and board.scores[seat] == max(board.scores)
    score_plate(canvas, look, seat, board.scores[seat], box, awaited or won)
    status = "winner" if won else _status(view, seat)
    colour = GOOD if view.picked[seat] else MUTED
    if awaited or won:
        colour = GOLD
    right = canvas.stamp_left(text(status, 22, colour), left + 12, top + 59)
    if view.picked[seat] and not board.face_up[seat]:
        canvas.stamp_left(tick(20, GOOD), right + 6, top + 59)
    for at, card in enumerate(board.face_up[seat]):
        row, column = divmod(at, _slips_across(width))
        canvas.stamp_left(slip(card), left + 12 + column * 96, top + 93 + row * _SLIPS)


def _draw_grid(
    canvas: Canvas, layout: GridLayout, board: Board, look: Look, card: Card | None, trying: Placed | None
) -> None:
    layout.draw_labels(canvas)
    for cell, lying in board.grid.items():
        canvas.stamp(tile(lying, layout.size), *layout.middle(cell))
    if board.over:
        return
    choosing = card is not None and trying is None
    for cell in board.open_cells:
        if trying and cell == trying.cell:
            canvas.stamp(tile(trying.card, layout.size), *layout.middle(cell))
            continue
        points = board.placing(0, card, cell).points if card and choosing and look.hints else 0
        canvas.stamp(open_cell(cell, layout.size, choosing, points or None), *layout.middle(cell))


def _draw_latest(canvas: Canvas, layout: GridLayout, board: Board, latest: Sequence[Placed]) -> None:
    """Highlight the scoring lines, ring the last card, and mark each new card with its player."""
    if not latest:
        return
    size, last = layout.size, latest[-1]
    cards = {**board.grid, last.cell: last.card}
    lines: Counter[tuple[Cell, Cell, Cell]] = Counter()
    landed = {}
    for placed in _explained(latest):
        for trio in placed.trios:
            lines[trio.cells] += trio.points
            landed[trio.cells] = placed.cell
    stamps: list[Stamp] = [
        line_between(layout.middle(first), layout.middle(end), size // 3, MARKER) for first, _, end in lines
    ]
    stamps += [(tile_ink(cards[cell], size), *layout.middle(cell)) for cell in sorted(set().union(*lines))]
    stamps.append((slab(size + 12, size + 12, None, GOLD, 8, size // 9 + 6), *layout.middle(last.cell)))
    taken = set()
    for cells, points in lines.items():
        # In the gap between two cards, away from the new one, where it hides the least.
        gaps = sorted([cells[:2], cells[1:]], key=lambda gap: (sum(gap) in taken, landed[cells] in gap))
        taken.add(sum(gaps[0]))
        (x, y), (other_x, other_y) = map(layout.middle, gaps[0])
        stamps.append((pill(signed(points), 24, MARKER, INK, INK), (x + other_x) / 2, (y + other_y) / 2))
    canvas.overlay(stamps)
    for placed in latest:
        x, y = layout.middle(placed.cell)
        corner = x - size / 2 + 11, y - size / 2 + 11
        canvas.overlay([(slab(34, 34, TABLE, radius=17), *corner), (badge(placed.seat, 24), *corner)])


def _explained(latest: Sequence[Placed]) -> list[Placed]:
    """The last two placements that scored: more lines than theirs would be a tangle."""
    return [placed for placed in latest if placed.trios][-2:]


def _notes(latest: Sequence[Placed]) -> list[tuple[int, str]]:
    notes = []
    for placed in _explained(latest):
        parts = " + ".join(f"{kind_name(trio)} {trio.points}" for trio in placed.trios)
        total = f" = {placed.points}" if len(placed.trios) > 1 else ""
        words = f"{CELL_NAMES[placed.cell]}: {parts}{total}"
        notes += [(placed.seat, line) for line in wrap(words, 24, WIDTH - 2 * MARGIN - 36)]
    return notes
