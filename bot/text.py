"""Lists, times and people's own text, made fit for a message."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import Literal

from babel.dates import format_skeleton
from babel.lists import format_list
from babel.units import format_unit

from render.language import ENGLISH, Lazy, conventions, in_language, lazyc, tr, trn

MAX_NAME = 32
ANONYMOUS = "Anonymous"  # the name of someone who asked to be forgotten
AS_TYPED = "\N{WORD JOINER}"  # before an emoji that someone typed, which must not become a suit's glyph
SUIT_EMOJI = {"M": "🌙", "S": "☀️", "V": "🌊", "L": "🍂", "Y": "🐉", "K": "🪢"}
_BREAK = "\u200b"
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "œ": "oe"})  # no accents, to Unicode
_ORDINALS = {
    "one": lazyc("ordinal, CLDR's form 'one'", "{number}st"),
    "two": lazyc("ordinal, CLDR's form 'two'", "{number}nd"),
    "few": lazyc("ordinal, CLDR's form 'few'", "{number}rd"),
    "other": lazyc("ordinal, any other form", "{number}th"),
}
_LOOKALIKES = str.maketrans("*~|`\\[]", "∗∼∣ˋ⧵［］")


def listed(items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    return format_list(list(items), style, conventions())


def ordinal(number: int) -> str:
    """A place in a ranking."""
    return _ORDINALS.get(conventions().ordinal_form(number), _ORDINALS["other"])(number=number)


def labelled(label: object, value: object) -> str:
    """French has a space before a colon."""
    return tr("{label}: {value}", label=label, value=value)


def bold_labelled(label: object, value: object) -> str:
    return tr("**{label}:** {value}", label=label, value=value)


def and_others(names: Sequence[str], named: int) -> str:
    """So many of them, and how many more there are."""
    rest = len(names) - named
    return listed([*names[:named], trn("{count} other", "{count} others", rest)] if rest > 0 else names)


def folded(text: str) -> str:
    """Lower-case, and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return "".join(char for char in letters if not unicodedata.combining(char))


def spellings(words: Lazy) -> list[str]:
    """The words of a list, folded: in English, and then in the spoken language."""
    both = f"{in_language(ENGLISH, words)},{words}".replace("’", "'")
    return [folded(word.strip()) for word in both.split(",")]


def in_english(typed: str, *lists: Lazy) -> str:
    """Folded, with any spelling of each list's words changed to its first."""
    meanings = {word: spellings(each)[0] for each in lists for word in spellings(each)}
    longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    pattern = rf"(?<![^\W\d])(?:{longest_first})(?![^\W\d])"
    return re.sub(pattern, lambda found: meanings[found[0]], folded(typed.replace("’", "'")))


def shown_name(name: str) -> str:
    """From one that is stored."""
    return tr("Anonymous") if name == ANONYMOUS else name


def clean_name(typed: str) -> str:
    """A name on one line, less the characters that hide or reorder the text around them."""
    kept = (" " if char.isspace() else char for char in typed)
    shown = "".join(char for char in kept if _is_spelling(char))
    return " ".join(shown.split())[:MAX_NAME].strip(f" {_JOINERS}") or "Player"


def _is_spelling(char: str) -> bool:
    """Joiners shape Persian and Indian letters and make one emoji of several. Tags spell some flags."""
    is_tag = "\N{TAG SPACE}" <= char <= "\N{CANCEL TAG}"
    return char in _JOINERS or is_tag or unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def _look(name: str) -> str:
    """What is left to go by in a short list, or in a picture whose font has no emoji."""
    letters = unicodedata.normalize("NFKC", short_name(name)).casefold()
    return "".join(char for char in letters if char.isalnum() or char in "()")


def told_apart(people: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """From names and usernames: each name, with its username where it could be taken for another."""
    return _told_apart(tuple((shown_name(name), username) for name, username in people))


@lru_cache(maxsize=1024)
def _told_apart(people: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    bare = [name.removesuffix(f" ({username})") for name, username in people]
    full = [f"{bare[at]} ({username})" if username else bare[at] for at, (_, username) in enumerate(people)]
    # A name may also be made to look like another with its username.
    taken = Counter(_look(each) for both in zip(bare, full, strict=True) for each in set(both))
    return tuple(full[at] if taken[_look(bare[at])] > 1 else name for at, (name, _) in enumerate(people))


def short_name(name: str) -> str:
    """For a list of several. A username that tells it apart stays whole."""
    own = re.sub(r" \([\w.]+\)$", "", name)
    return name if len(own) <= 16 else f"{own[:15].rstrip()}…{name.removeprefix(own)}"


def isolated(typed: str) -> str:
    """Someone's text, made unable to turn the words and numbers around it right to left."""
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in typed):
        return f"\N{FIRST STRONG ISOLATE}{typed}\N{POP DIRECTIONAL ISOLATE}"
    return typed


def escaped(typed: str) -> str:
    """The same, and unable to format, ping or link."""
    typed = re.sub("|".join(SUIT_EMOJI.values()), rf"{AS_TYPED}\g<0>", typed)
    return _unlinked(re.sub(r"[\\*_~|`>#\[\]-]", r"\\\g<0>", typed))


def defused(typed: str) -> str:
    """The same for a lock screen, which would show the backslashes. A _ inside a word is harmless."""
    plain = re.sub(r"(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])", "ˍ", typed.translate(_LOOKALIKES))
    return _unlinked(re.sub(r"^[>#-]|^\d+\. ", rf"{_BREAK}\g<0>", plain))


def _unlinked(typed: str) -> str:
    return isolated(re.sub(r"[@<:.](?=\S)", rf"\g<0>{_BREAK}", typed))


def duration(seconds: float) -> str:
    """Roughly, in the largest unit of which there are two."""
    units = ((86400, "day"), (3600, "hour"), (60, "minute"))
    size, unit = next((pair for pair in units if seconds >= 2 * pair[0]), (1, "second"))
    return format_unit(round(seconds / size), f"duration-{unit}", locale=conventions())


def day_and_month(day: date) -> str:
    return format_skeleton("MMMMd", day, locale=conventions())


def month_and_year(day: date) -> str:
    return format_skeleton("yMMMM", day, locale=conventions())


def when(moment: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(moment)}:{style}>"


def whole_number(typed: str) -> str:
    """Spelled as in a move, or "" if it is none."""
    plain = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", typed))
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,9})", plain)
    return str(int(found[1] + found[2])) if found else ""
