"""The Quincunx pictures: the scores, the spread and the viewer's hand; and the end of a round."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from render.canvas import MARGIN, WIDTH, Canvas, Sprite, layered
from render.cards import draw_hand, hand_height, slip, tile
from render.grid import GridLayout, open_cell
from render.palette import BAD, GOLD, GOOD, MUTED, PANEL, SKY, TABLE, WHITE
from render.quincunx.marks import draw_mark, draw_marks, itemised
from render.text import counted, format_number, signed, text, wrap
from render.widgets import Look, badge, caption, score_plate, slab
from rules.cards import Card, Cards
from rules.cells import CELL_NAMES, Cell, Grid, bounds
from rules.quincunx.board import Board, Placed, RoundEnded, View
from rules.quincunx.scoring import cost

_PLATE, _GAP, _NOTE, _SLIPS = 78, 10, 29, 46
_INNER = WIDTH - 2 * MARGIN
Box = tuple[int, int, int, int]


def previews(board: Board, look: Look) -> bool:
    """Whether points may be shown before a play is made."""
    return look.hints and not board.setup.options["muggins"]


def draw(view: View, look: Look, card: Card | None = None, cell: Cell | None = None) -> bytes:
    """The table as the viewer sees it; with a card, what each cell gives; with a cell too, it in place."""
    board, hand = view.board, view.hand
    if board.over and board.ended:
        return draw_ending(board.ended, look, final=True)
    hints, grid = previews(board, look), board.grid
    latest = () if card else board.plays[-board.setup.players :]
    if card and cell is not None:
        trying = board.placing(view.seat or 0, card, cell)
        latest, grid = (trying if hints else trying.unscored(),), {**grid, cell: card}
    choosing = card if cell is None else None
    plates = _plates(board.setup.players)
    layout = _layout([*board.grid, *board.open_cells], plates)
    tries = (
        {each: board.placing(0, choosing, each) for each in board.open_cells} if choosing and hints else {}
    )
    notes = _notes(latest[-1]) if latest else []
    hand_top = layout.bottom + 12 + _NOTE * max(1, len(notes))
    canvas = Canvas(hand_top + (hand_height(len(hand)) + 38 if hand else 0) + MARGIN - 8)

    for seat, box in enumerate(plates):
        _draw_seat(canvas, look, seat, board.scores[seat], box, _status(board, seat), seat in board.waiting)
    if board.setup.players == 1:
        _draw_need(canvas, board, plates[0])
    for each in board.open_cells:
        if each in tries:
            sprite = _offer(each, layout.size, tries[each].points, tries[each].drew)
            canvas.stamp(sprite, *layout.middle(each))
        elif each not in grid:
            canvas.stamp(open_cell(each, layout.size, choosing is not None), *layout.middle(each))
    _draw_spread(canvas, layout, grid, latest, notes, badges=board.setup.players > 1)
    if any(each.drew for each in tries.values()):
        _draw_line(
            canvas, draw_mark(1), text("means that you would draw a card", 24, SKY), layout.bottom + 22
        )
    if hand:
        caption(
            canvas,
            f"Your hand would cost {cost(hand)} if the round ended now",
            WIDTH / 2,
            hand_top + 18,
            size=24,
        )
        draw_hand(canvas, hand, hand_top + 36, [card] if card else ())
    return canvas.png()


def draw_ending(ended: RoundEnded, look: Look, final: bool = False) -> bytes:
    """The full spread with its last play, and the cards that each player was left with."""
    players = len(ended.scores)
    plates = _plates(players)
    layout, notes = _layout(ended.grid, plates), _notes(ended.last)
    rows = [_slip_rows(hand) for hand in ended.hands]
    top = layout.bottom + 52 + _NOTE * len(notes)
    canvas = Canvas(top + sum(_SLIPS * len(each) + 10 for each in rows) + MARGIN - 6)

    for seat, box in enumerate(plates):
        won = final and ended.scores[seat] == max(ended.scores)
        status = "final score" if final else f"after round {ended.round}"
        _draw_seat(canvas, look, seat, ended.scores[seat], box, "winner" if won else status, won)
    if players == 1:
        _draw_notice(canvas, plates[0], "Spread filled", "the solitaire is won", good=True)
    _draw_spread(canvas, layout, ended.grid, [ended.last], notes, badges=players > 1)
    caption(canvas, "Cards left in hand", WIDTH / 2, top - 20, size=24)
    for seat, slips in enumerate(rows):
        height, y = _SLIPS * len(slips) + 4, top + 2 + _SLIPS / 2
        canvas.stamp(slab(_INNER, height, PANEL), WIDTH / 2, top + height / 2)
        canvas.stamp_left(badge(seat, 28), MARGIN + 12, y)
        paid = ended.costs[seat]
        canvas.stamp_right(text(signed(-paid), 30, BAD if paid else MUTED), WIDTH - MARGIN - 14, y)
        for at, row in enumerate(slips):
            left: float = MARGIN + 46
            for sprite in row or [text("none", 24, MUTED)]:
                left = canvas.stamp_left(sprite, left + 6, y + at * _SLIPS)
        top += height + 6
    return canvas.png()


def _slip_rows(hand: Cards) -> list[list[Sprite]]:
    rows: list[list[Sprite]] = [[]]
    for sprite in map(slip, hand):
        if sum(each.width + 6 for each in (*rows[-1], sprite)) > _INNER - 140:
            rows.append([])
        rows[-1].append(sprite)
    return rows


def _plates(players: int) -> list[Box]:
    columns = 3 if players == 3 else 2
    width = (_INNER - _GAP * (columns - 1)) // columns
    places = (divmod(seat, columns) for seat in range(players))
    return [
        (MARGIN + at * (width + _GAP), MARGIN + row * (_PLATE + _GAP), width, _PLATE) for row, at in places
    ]


def _layout(area: Collection[Cell], plates: Sequence[Box]) -> GridLayout:
    """Smaller tiles for more rows, to leave room for the hand."""
    _, top, _, bottom = bounds(area)
    return GridLayout(area, plates[-1][1] + _PLATE + 10, {5: 102, 6: 86}.get(bottom - top + 1, 116))


def _status(board: Board, seat: int) -> str:
    claim, size = board.claim, board.hand_sizes[seat]
    held = counted(size, "card")
    if claim and seat == board.plays[-1].seat:
        return "adding up" if claim.announced is None else f"announced {format_number(claim.announced)}"
    if seat in board.waiting:
        return f"to play · {held}" if board.open_cells else "to call or pass"
    return held


def _draw_seat(canvas: Canvas, look: Look, seat: int, score: int, box: Box, status: str, lit: bool) -> None:
    score_plate(canvas, look, seat, score, box, lit)
    canvas.stamp_left(text(status, 22, GOLD if lit else MUTED), box[0] + 12, box[1] + 59)


def _draw_need(canvas: Canvas, board: Board, plate: Box) -> None:
    need = board.draws_needed
    if board.over:
        _draw_notice(canvas, plate, "Out of cards", "the spread is not full", good=False)
    elif need:
        _draw_notice(canvas, plate, counted(need, "more draw"), "needed to fill the spread", good=False)
    else:
        _draw_notice(canvas, plate, "Enough cards", "to fill the spread", good=True)


def _draw_notice(canvas: Canvas, plate: Box, headline: str, detail: str, good: bool) -> None:
    """The solitaire's second plate."""
    left, top, width, height = plate
    x = left + width + _GAP + width / 2
    canvas.stamp(slab(width, height, PANEL), x, top + height / 2)
    canvas.stamp(text(headline, 28, GOOD if good else SKY), x, top + 27)
    canvas.stamp(text(detail, 22, MUTED), x, top + 59)


