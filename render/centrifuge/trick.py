"""A Centrifuge trick, drawn so that it explains who takes it."""

from functools import lru_cache

from render.canvas import MARGIN, WIDTH, Canvas, Sprite, layered
from render.cards import ringed, tile
from render.palette import BAD, GOLD, GOOD, INK, LINE, MUTED, PANEL, WHITE, Colour, sign_colour
from render.text import drawable, signed, text, wrap
from render.widgets import Look, badge, pill, slab, suit_chip
from rules.cards import CROWN, SUITS, Card
from rules.centrifuge.scoring import Seating
from rules.centrifuge.tricks import SIGNS, WORTH, Trick, judge

INNER = WIDTH - 2 * MARGIN
_LEFT, _RIGHT = MARGIN + 16, WIDTH - MARGIN - 16
_LINE = 28
_TILE = {3: 128, 4: 120, 5: 108, 6: 92}  # by the number of positions


def side_of_table(seating: Seating, position: int) -> str:
    """Which of a player's two hands a position is, or "" when each has one."""
    if seating.players > 2:
        return ""
    return "right" if seating.polarity[position] > 0 else "left"


def reason(trick: Trick) -> str:
    """Why a trick goes where it does, as a plain sentence."""
    ruling, lead = judge(trick.cards), trick.cards[0]
    if not ruling.total:
        return "A total of 0 goes to nobody."
    end = "highest" if ruling.total > 0 else "lowest"
    wins = "would win" if ruling.best is None else "wins"
    rule = f"The total is {signed(ruling.total)}, so the {end} rank {wins}."
    if len(ruling.extreme) == 1:
        return rule
    rank = trick.cards[ruling.extreme[0]].rank_name
    tie = f"But the {rank}s tie" if ruling.best is None else f"The {rank}s tie"
    if not ruling.found:
        return f"{rule} {tie}, and none shows a led suit."
    how_many = "more than one" if ruling.best is None else "only one"
    settled = f"{how_many} {_has_sign(lead, ruling.sign)}"
    if ruling.sign * ruling.total < 0:
        return f"{rule} {tie}, and none {_has_sign(lead, -ruling.sign)} but {settled}."
    return f"{rule} {tie}, and {settled}."


def _has_sign(lead: Card, sign: int) -> str:
    """What gives a card this sign, as in "shows Moons"."""
    if sign > 0:
        return f"shows {SUITS[lead.suits[0]]}"
    return f"lacks {SUITS[lead.suits]}" if lead.rank == CROWN else f"shows {SUITS[lead.suits[1]]}"


@lru_cache(maxsize=1024)
def row(*parts: Sprite, gap: int = 7) -> Sprite:
    """Sprites side by side."""
    height, left, stamps = max(part.height for part in parts), 0, []
    for part in parts:
        stamps.append((part, left + part.width / 2, height / 2))
        left += part.width + gap
    return layered(left - gap, height, stamps)


def tag(look: Look, seating: Seating, position: int, size: int, width: int, colour: Colour = WHITE) -> Sprite:
    """A position's badge and name, with the hand if its player has two; then a long name is left out."""
    seat, hand = seating.seat(position), side_of_table(seating, position)
    after = [text(f"({hand})", size, MUTED)] if hand else []
    room = width - size - 8 - sum(part.width + 5 for part in after)
    name = drawable(look.names[seat])
    if hand and (not name or text(name, size).width > room):
        return row(badge(seat, size + 2), text(hand, size, colour), gap=5)
    named = [text(name, size, colour, room)] if name else []
    return row(badge(seat, size + 2), *named, *after, gap=5)


def _legend(lead: Card, size: int) -> tuple[Sprite, Sprite]:
    def part(suit: str, words: str, sign: int) -> Sprite:
        label = text(words, size, sign_colour(sign))
        return row(suit_chip(suit, size + 14), label) if suit else label

    if lead.rank == CROWN:
        return part(lead.suits, f"{SUITS[lead.suits]} add", 1), part("", "all others subtract", -1)
    first, second = lead.suits[0], lead.suits[1]
    return part(first, f"{SUITS[first]} add", 1), part(second, f"{SUITS[second]} subtract", -1)


def _verdict(look: Look, seating: Seating, trick: Trick, takes: str, bust: str, size: int) -> Sprite:
    if trick.taker is None:
        return text(bust, size, WHITE)
    return row(tag(look, seating, trick.taker, size, 320, GOLD), text(takes, size, GOLD))


def _explanation(trick: Trick) -> list[str]:
    if len(trick.cards) == 1 and trick.taker is None:
        return ["The lead shows both suits, so it adds nothing."]
    return wrap(reason(trick), 22, _RIGHT - _LEFT) if trick.cards else []


