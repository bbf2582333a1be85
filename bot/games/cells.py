"""Choosing a cell of a grid."""

from collections.abc import Mapping, Sequence

from bot.games.presenter import Choice

_FEATURED = 3  # one line of buttons


def cell_choices(
    names: Sequence[str], best: Sequence[str] = (), gains: Mapping[str, str] | None = None
) -> list[Choice]:
    """The `best` few with what they gain, and then the rest in reading order."""
    gains, featured = gains or {}, best[:_FEATURED]
    return [
        *(Choice(name, f"{name} {gains[name]}", featured=True, group=name[0]) for name in featured),
        *(
            Choice(name, name, detail=gains.get(name, ""), group=name[0])
            for name in names
            if name not in featured
        ),
    ]
