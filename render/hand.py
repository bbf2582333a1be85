"""The viewer's cards, at the foot of a picture."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from render.canvas import INNER, MARGIN, WIDTH, Canvas, Sprite
from render.cards import ringed, slip, tile
from render.palette import FADED, PAPER
from render.scoreboard import flowed
from render.widgets import plan_mark
from rules.cards import Card

_GAP, _NOTE, _SLIP = 16, 38, 44


class Hand(NamedTuple):
    cards: Sequence[Card]
    chosen: Collection[Card] = ()
    dimmed: Collection[Card] = ()
    notes: Mapping[Card, Sprite] = {}  # under each card
    small: bool = False  # when the question is about something else

    def _tiles(self) -> tuple[int, int]:
        """How many to a line, and their size."""
        count = len(self.cards)
        if count <= 5:
            return 5, 116
        if count == 6:
            return 6, 98
        return (5, 96) if 8 <= count <= 10 else (7, 82)

    def _lines(self) -> list[list[Sprite]]:
        columns, size = self._tiles()
        sprites = []
        for card in self.cards:
            paper = FADED if card in self.dimmed else PAPER
            sprite = slip(card, _SLIP, paper) if self.small else tile(card, size, paper)
            sprites.append(ringed(sprite, gap=6) if card in self.chosen else sprite)
        if self.small:
            return flowed(sprites, INNER, gap=10)
        return [
            sprites[line * columns : (line + 1) * columns] for line in range(ceil(len(sprites) / columns))
        ]

    @property
    def _line_height(self) -> int:
        if self.small:
            return _SLIP + 12
        return self._tiles()[1] + _GAP + (_NOTE if self.notes else 0)

    @property
    def height(self) -> int:
        return len(self._lines()) * self._line_height

    def draw(self, canvas: Canvas, top: int) -> None:
        cards, (columns, size) = iter(self.cards), self._tiles()
        for sprites in self._lines():
            widths = [sprite.width + 10 if self.small else min(INNER // columns, 136) for sprite in sprites]
            left = (WIDTH - sum(widths)) / 2
            for sprite, width in zip(sprites, widths, strict=True):
                x, card = left + width / 2, next(cards)
                canvas.stamp(sprite, x, top + (self._line_height if self.small else size + _GAP) / 2)
                if card in self.notes and not self.small:
                    canvas.stamp(self.notes[card], x, top + size + _GAP + _NOTE / 2 - 2)
                left += width
            top += self._line_height


def lettered(moves: Mapping[str, Collection[Card]]) -> dict[Card, Sprite]:
    """Notes that say which moves, by their letters, use each card."""
    used = {card for cards in moves.values() for card in cards}
    return {card: plan_mark(" ".join(each for each in moves if card in moves[each])) for card in used}


def cards_picture(*cards: Card) -> bytes:
    """Some cards alone, to illustrate a rule."""
    hand = Hand(cards)
    canvas = Canvas(hand.height + 2 * MARGIN)
    hand.draw(canvas, MARGIN)
    return canvas.png()
