"""The shape of a table or panel: title, news, picture, question, controls.

Nothing follows the controls, because Discord opens a message scrolled to its end.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.chat.parts import ROW, Button, Part, Picture, Row, Screen, lines, rows, screen

MOST_WORDS = 70
MOST_NEWS = 3


class Keep(IntEnum):
    """What makes way first, when a screen has too many words."""

    SPARE = 0
    TIP = 1
    USUAL = 2
    NEAR = 3
    ALWAYS = 4


class Line(NamedTuple):
    """One piece of news."""

    words: str
    keep: Keep = Keep.USUAL


def pinned(*each: str) -> list[Line]:
    return [Line(words, Keep.ALWAYS) for words in each if words]


def word_count(text: str) -> int:
    """A no-break space, as before a French colon, begins no word."""
    return len(re.findall(r"\S+", text, re.ASCII))


def _as_tip(words: str) -> str:
    return f"-# 💡 {words}" if words else ""


def _fitted(news: Sequence[Line], room: int) -> list[Line]:
    """Of equals, the earliest goes first."""
    kept = list(news)
    while kept and sum(word_count(line.words) for line in kept) > room:
        if (least := min(kept, key=lambda line: line.keep)).keep is Keep.ALWAYS:
            break
        kept.remove(least)
    return kept


def _folded(news: Sequence[Line]) -> list[str]:
    """The shortest neighbours share a line."""
    said = [line.words for line in news]
    while len(said) > MOST_NEWS:
        at = min(range(len(said) - 1), key=lambda at: len(said[at]) + len(said[at + 1]))
        said[at : at + 2] = [f"{said[at]} {said[at + 1]}"]
    return said


def one_screen(
    title: str, news: Sequence[Line], picture: Picture, question: str, controls: Sequence[Part], tip: str = ""
) -> Screen:
    """Only news that must be told takes it past the limit on words."""
    advice = Line(_as_tip(tip), Keep.TIP)
    kept = _fitted([*news, advice], MOST_WORDS - word_count(f"{title} {question}"))
    top = lines(title, *_folded([line for line in kept if line != advice]))
    return screen(top, picture, lines(question, advice.words if advice in kept else ""), *controls)


def in_full(
    title: str, news: Sequence[Line], picture: Picture, question: str, controls: Sequence[Part], tip: str = ""
) -> Screen:
    """The same with no limits, for someone who has only words to go by."""
    top = lines(title, *(line.words for line in news if line.keep is Keep.ALWAYS))
    recap = lines(*(f"> {line.words}" for line in news if line.keep is not Keep.ALWAYS), spare=True)
    return screen(top, recap, picture, lines(question, _as_tip(tip)), *controls)


def ending_with(controls: Sequence[Part], *buttons: Button) -> list[Part]:
    """With some more buttons, in the last row if it has room."""
    if controls and isinstance(last := controls[-1], Row) and len(last.buttons) + len(buttons) <= ROW:
        return [*controls[:-1], Row([*last.buttons, *buttons])]
    return [*controls, *rows(buttons)]
