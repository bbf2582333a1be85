"""The controls that build a move, one step at a time, for any game."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any

from bot.games.presenter import MOST_BUTTONS, AnyScene, Choice, Path, Prompts, Step
from bot.screens.parts import SELECT, Button, Option, Part, Row, Select, Text, length, rows
from bot.screens.tree import MoveTree

Target = Callable[[str, Path], str]  # a verb and a path, as a control


def builder(prompts: Prompts[Any], scene: AnyScene, tree: MoveTree, path: Path, target: Target) -> list[Part]:
    """The question at `path`, or a whole move's preview with Confirm."""
    if not tree:
        return []
    earlier = tree.back(path)
    back = [] if earlier is None else [Button("Back", target("back", earlier))]
    if move := tree.move(path):
        confirm = Button("Confirm", target("confirm", path), "success")
        return [Text(prompts.preview(scene, move)), Row([confirm, *back])]
    step = prompts.step(scene, path, tree.keys(path))
    if step.number:
        return [Text(step.prompt), Row([Button(step.number, target("ask", path), "primary"), *back])]

    def button(choice: Choice) -> Button:
        plain = not choice.featured and (any(each.featured for each in step.choices) or not tree.awaited)
        return Button(choice.label, target("step", (*path, choice.key)), "secondary" if plain else "primary")

    if len(step.choices) <= MOST_BUTTONS:
        return [Text(step.prompt), *_rows([button(choice) for choice in step.choices]), Row(back)]
    featured = [button(choice) for choice in step.choices if choice.featured][:MOST_BUTTONS]
    return [Text(step.prompt), *_rows(featured), *_selects(step, path, target), Row(back)]


def _rows(buttons: Sequence[Button]) -> list[Row]:
    # Discord wraps a row on a narrow screen, but long labels read better in shorter rows.
    return rows(buttons, 5 if all(length(each.label) <= 12 for each in buttons) else 4)


def _selects(step: Step, path: Path, target: Target) -> list[Select]:
    pages = ceil(len(step.choices) / SELECT)
    size = ceil(len(step.choices) / pages)
    selects = []
    for page in range(pages):
        choices = step.choices[page * size : (page + 1) * size]
        title = f"All {step.noun}" if pages == 1 else f"All {step.noun} ({page + 1} of {pages})"
        options = [Option(choice.label, choice.key, choice.detail) for choice in choices]
        selects.append(Select(title, target("step", (*path, f"#{page}")), options))
    return selects
