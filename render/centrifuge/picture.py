"""The Centrifuge pictures: the table with the viewer's hand, and the end of a hand."""

from collections.abc import Sequence

from render.canvas import MARGIN, WIDTH, Canvas, Sprite
from render.cards import draw_hand, hand_height, tile
from render.centrifuge.trick import INNER, LastTrick, TrickPanel, row, side_of_table, tag
from render.palette import GOLD, MUTED, PANEL, WHITE, sign_colour
from render.text import counted, drawable, format_number, signed, text
from render.widgets import Look, badge, caption, pill, score_plate, slab
from rules.cards import SUITS, Card
from rules.centrifuge.scoring import Seating, Tally
from rules.centrifuge.table import Board, Holding, View
from rules.centrifuge.tricks import playable

_GAP, _TARGET, _COUNT = 10, 84, 102
Box = tuple[int, int, int, int]


def collects(seating: Seating, position: int) -> bool:
    """Whether a position's player gains by its count. With both_teams a negative count hurts the other."""
    own = seating.scores_for[position] == seating.side(seating.seat(position))
    return (seating.polarity[position] > 0) == own


def draw(view: View, look: Look, chosen: Card | None = None, planned: bool = False) -> bytes:
    """The table as the viewer sees it. A chosen card is tried in the trick, unless it is only planned."""
    board, holding = view.board, view.shown
    if board.over and board.tally:
        return draw_tally(board.tally, board.scores, look, over=True)
    seating = board.seating
    plates = _plates(seating)
    parts: list[TrickPanel | LastTrick] = [
        TrickPanel(look, seating, board.trick, None if planned else chosen)
    ]
    if board.tricks:
        parts.append(LastTrick(look, seating, board.tricks[-1]))
    top = plates[-1][1] + plates[-1][3] + _GAP
    below = _TARGET + 8 + hand_height(len(holding.cards)) if holding else 0
    canvas = Canvas(top + sum(part.height + 6 for part in parts) + below + MARGIN - 10)

    awaited = seating.side(seating.seat(board.trick.turn))
    for side, box in enumerate(plates):
        _draw_plate(canvas, look, seating, side, board.scores[side], box, side == awaited)
        _draw_progress(canvas, board, side, box)
    for part in parts:
        part.draw(canvas, top)
        top += part.height + 6
    if holding:
        _draw_target(canvas, view, holding, top)
        lead = () if board.has_played(holding.position) else board.trick.cards
        dimmed = set(holding.cards).difference(playable(holding.cards, lead))
        draw_hand(canvas, holding.cards, top + _TARGET + 8, [chosen] if chosen else (), dimmed)
    return canvas.png()


def _plates(seating: Seating) -> list[Box]:
    columns = 2 if seating.sides in (2, 4) else 3
    width, height = (INNER - _GAP * (columns - 1)) // columns, 116 if seating.partnered else 78
    boxes = []
    for side in range(seating.sides):
        line, column = divmod(side, columns)
        left = (WIDTH - min(columns, seating.sides - line * columns) * (width + _GAP) + _GAP) // 2
        boxes.append((left + column * (width + _GAP), MARGIN + line * (height + _GAP), width, height))
    return boxes


def _polarity(sign: int) -> Sprite:
    return pill("+" if sign > 0 else "−", 22, sign_colour(sign))


def _draw_plate(
    canvas: Canvas, look: Look, seating: Seating, side: int, score: int, box: Box, lit: bool
) -> None:
    left, top, width, height = box
    seats = seating.seats_of(side)
    if len(seats) == 1:
        score_plate(canvas, look, side, score, box, lit)
    else:
        canvas.stamp(slab(width, height, PANEL, GOLD if lit else None), left + width / 2, top + height / 2)
        canvas.stamp_right(text(format_number(score), 34), left + width - 12, top + 27)
        canvas.stamp_left(
            row(text("Team", 26), *(badge(seat, 28) for seat in seats), gap=4), left + 12, top + 27
        )
    if not seating.partnered:
        return
    for at, position in enumerate(seating.scorers(side)):
        name = tag(look, seating, position, 22, width - (150 if seating.sides == 2 else 60))
        canvas.stamp_left(row(_polarity(seating.polarity[position]), name), left + 12, top + 62 + 32 * at)


def _draw_progress(canvas: Canvas, board: Board, side: int, box: Box) -> None:
    left, top, width, _ = box
    for at, position in enumerate(board.seating.scorers(side)):
        taken = board.tricks_taken(position)
        label = text(counted(taken, "trick"), 22, MUTED)
        if not board.seating.partnered:
            canvas.stamp_left(label, left + 12, top + 58)
        elif board.seating.sides == 2:
            canvas.stamp_right(label, left + width - 12, top + 62 + 32 * at)


