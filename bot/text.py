"""Lists, times and people's own text, made fit for a message."""

import re
import unicodedata
from collections.abc import Iterable

from render.text import counted

MAX_NAME = 32
_BREAK = "\u200b"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def clean_name(typed: str) -> str:
    """A name on one line, less the characters that hide or reorder the text around them."""
    kept = (" " if char.isspace() else char for char in typed)
    shown = "".join(char for char in kept if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join(shown.split())[:MAX_NAME].strip() or "Player"


def short_name(name: str) -> str:
    """For a list of several."""
    return name if len(name) <= 16 else f"{name[:15].rstrip()}…"


def isolated(typed: str) -> str:
    """Someone's text, made unable to turn the words and numbers around it right to left."""
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in typed):
        return f"\N{FIRST STRONG ISOLATE}{typed}\N{POP DIRECTIONAL ISOLATE}"
    return typed


def escaped(typed: str) -> str:
    """The same, and unable to format, ping or link."""
    plain = re.sub(r"[\\*_~|`>#\[\]-]", r"\\\g<0>", typed)
    return isolated(re.sub(r"[@<:.](?=\S)", rf"\g<0>{_BREAK}", plain))


def duration(seconds: float) -> str:
    """Roughly, in the largest unit of which there are two."""
    units = ((86400, "day"), (3600, "hour"), (60, "minute"))
    size, unit = next((pair for pair in units if seconds >= 2 * pair[0]), (1, "second"))
    return counted(round(seconds / size), unit)


def when(moment: float, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(moment)}:{style}>"