class TrickPanel:
    """The trick being played. `trying` is a card not yet confirmed, which counts only with hints on."""

    def __init__(self, look: Look, seating: Seating, trick: Trick, trying: Card | None) -> None:
        self._look, self._seating, self._trying = look, seating, trying
        self._laid = trick.adding(trying) if trying else trick
        self._judged = self._laid if look.hints else trick
        self._lines = _explanation(self._judged)
        self._size = _TILE[trick.positions]
        self.height = 112 + self._size + (124 + _LINE * len(self._lines) if self._judged.cards else 8)

    def draw(self, canvas: Canvas, top: int) -> None:
        canvas.stamp(slab(INNER, self.height, PANEL, radius=16), WIDTH / 2, top + self.height / 2)
        trick = self._judged
        for place in range(trick.positions):
            self._draw_place(canvas, place, top + 100)
        if not trick.cards:
            words = "The lead’s first suit will add, and its second subtract"
            canvas.stamp(text(words, 24, MUTED), WIDTH / 2, top + 32)
            return
        canvas.stamp(row(*_legend(trick.cards[0], 28), gap=36), WIDTH / 2, top + 32)
        y = top + 100 + self._size + 70
        _draw_gauge(canvas, judge(trick.cards).total, y)
        takes, bust = "is taking it", "Nobody is taking it yet"
        if self._trying and self._look.hints:
            takes, bust = (
                ("would take it", "It would be a bust")
                if trick.complete
                else ("would be taking it", "Nobody would be taking it yet")
            )
        canvas.stamp(_verdict(self._look, self._seating, trick, takes, bust, 28), WIDTH / 2, y + 42)
        for at, line in enumerate(self._lines):
            canvas.stamp(text(line, 22, MUTED), WIDTH / 2, y + 74 + _LINE * at)

    def _draw_place(self, canvas: Canvas, place: int, top: int) -> None:
        laid, size = self._laid, self._size
        pitch = min((INNER - 12) // laid.positions, 200)
        x, y = WIDTH / 2 + (place - (laid.positions - 1) / 2) * pitch, top + size / 2
        position = laid.position(place)
        canvas.stamp(tag(self._look, self._seating, position, 22, pitch - 6), x, top - 24)
        if place >= len(laid.cards):
            due = place == len(laid.cards) and not self._trying
            canvas.stamp(slab(size, size, None, GOLD if due else LINE), x, y)
            if due:
                canvas.stamp(text("to play" if place else "to lead", 22, GOLD), x, y)
            return
        card = laid.cards[place]
        sprite = tile(card, size)
        canvas.stamp(ringed(sprite) if position == self._judged.taker else sprite, x, y)
        if place < len(self._judged.cards):
            canvas.stamp(_worth(laid.cards[0], card), x, top + size + 27)


def _worth(lead: Card, card: Card) -> Sprite:
    if worth := WORTH[lead][card]:
        return pill(signed(worth), 26, sign_colour(worth))
    return text("both: 0" if SIGNS[lead][card] else "neither: 0", 22, MUTED)


def _draw_gauge(canvas: Canvas, total: int, y: float) -> None:
    canvas.stamp_left(text("− lowest wins", 22, BAD if total < 0 else MUTED), _LEFT, y)
    canvas.stamp_right(text("highest wins +", 22, GOOD if total > 0 else MUTED), _RIGHT, y)
    canvas.stamp(_gauge(total), WIDTH / 2 - 4, y)


@lru_cache(maxsize=64)
def _gauge(total: int) -> Sprite:
    # Any total but zero stands clear of the middle mark.
    slide = 0 if not total else (70 + min(abs(total), 24)) * (1 if total > 0 else -1)
    track = [(slab(310, 6, LINE, radius=3), 160, 18), (slab(6, 26, LINE, radius=3), 160, 18)]
    return layered(
        320, 36, [*track, (pill(f"total {signed(total)}", 24, sign_colour(total), INK), 160 + slide, 18)]
    )


class LastTrick:
    """A finished trick, small, with why it went where it did."""

    def __init__(self, look: Look, seating: Seating, trick: Trick) -> None:
        self._look, self._seating, self._trick = look, seating, trick
        self._lines = _explanation(trick)
        self.height = 152 + _LINE * len(self._lines)

    def draw(self, canvas: Canvas, top: int) -> None:
        trick, lead = self._trick, self._trick.cards[0]
        verdict = _verdict(self._look, self._seating, trick, "took it", "a bust, so nobody took it", 24)
        canvas.stamp(row(text("Last trick:", 24, MUTED), verdict), WIDTH / 2, top + 20)
        for place, card in enumerate(trick.cards):
            x, y = WIDTH / 2 + (place - (trick.positions - 1) / 2) * 108, top + 76
            position, worth, sprite = trick.position(place), WORTH[lead][card], tile(card, 64)
            canvas.stamp(ringed(sprite, gap=6) if position == trick.taker else sprite, x, y)
            label = row(
                badge(self._seating.seat(position), 22), text(signed(worth), 22, sign_colour(worth)), gap=4
            )
            canvas.stamp(label, x, y + 53)
        for at, line in enumerate(self._lines):
            canvas.stamp(text(line, 22, MUTED), WIDTH / 2, top + 160 + _LINE * at)