@lru_cache(maxsize=768)
def _offer(cell: Cell, size: int, points: int, drew: int) -> Sprite:
    empty = open_cell(cell, size, live=True, points=points)
    return (
        layered(size, size, [(empty, size / 2, size / 2), (draw_mark(drew), size - 17, 21)])
        if drew
        else empty
    )


@lru_cache(maxsize=128)
def _owned(card: Card, size: int, seat: int) -> Sprite:
    """A tile with its player's badge in the corner."""
    corner = [(slab(30, 30, TABLE, radius=15), 13, 13), (badge(seat, 22), 13, 13)]
    return layered(size, size, [(tile(card, size), size / 2, size / 2), *corner])


@lru_cache(maxsize=64)
def _notes(placed: Placed) -> Sequence[str]:
    """The play's sum, in lines that break between its parts."""
    if not placed.parts:
        return []
    first, *rest = itemised(placed)
    lines = [f"{CELL_NAMES[placed.cell]} scores {format_number(placed.points)}: {first}"]
    for item in rest:
        if len(wrap(joined := f"{lines[-1]}, {item}", 23, _INNER - 40)) == 1:
            lines[-1] = joined
        else:
            lines[-1:] = [lines[-1] + ",", item]
    return lines


def _draw_line(canvas: Canvas, mark: Sprite, label: Sprite, y: float) -> None:
    """A centred line of text after a small mark."""
    left = (WIDTH - mark.width - 8 - label.width) // 2
    canvas.stamp_left(label, canvas.stamp_left(mark, left, y) + 8, y)


def _draw_spread(
    canvas: Canvas,
    layout: GridLayout,
    grid: Grid,
    latest: Sequence[Placed],
    notes: Sequence[str],
    badges: bool,
) -> None:
    """The cards, who played the latest ones, and what the very last one made."""
    layout.draw_labels(canvas)
    # A play with parts needs its corners for their points, and has its badge in the notes.
    owners = {placed.cell: placed.seat for placed in latest[: -1 if notes else None] if badges}
    for cell, card in grid.items():
        sprite = _owned(card, layout.size, owners[cell]) if cell in owners else tile(card, layout.size)
        canvas.stamp(sprite, *layout.middle(cell))
    if latest:
        draw_marks(canvas, layout, grid, latest[-1])
    for at, words in enumerate(notes):
        y = layout.bottom + 22 + _NOTE * at
        if badges and not at:
            _draw_line(canvas, badge(latest[-1].seat, 22), text(words, 23, WHITE), y)
        else:
            caption(canvas, words, WIDTH / 2, y, WHITE, 23)
