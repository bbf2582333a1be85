"""Previous and Next."""

from collections.abc import Sequence

from bot.screens.controls import control
from bot.screens.parts import Button, Row


def pager(verb: str, args: Sequence[object], page: int, has_more: bool) -> Row:
    turns = []
    if page > 0:
        turns.append(Button("Previous", control(verb, *args, page - 1)))
    if has_more:
        turns.append(Button("Next", control(verb, *args, page + 1)))
    return Row(turns)
