"""Screens at their longest, and Discord's limits on them."""

from bot.chat.parts import Picture, Row, Select, Text, length
from bot.play.screens.boards import most_wanted
from bot.play.screens.tree import tree_of
from tests.bot import seeded

# As long as Discord allows, and twice that once escaped.
NAMES = [f"{letter}{'*_' * 15}~" for letter in "ABCDEF"]


def table_at(position, hints=True):
    return seeded.table_at(position, NAMES, hints)


def walk(table, seat, rng):
    """The paths met on the way to one of a seat's moves or plans."""
    tree = tree_of(table, seat, most_wanted(table, seat))
    paths = [tree.skip_ahead(())]
    while keys := tree.keys(paths[-1]):
        paths.append(tree.skip_ahead((*paths[-1], rng.choice(keys))))
    return paths


def assert_within_limits(screen):
    targets, components = [], 1 + len(screen.parts)
    for part in screen.parts:
        if isinstance(part, Row):
            assert len(part.buttons) <= 5 and all(0 < length(button.label) <= 80 for button in part.buttons)
            targets += [button.target for button in part.buttons]
        elif isinstance(part, Select):
            assert 0 < len(part.options) == len({option.value for option in part.options}) <= 25
            targets.append(part.control)
        elif isinstance(part, Picture):
            assert 0 < len(part.alt) <= 1024
        elif isinstance(part, Text) and not part.spare:
            assert not part.words.endswith("…"), "text that matters was cut"
    assert components + len(targets) <= 40
    assert len(set(targets)) == len(targets) and all(len(target) <= 100 for target in targets)
    assert sum(length(part.words) for part in screen.parts if isinstance(part, Text)) <= 4000
