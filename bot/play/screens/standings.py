"""The picture of any standings, and the same in words."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.chat.parts import Picture
from bot.text import and_others, escaped, isolated, short_name, told_apart
from render.language import lowered, tr, trc
from render.standings import Entry, Section, standings_picture

_NAMED = 3  # of those who tied


class Placing(NamedTuple):
    rank: int
    user: int
    name: str
    username: str
    figures: Sequence[str]
    total: str  # in words: "12 stars"


def _described(
    columns: Sequence[str], sections: Sequence[Section], rank: str, name: Callable[[str], str]
) -> str:
    said = []
    for title, entries in sections:
        said.append(title)
        for each in entries:
            place = rank.format(trc("in place of a rank", "out") if each.is_out else each.rank)
            figures = zip(columns, each.figures, strict=True)
            *others, main = (f"{lowered(column)} {figure}" for column, figure in figures)
            said.append(f"{place} {name(each.name)}: {', '.join([main, *others])}")
    return "\n".join(filter(None, said))


def _told_apart(entries: Sequence[Entry]) -> list[Entry]:
    names = told_apart((each.name, each.username) for each in entries)
    return [each._replace(name=name) for each, name in zip(entries, names, strict=True)]


def standings(columns: Sequence[str], sections: Sequence[Section]) -> Picture:
    sections = [Section(title, _told_apart(entries)) for title, entries in sections]
    return Picture(
        partial(standings_picture, columns, sections),
        alt=_described(columns, sections, "{}.", lambda name: isolated(short_name(name))),
        tell=lambda: _described(columns, sections, "`{:>2}`", lambda name: f"**{escaped(name)}**"),
    )


def honour(what: str, names: Sequence[str], figure: str) -> str:
    named = [f"**{escaped(name)}**" for name in names]
    return tr("🏆 {what}: {names}, with {figure}", what=what, names=and_others(named, _NAMED), figure=figure)
