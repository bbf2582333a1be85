"""What a message is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from render.language import Lazy, speaking, spoken_language, tr, trc

MAX_TEXT = 4000
MAX_PLAIN_TEXT = 2000
ROW = 5
MAX_OPTIONS = 25
CONTROLS_VERSION = "d1"
Style = Literal["primary", "secondary", "success", "danger", "link"]


class Text(NamedTuple):
    words: str
    spare: bool = False  # loses lines from the top if the message is too long


class Picture(NamedTuple):
    draw: Callable[[], bytes]  # called later in another process, so it must pickle: no lambdas
    alt: str
    tell: Callable[[], str] = str  # words in its place, which are seldom wanted

    @property
    def words(self) -> str:
        return self.tell()


class Button(NamedTuple):
    label: str
    target: str  # a control, or for a link its address
    style: Style = "secondary"
    disabled: bool = False


class Row(NamedTuple):
    buttons: Sequence[Button]


class Section(NamedTuple):
    """Some words with a button beside them."""

    words: str
    button: Button


class Option(NamedTuple):
    label: str
    value: str
    detail: str = ""


class Select(NamedTuple):
    placeholder: str
    control: str
    options: Sequence[Option]
    most: int = 1


class PeopleSelect(NamedTuple):
    placeholder: str
    control: str
    most: int


class Attachment(NamedTuple):
    name: str
    content: bytes


class Artwork(NamedTuple):
    """For an application emoji."""

    name: str  # a new drawing needs a new name, since one that has been uploaded is kept
    draw: Callable[[], bytes]


Part = Text | Picture | Row | Section | Select | PeopleSelect | Attachment


@dataclass(frozen=True)
class Screen:
    parts: tuple[Part, ...]
    is_plain: bool = False  # only text and buttons, in the one kind of message that a lock screen shows
    pings_user: int | None = None
    pings_role: int | None = None
    language: str = field(default_factory=spoken_language)  # for its pictures, which are drawn later

    @property
    def text(self) -> str:
        return "\n".join(part.words for part in self.parts if isinstance(part, Text | Section))

    @property
    def pictures(self) -> list[Picture]:
        return [part for part in self.parts if isinstance(part, Picture)]

    def without_pictures(self, note: Lazy | None = None) -> "Screen":
        """With each picture's words in its place, unless an earlier picture had the same."""
        with speaking(self.language):
            unsaid = {each.words: lines(each.words, note() if note else "") for each in self.pictures}
            parts = (
                unsaid.pop(each.words, None) if isinstance(each, Picture) else each for each in self.parts
            )
            return screen(*parts)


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


def _is_empty(part: Part) -> bool:
    return (isinstance(part, Text) and not part.words) or (isinstance(part, Row) and not part.buttons)


def _cut_first(text: Text) -> tuple[bool, int]:
    """Spare lines go before anything else, and the longest text before the others."""
    return text.spare and "\n" in text.words, length(text.words)


def screen(*parts: Part | None) -> Screen:
    """The parts that have anything in them, within Discord's limit on text."""
    kept = [part for part in parts if part and not _is_empty(part)]
    texts = {at: part for at, part in enumerate(kept) if isinstance(part, Text)}
    while (excess := sum(length(text.words) for text in texts.values()) - MAX_TEXT) > 0:
        at = max(texts, key=lambda at: _cut_first(texts[at]))
        words, spare = texts[at]
        rest = words.partition("\n")[2] if spare else ""
        texts[at] = Text(rest or clipped(words, max(length(words) - excess, 1)), spare)
    return Screen(tuple(texts.get(at, part) for at, part in enumerate(kept)))


def plain(words: str, *button_rows: Row) -> Screen:
    return Screen((Text(words), *button_rows), is_plain=True)


def say(words: str, *buttons: Button) -> Screen:
    return screen(Text(words), *rows(buttons))


def control(verb: str, *args: object) -> str:
    """A custom_id carries its whole context, so a restart loses nothing.

    Posted buttons outlive releases, so an old one must never be read as a request for something else.
    """
    return " ".join([CONTROLS_VERSION, verb, *map(str, args)])


def are_you_sure(words: str, confirmed: str, back: str) -> Screen:
    return say(words, Button(tr("Confirm"), confirmed, "danger"), Button(tr("Back"), back))


def pager(verb: str, args: Sequence[object], page: int, has_more: bool) -> Row:
    turns = []
    if page > 0:
        turns.append(Button(tr("Previous"), control(verb, *args, page - 1)))
    if has_more:
        turns.append(Button(tr("Next"), control(verb, *args, page + 1)))
    return Row(turns)


def option_name(name: str) -> str:
    """Of a command's option, as its reader's app shows it."""
    return trc("option", name)


def all_but(refused: Mapping[str, str], shown: Screen) -> Screen:
    """Which options weren't saved, and why, above what was."""
    said = [
        tr("⚠️ `{option}` is unchanged. {why}", option=option_name(name), why=why)
        for name, why in refused.items()
    ]
    return screen(lines(*said, tr("The rest is saved.") if said else ""), *shown.parts)
