"""The shape of a table or panel: title, news, picture, question, controls.

Nothing follows the controls, because Discord opens a message scrolled to its end.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.parts import ROW, Button, Part, Picture, Row, Screen, lines, rows, screen

MOST_WORDS = 70
MOST_NEWS = 3


class Line(NamedTuple):
    """One line of news."""

    words: str
    pinned: bool = False  # stays when older news makes way


def pinned(*each: str) -> list[Line]:
    return [Line(words, pinned=True) for words in each if words]


def _as_tip(words: str) -> str:
    return f"-# 💡 {words}" if words else ""


def one_screen(
    title: str, news: Sequence[Line], picture: Picture, question: str, controls: Sequence[Part], tip: str = ""
) -> Screen:
    """To stay within the limits, the oldest news goes first, and then the tip."""
    kept = [line for line in news if line.pinned][:MOST_NEWS]
    tip = _as_tip(tip)

    def fits(shown: Sequence[Line]) -> bool:
        words = " ".join([title, *(line.words for line in shown), question, tip]).split()
        return len(shown) <= MOST_NEWS and len(words) <= MOST_WORDS

    latest: list[Line] = []
    for line in reversed([line for line in news if not line.pinned]):
        if not fits([*kept, *latest, line]):
            break
        latest.insert(0, line)
    kept += latest
    top = lines(title, *(line.words for line in kept))
    return screen(top, picture, lines(question, tip if fits(kept) else ""), *controls)


def in_full(
    title: str, news: Sequence[Line], picture: Picture, question: str, controls: Sequence[Part], tip: str = ""
) -> Screen:
    """The same with no limits, for someone who has only words to go by."""
    top = lines(title, *(line.words for line in news if line.pinned))
    recap = lines(*(f"> {line.words}" for line in news if not line.pinned), spare=True)
    return screen(top, recap, picture, lines(question, _as_tip(tip)), *controls)


def ending_with(controls: Sequence[Part], *buttons: Button) -> list[Part]:
    """With some more buttons, in the last row if it has room."""
    if controls and isinstance(last := controls[-1], Row) and len(last.buttons) + len(buttons) <= ROW:
        return [*controls[:-1], Row([*last.buttons, *buttons])]
    return [*controls, *rows(buttons)]
