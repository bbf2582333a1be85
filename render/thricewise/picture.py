"""The Thricewise picture: scores, cards waiting to be placed, the grid, and the viewer's hand."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from render.canvas import MARGIN, Canvas, Sprite, Stamp
from render.cards import slip, tile, tile_ink
from render.grid import GridLayout, Pencilled, open_cell
from render.hand import Hand
from render.palette import FADED, GOLD, GOOD, INK, MARKER, PAPER, TABLE
from render.scoreboard import Plate, Scoreboard
from render.text import signed, text
from render.widgets import Look, badge, line_between, pill, slab, tick
from rules.cards import Card
from rules.cells import Cell
from rules.thricewise.game import Board, Placed, View


def draw(
    view: View,
    look: Look,
    card: Card | None = None,
    cell: Cell | None = None,
    plans: Collection[Pencilled] = (),
    notes: Mapping[Card, Sprite] = {},
) -> bytes:
    """The table as the viewer sees it; with a card, its open cells; with a cell too, it in place.

    `notes` go under the hand, in place of its hints.
    """
    board = view.board
    trying = board.placing(view.seat or 0, card, cell) if card and cell is not None else None
    if trying and not look.hints:
        trying = trying._replace(trios=())
    latest = [] if card else list(board.placed)
    if trying:
        latest.append(trying)
    scores = Scoreboard(look, [_plate(view, seat) for seat in range(board.setup.players)], view.seat)
    open_cells = () if board.over or look.ending else board.open_cells
    layout = GridLayout([*board.grid, *open_cells], scores.bottom + 12)
    hand = _hand(view, look, picking=not (card or board.order))
    if notes:
        hand = Hand(view.hand, notes=notes)
    canvas = Canvas(layout.bottom + 6 + hand.height + MARGIN - 8)

    scores.draw(canvas)
    layout.draw_labels(canvas)
    for each, lying in board.grid.items():
        canvas.stamp(tile(lying, layout.size), *layout.middle(each))
    for each in open_cells:
        canvas.stamp(_empty_cell(board, look, each, layout.size, card, trying), *layout.middle(each))
    layout.draw_plans(canvas, [each for each in plans if each.card is not card and each.cell != cell])
    _draw_latest(canvas, layout, board, latest)
    hand.draw(canvas, layout.bottom + 6)
    return canvas.png()


def best_points(board: Board, card: Card) -> int:
    return max((board.placing(0, card, cell).points for cell in board.open_cells), default=0)


def _plate(view: View, seat: int) -> Plate:
    board = view.board
    return Plate(
        board.scores[seat],
        awaited=board.order[:1] == (seat,) or not (board.order or board.over or view.picked[seat]),
        corner=tick(28, GOOD) if view.picked[seat] else None,
        # Deferred cards are faded, and those to be placed in this turn are bright.
        below=[slip(card, paper=PAPER if seat in board.order else FADED) for card in board.face_up[seat]],
    )


def _hand(view: View, look: Look, picking: bool) -> Hand:
    if look.ending:
        return Hand(())
    best = {card: best_points(view.board, card) for card in view.hand if picking and look.hints}
    notes = {card: text(signed(points), 32, GOOD) for card, points in best.items() if points}
    return Hand(view.hand, chosen=[view.pick] if view.pick else (), notes=notes, small=not picking)


def _empty_cell(
    board: Board, look: Look, cell: Cell, size: int, card: Card | None, trying: Placed | None
) -> Sprite:
    if trying:
        return tile(trying.card, size) if cell == trying.cell else open_cell(cell, size)
    points = board.placing(0, card, cell).points if card and look.hints else 0
    return open_cell(cell, size, live=card is not None, points=points or None)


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
        stamps.append((pill(signed(points), 28, MARKER, INK, INK), (x + other_x) / 2, (y + other_y) / 2))
    canvas.overlay(stamps)
    for placed in latest:
        x, y = layout.middle(placed.cell)
        corner = x - size / 2 + 11, y - size / 2 + 11
        canvas.overlay([(slab(36, 36, TABLE, radius=18), *corner), (badge(placed.seat, 26), *corner)])


def _explained(latest: Sequence[Placed]) -> list[Placed]:
    """The last two placements that scored: more lines than theirs would be a tangle."""
    return [placed for placed in latest if placed.trios][-2:]
