"""What a message is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.wording.base import Figure

MAX_TEXT = 4000
ROW = 5
SELECT = 25
Style = Literal["primary", "secondary", "success", "danger"]


class Text(NamedTuple):
    words: str
    spare: bool = False  # loses lines from the top if the message is too long


class Button(NamedTuple):
    label: str
    target: str
    style: Style = "secondary"


class Row(NamedTuple):
    buttons: Sequence[Button]


class Option(NamedTuple):
    label: str
    value: str
    detail: str = ""


class Select(NamedTuple):
    placeholder: str
    control: str
    options: Sequence[Option]


class Attachment(NamedTuple):
    name: str
    content: bytes


Part = Text | Figure | Row | Select | Attachment


@dataclass(frozen=True)
class Screen:
    parts: tuple[Part, ...]

    @property
    def text(self) -> str:
        return "\n".join(part.words for part in self.parts if isinstance(part, Text))

    @property
    def figures(self) -> list[Figure]:
        return [part for part in self.parts if isinstance(part, Figure)]

    def without_pictures(self) -> "Screen":
        return replace(self, parts=tuple(part for part in self.parts if not isinstance(part, Figure)))


def length(words: str) -> int:
    """Counted in UTF-16 units, the stricter of the ways that Discord might."""
    return len(words.encode("utf-16-le", "replace")) // 2


def clipped(words: str, limit: int) -> str:
    if length(words) <= limit:
        return words
    return words.encode("utf-16-le", "replace")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def lines(*each: str, spare: bool = False) -> Text:
    return Text("\n".join(filter(None, each)), spare)


def rows(buttons: Iterable[Button], width: int = ROW) -> list[Row]:
    every = list(buttons)
    return [Row(every[at : at + width]) for at in range(0, len(every), width)]


def when(moment: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(moment)}:{style}>"


def screen(*parts: Part | None) -> Screen:
    """The parts that have anything in them, within Discord's limit on text."""
    kept = [part for part in parts if part and (not isinstance(part, Text | Row) or part[0])]
    texts = {at: part for at, part in enumerate(kept) if isinstance(part, Text)}
    while (excess := sum(length(text.words) for text in texts.values()) - MAX_TEXT) > 0:
        at = max(texts, key=lambda at: (texts[at].spare and "\n" in texts[at].words, length(texts[at].words)))
        words, spare = texts[at]
        rest = words.partition("\n")[2] if spare else ""
        texts[at] = Text(rest or clipped(words, max(length(words) - excess, 1)), spare)
    return Screen(tuple(texts.get(at, part) for at, part in enumerate(kept)))


def say(words: str, *buttons: Button) -> Screen:
    return screen(Text(words), *rows(buttons))
