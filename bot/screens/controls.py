"""A control carries its whole context in its custom_id, so a restart loses nothing.

Posted buttons outlive releases, so an old one must never be read as a request for something else.
"""

import re
from typing import NamedTuple

VERSION = "d1"
_NUMBER = re.compile(r"[0-9]{1,19}")


class Unreadable(ValueError):
    """Not a control of this release."""


class Control(NamedTuple):
    verb: str
    args: tuple[str, ...]


def control(verb: str, *args: object) -> str:
    return " ".join([VERSION, verb, *map(str, args)])


def read(custom_id: str, chosen: str | None = None) -> Control:
    """Parse a custom_id. A select's last argument only makes it unique: the chosen value replaces it."""
    version, *words = custom_id.split(" ")
    if chosen is not None:
        words = [*words[:-1], *chosen.split(" ")]
    if version != VERSION or not words or not all(words):
        raise Unreadable
    return Control(words[0], tuple(words[1:]))


def number(word: str) -> int:
    if not _NUMBER.fullmatch(word) or int(word) >= 2**63:  # SQLite's limit
        raise Unreadable
    return int(word)