def _draw_target(canvas: Canvas, view: View, holding: Holding, top: int) -> None:
    seating, position = view.board.seating, holding.position
    sign, suit = seating.polarity[position], SUITS[holding.ace.suits]
    y = top + _TARGET / 2
    canvas.stamp(slab(INNER, _TARGET, PANEL, radius=16), WIDTH / 2, y)
    left = canvas.stamp_left(tile(holding.ace, 66), MARGIN + 10, y) + 14
    hand, verb = side_of_table(seating, position), "collect" if collects(seating, position) else "avoid"
    aim = f"Your {hand} hand: {verb} {suit}" if hand else f"{verb.capitalize()} {suit}"
    canvas.stamp_left(text(aim, 28), left, y - 16)
    if seating.partnered:
        own = seating.scores_for[position] == seating.side(seating.seat(position))
        ours = "you" if seating.players == 2 else "your team"
        to = ours if own else "your opponent"
        note = f"{'Positive' if sign > 0 else 'Negative'}: each is {signed(sign)} for {to}"
    else:
        note = "Your secret suit: each one taken is +1"
    canvas.stamp_left(text(note, 22, sign_colour(sign) if seating.partnered else MUTED), left, y + 19)
    x = WIDTH - MARGIN - 52
    canvas.stamp(text(str(view.count(holding)), 38, WHITE), x, y - 15)
    canvas.stamp(text("so far", 22, MUTED), x, y + 21)


def draw_tally(tally: Tally, scores: Sequence[int], look: Look, over: bool = False) -> bytes:
    """A hand's last trick, then every Ace with the cards that it counted, and the scores."""
    seating = tally.seating
    last = LastTrick(look, seating, tally.last)
    block = _COUNT * seating.positions // seating.sides + (48 if seating.partnered else 0)
    top = MARGIN + 40 + last.height + 6
    canvas = Canvas(top + seating.sides * (block + _GAP) - _GAP + MARGIN)
    title = f"Game over after hand {tally.hand}" if over else f"End of hand {tally.hand}"
    caption(canvas, title, WIDTH / 2, MARGIN + 16, WHITE, 32)
    last.draw(canvas, MARGIN + 40)
    for side in range(seating.sides):
        _draw_side(canvas, tally, look, side, scores[side], over and scores[side] == max(scores), top, block)
        top += block + _GAP
    return canvas.png()


def _draw_side(
    canvas: Canvas, tally: Tally, look: Look, side: int, score: int, won: bool, top: int, height: int
) -> None:
    seating, points = tally.seating, tally.points(side)
    canvas.stamp(slab(INNER, height, PANEL, GOLD if won else None, radius=16), WIDTH / 2, top + height / 2)
    result = row(
        *([text("winner", 24, GOLD)] if won else ()),
        pill(signed(points), 24, sign_colour(points)),
        text("score", 22, MUTED),
        text(format_number(score), 30, GOLD if won else WHITE),
    )
    edge = canvas.stamp_right(result, WIDTH - MARGIN - 14, top + (28 if seating.partnered else 23))
    if seating.partnered:
        seats = seating.seats_of(side)
        name = drawable(look.names[side]) if len(seats) == 1 else "Team"
        label = [text(name, 28, WHITE, int(edge) - 130)] if name else []
        badges = [badge(seat, 30) for seat in seats]
        canvas.stamp_left(
            row(*(badges + label if len(seats) == 1 else label + badges)), MARGIN + 14, top + 28
        )
        top, edge = top + 48, WIDTH - MARGIN - 6
    for at, position in enumerate(seating.scorers(side)):
        _draw_count(canvas, tally, look, position, top + _COUNT * at, int(edge))


def _draw_count(canvas: Canvas, tally: Tally, look: Look, position: int, top: int, edge: int) -> None:
    ace, cards, seating = tally.aces[position], tally.counted[position], tally.seating
    left = canvas.stamp_left(tile(ace, 80), MARGIN + 12, top + _COUNT / 2) + 14
    if seating.partnered:
        sign = seating.polarity[position]
        words = f"{'positive' if sign > 0 else 'negative'}: {signed(tally.worth(position))}"
        edge = int(canvas.stamp_right(text(words, 24, sign_colour(sign)), edge - 8, top + 23))
    canvas.stamp_left(tag(look, seating, position, 24, int(edge - left - 12)), left, top + 23)
    for at, card in enumerate(cards):
        canvas.stamp_left(tile(card, 52), left + 60 * at, top + 69)
    if not cards:
        canvas.stamp_left(text(f"no {SUITS[ace.suits]} taken", 22, MUTED), left, top + 67)
