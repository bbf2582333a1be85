"""The Quincunx pictures: the scores, the spread and the viewer's hand; and the end of a round."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from render.canvas import INNER, MARGIN, WIDTH, Canvas, Sprite, layered
from render.cards import slip, tile
from render.grid import GridLayout, Pencilled, open_cell
from render.hand import Hand
from render.language import tr, trc, trn
from render.palette import BAD, GOOD, MUTED, PANEL, SKY, TABLE, sign_colour
from render.quincunx.marks import draw_mark, draw_marks
from render.scoreboard import Plate, Scoreboard, flowed
from render.text import signed, text
from render.widgets import Look, badge, caption, pill, row, slab
from rules.cards import Card
from rules.cells import Cell, Grid, bounds
from rules.quincunx.board import Board, Placed, RoundEnded, View

_SLIPS = 46


def previews(board: Board, look: Look) -> bool:
    """Whether points may be shown before a play is made."""
    return look.hints and not board.setup.options["muggins"]


def appeal(board: Board, placed: Placed) -> tuple[int, int]:
    """How plays are ranked for hints: by points, but draws come first in a solitaire that needs them."""
    short_of_cards = board.setup.players == 1 and board.draws_needed > 0
    return (placed.drew if short_of_cards else 0), placed.points


def best_play(board: Board, card: Card) -> Placed:
    return max(
        (board.placing(0, card, cell) for cell in board.open_cells), key=lambda placed: appeal(board, placed)
    )


def draw(
    view: View,
    look: Look,
    card: Card | None = None,
    cell: Cell | None = None,
    plans: Collection[Pencilled] = (),
    ringed: Collection[Card] = (),
) -> bytes:
    """The table as the viewer sees it; with a card, what each cell gives; with a cell too, it in place."""
    board = view.board
    if board.over and board.ended:
        return draw_ending(board.ended, look, view.seat)
    hints, grid = previews(board, look), board.grid
    latest = () if card else board.plays[-board.setup.players :]
    if latest and (plans or (view.seat in board.waiting and latest[-1].seat != view.seat)):
        latest = (*latest[:-1], latest[-1].unscored())  # its marks would hide cards that the decision needs
    if card and cell is not None:
        trying = board.placing(view.seat or 0, card, cell)
        latest, grid = (trying if hints else trying.unscored(),), {**grid, cell: card}
    scores = Scoreboard(look, [_plate(board, seat) for seat in range(board.setup.players)], view.seat)
    layout, hand = (
        _layout([*board.grid, *board.open_cells], scores),
        _hand(view, look, [card] if card else ringed),
    )
    canvas = Canvas(layout.bottom + 6 + hand.height + MARGIN - 8)

    scores.draw(canvas)
    if board.setup.players == 1:
        canvas.stamp(_need(board), WIDTH - MARGIN - scores.plate_width / 2, MARGIN + 27)
    for each in board.open_cells:
        if card and cell is None and hints:
            offer = board.placing(0, card, each)
            canvas.stamp(_offer(each, layout.size, offer.points, offer.drew), *layout.middle(each))
        elif each not in grid:
            canvas.stamp(open_cell(each, layout.size, live=bool(card) and cell is None), *layout.middle(each))
    _draw_spread(canvas, layout, grid, latest, badges=board.setup.players > 1)
    layout.draw_plans(canvas, plans)
    hand.draw(canvas, layout.bottom + 6)
    return canvas.png()


def draw_ending(ended: RoundEnded, look: Look, viewer: int | None) -> bytes:
    """The full spread with its last play, and the cards that each player was left with."""
    scores = Scoreboard(look, [Plate(score) for score in ended.scores], viewer)
    layout = GridLayout(ended.grid, scores.bottom + 12, largest=92)
    leftovers = [
        flowed([slip(card) for card in hand] or [text(trc("picture", "none"), 28, MUTED)], INNER - 150)
        for hand in ended.hands
    ]
    top = layout.bottom + 46
    canvas = Canvas(top + sum(_SLIPS * len(lines) + 10 for lines in leftovers) + MARGIN - 6)

    scores.draw(canvas)
    _draw_spread(canvas, layout, ended.grid, [ended.last], badges=len(ended.scores) > 1)
    caption(canvas, tr("Cards left in hand"), WIDTH / 2, top - 22)
    for seat, lines in enumerate(leftovers):
        height, y = _SLIPS * len(lines) + 4, top + 2 + _SLIPS / 2
        canvas.stamp(slab(INNER, height, PANEL), WIDTH / 2, top + height / 2)
        canvas.stamp_left(badge(seat, 30), MARGIN + 12, y)
        paid = ended.costs[seat]
        canvas.stamp_right(text(signed(-paid), 32, BAD if paid else MUTED), WIDTH - MARGIN - 14, y)
        for at, sprites in enumerate(lines):
            canvas.stamp_left(row(*sprites, gap=4), MARGIN + 52, y + at * _SLIPS)
        top += height + 6
    return canvas.png()


def _plate(board: Board, seat: int) -> Plate:
    """With the total that its player has announced, while it can be called."""
    mark = None
    if board.claim and board.claim.announced is not None and board.plays[-1].seat == seat:
        mark = pill(f"{signed(board.claim.announced)}?", 28)
    return Plate(board.scores[seat], awaited=seat in board.waiting, mark=mark)


def _layout(area: Collection[Cell], scores: Scoreboard) -> GridLayout:
    """Smaller tiles for more rows, to leave room for the hand."""
    _, top, _, bottom = bounds(area)
    return GridLayout(area, scores.bottom + 12, largest={5: 100, 6: 84}.get(bottom - top + 1, 116))


def _hand(view: View, look: Look, chosen: Collection[Card]) -> Hand:
    board = view.board
    if look.ending:
        return Hand(())
    if chosen or board.announcing or not board.open_cells:
        return Hand(view.hand, chosen=chosen, small=True)
    if not previews(board, look):
        return Hand(view.hand)
    best = {card: best_play(board, card) for card in view.hand}
    return Hand(view.hand, notes={card: _gist(placed.points, placed.drew) for card, placed in best.items()})


def _gist(points: int, drew: int) -> Sprite:
    label = text(signed(points), 30, sign_colour(points))
    return row(label, draw_mark(drew), gap=3) if drew else label


def _need(board: Board) -> Sprite:
    if board.over:
        return text(tr("Out of cards"), 30, BAD)
    if board.draws_needed:
        return text(trn("{count} draw needed", "{count} draws needed", board.draws_needed), 30, SKY)
    return text(tr("Enough cards"), 30, GOOD)


@lru_cache(maxsize=768)
def _offer(cell: Cell, size: int, points: int, drew: int) -> Sprite:
    empty = open_cell(cell, size, live=True, points=points)
    if not drew:
        return empty
    return layered(size, size, [(empty, size / 2, size / 2), (draw_mark(drew), size - 15, 19)])


@lru_cache(maxsize=128)
def _owned(card: Card, size: int, seat: int) -> Sprite:
    """A tile with its player's badge in the corner."""
    corner = [(slab(34, 34, TABLE, radius=17), 15, 15), (badge(seat, 26), 15, 15)]
    return layered(size, size, [(tile(card, size), size / 2, size / 2), *corner])


def _draw_spread(
    canvas: Canvas, layout: GridLayout, grid: Grid, latest: Sequence[Placed], badges: bool
) -> None:
    """The cards, who played the latest ones, and what the very last one made."""
    layout.draw_labels(canvas)
    owners = {placed.cell: placed.seat for placed in latest if badges}
    for cell, card in grid.items():
        sprite = _owned(card, layout.size, owners[cell]) if cell in owners else tile(card, layout.size)
        canvas.stamp(sprite, *layout.middle(cell))
    if latest:
        draw_marks(canvas, layout, grid, latest[-1])
