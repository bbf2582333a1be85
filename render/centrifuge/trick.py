"""A Centrifuge trick, drawn so that it explains who takes it."""

from render.canvas import INNER, WIDTH, Canvas, Sprite
from render.cards import ringed, slip, tile
from render.language import lazyc, tr, trc
from render.palette import GOLD, LINE, MUTED, PANEL, WHITE, sign_colour
from render.scoreboard import flowed
from render.text import signed, text
from render.widgets import TEAMS, Look, badge, column, pill, row, slab, suit_chip
from rules.cards import CROWN, Card
from rules.centrifuge.scoring import Seating
from rules.centrifuge.tricks import WORTH, Trick, judge

_TILE = {3: 124, 4: 120, 5: 108, 6: 92}  # by the number of positions
SIDES = {"right": lazyc("which of two hands", "right"), "left": lazyc("which of two hands", "left")}


def side_of_table(seating: Seating, position: int) -> str:
    """Which of a player's two hands a position is, or "" when each has one."""
    if seating.players > 2:
        return ""
    return "right" if seating.polarity[position] > 0 else "left"


def position_tag(seating: Seating, position: int) -> Sprite:
    """A position's badge, with which hand it is, or with its team's letter and its sign among partners."""
    seat = seating.seat(position)
    if hand := side_of_table(seating, position):
        return row(badge(seat, 32), text(SIDES[hand](), 28, MUTED), gap=5)
    if seating.partnered:
        label = TEAMS[seating.side(seat)] + ("+" if seating.polarity[position] > 0 else "−")
        return row(badge(seat, 32), text(label, 28, MUTED), gap=5)
    return badge(seat, 32)


def _legend(lead: Card) -> Sprite:
    adds = row(suit_chip(lead.suits[0], 42), text(trc("picture", "adds"), 30, sign_colour(1)))
    if lead.rank == CROWN:
        return row(adds, text(tr("all others subtract"), 30, sign_colour(-1)), gap=36)
    return row(
        adds,
        row(suit_chip(lead.suits[1], 42), text(trc("picture", "subtracts"), 30, sign_colour(-1))),
        gap=36,
    )


def _rule(trick: Trick) -> str:
    total, extreme, _, _ = judge(trick.cards)
    if not total:
        return tr("so a bust") if trick.complete else tr("no winner yet")
    if trick.taker is not None and len(extreme) == 1:
        return tr("highest wins") if total > 0 else tr("lowest wins")
    if trick.taker is not None:
        return tr("highest tie, won on suit") if total > 0 else tr("lowest tie, won on suit")
    if trick.complete:
        return tr("highest tie: a bust") if total > 0 else tr("lowest tie: a bust")
    return tr("highest tie, no winner yet") if total > 0 else tr("lowest tie, no winner yet")


def _ruling(trick: Trick) -> Sprite:
    total = judge(trick.cards).total
    said = (
        text(tr("Total"), 32, WHITE),
        pill(signed(total), 32, sign_colour(total)),
        text(_rule(trick), 32, WHITE),
    )
    return row(*said, gap=12)


def last_trick(seating: Seating, trick: Trick) -> Sprite:
    """On one line: each card with its player, the taker's ringed, and the total."""
    cards = []
    for place, card in enumerate(trick.cards):
        position, face = trick.position(place), slip(card, 40)
        own = row(
            badge(seating.seat(position), 22), ringed(face, gap=4) if position == trick.taker else face, gap=2
        )
        cards.append(own)
    total = judge(trick.cards).total
    label = text(tr("Bust:") if trick.taker is None else tr("Last:"), 28, MUTED)
    parts = [label, *cards, pill(signed(total), 28, sign_colour(total))]
    return column(*(row(*line, gap=8) for line in flowed(parts, INNER, gap=8)))


class TrickPanel:
    """`trying` is a card not yet confirmed, which counts only with hints on. `last` names a past trick."""

    def __init__(
        self, look: Look, seating: Seating, trick: Trick, trying: Card | None = None, last: bool = False
    ) -> None:
        self._seating, self._last = seating, last
        self._laid = trick.adding(trying) if trying else trick
        self._judged = self._laid if look.hints else trick
        self._due = None if trying or look.ending else len(trick.cards)
        self._size = _TILE[trick.positions]
        self._cards_top = 108 if self._laid.cards else 56
        self.height = self._cards_top + self._size + (112 if self._judged.cards else 16)

    def draw(self, canvas: Canvas, top: int) -> None:
        canvas.stamp(slab(INNER, self.height, PANEL, radius=16), WIDTH / 2, top + self.height / 2)
        if self._laid.cards:
            legend = _legend(self._laid.cards[0])
            canvas.stamp(
                row(text(tr("Last trick:"), 30, MUTED), legend, gap=20) if self._last else legend,
                WIDTH / 2,
                top + 32,
            )
        for place in range(self._laid.positions):
            self._draw_place(canvas, place, top + self._cards_top)
        if self._judged.cards:
            canvas.stamp(_ruling(self._judged), WIDTH / 2, top + self.height - 32)

    def _draw_place(self, canvas: Canvas, place: int, top: int) -> None:
        laid, size = self._laid, self._size
        pitch = min((INNER - 12) // laid.positions, 200)
        x, y = WIDTH / 2 + (place - (laid.positions - 1) / 2) * pitch, top + size / 2
        position = laid.position(place)
        canvas.stamp(position_tag(self._seating, position), x, top - 27)
        if place >= len(laid.cards):
            canvas.stamp(slab(size, size, None, GOLD if place == self._due else LINE), x, y)
            return
        card = laid.cards[place]
        canvas.stamp(ringed(tile(card, size)) if position == self._judged.taker else tile(card, size), x, y)
        if place < len(self._judged.cards):
            worth = WORTH[laid.cards[0]][card]
            canvas.stamp(text(signed(worth), 32, sign_colour(worth)), x, top + size + 28)
