"""A seat's moves and plans as a tree of steps, and the controls that walk it, for any game."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import accumulate, takewhile
from math import ceil
from typing import Any, NamedTuple

from bot.chat.parts import MAX_OPTIONS, ROW, Button, Option, Part, Row, Select
from bot.chat.prefs import Confirm
from bot.games.presenter import AnyScene, Choice, Path, Prompts, Step
from bot.play.model import plans
from bot.play.model.playing import Decision
from bot.play.model.table import Table
from bot.play.screens.news import scene_of
from bot.text import SUIT_EMOJI
from render.language import tr
from rules.game import Move
from rules.planner import is_plan

Target = Callable[[str, Path], str]  # a verb and a path, as a control
_LINE = 280  # pixels for buttons on a phone, with the gap after each


class MoveTree:
    def __init__(self, prompts: Prompts[Any], view: Any, moves: Iterable[Move], awaited: bool) -> None:
        self._moves = {prompts.steps(view, move): move for move in moves}
        # A seat that isn't awaited is shown its way in ("Change pick"), even when there is only one.
        self.awaited = awaited

    def __bool__(self) -> bool:
        return bool(self._moves)

    def keys(self, path: Path) -> list[str]:
        depth = len(path)
        return list({each[depth]: None for each in self._moves if len(each) > depth and each[:depth] == path})

    def move(self, path: Path) -> Move | None:
        return self._moves.get(path)

    def moves_from(self, path: Path) -> list[Move]:
        return [move for each, move in self._moves.items() if each[: len(path)] == path]

    def has(self, path: Path) -> bool:
        return not path or path in self._moves or bool(self.keys(path))

    def asks_at(self, path: Path) -> bool:
        return len(self.keys(path)) != 1 or not (path or self.awaited)

    def skip_ahead(self, path: Path) -> Path:
        """Pass every step that has one choice."""
        while not self.asks_at(path):
            path = (*path, self.keys(path)[0])
        return path

    def start_of(self, moves: Collection[Move]) -> Path:
        """The steps that some moves share."""
        paths = [path for path, move in self._moves.items() if move in moves]
        shared = takewhile(lambda keys: len(set(keys)) == 1, zip(*paths, strict=False))
        return tuple(keys[0] for keys in shared)

    def back(self, path: Path) -> Path | None:
        """The last step at which the player had a say."""
        earlier = (path[:depth] for depth in reversed(range(len(path))))
        return next((each for each in earlier if self.asks_at(each)), None)


def tree_of(table: Table, seat: int, board: int = 0) -> MoveTree:
    position = table.position
    view = position.view(seat, board)
    moves = [*position.game.legal_moves(view), *plans.allowed(table, seat, board)]
    return MoveTree(table.presenter.prompts, view, moves, board in position.awaiting(seat))


def needs_confirm(table: Table, decision: Decision, move: Move, tapped: Path, wish: Confirm) -> bool:
    """Usually only what can't be taken back, and matters to another person."""
    if wish is not Confirm.COSTLY:
        return wish is Confirm.ALWAYS
    if is_plan(move) or len(table.people) < 2:
        return False
    return table.presenter.prompts.is_costly_slip(
        scene_of(table, decision.seat, decision.board), move, tapped
    )


class Question(NamedTuple):
    words: str = ""
    controls: Sequence[Part] = ()
    back: Sequence[Button] = ()  # empty at the first step
    typed: bool = False  # the answer is a number


def question(
    prompts: Prompts[Any], scene: AnyScene, tree: MoveTree, path: Path, target: Target, details: bool = False
) -> Question:
    """The question at `path`, or a whole move's preview. `details` go into the labels."""
    if not tree:
        return Question()
    earlier = tree.back(path)
    back = [] if earlier is None else [Button(tr("Back"), target("back", earlier))]
    if move := tree.move(path):
        mark, label = ("✏️ ", tr("Yes")) if is_plan(move) else ("", tr("Confirm"))
        if not back and not mark:  # it is their only move, and so their only tap
            label = prompts.describe(scene, move)
        confirm = Button(label, target("confirm", path), "success")
        return Question(mark + prompts.preview(scene, move), [Row([confirm])], back)
    step = prompts.step(scene, path, tree.keys(path))
    if step.number:
        ask = Button(step.number, target("ask", path), "primary")
        return Question(step.prompt, [Row([ask])], back, typed=True)

    choices = step.choices
    featured = [each for each in choices if each.featured]
    others = [each for each in choices if not each.featured]

    def button(choice: Choice) -> Button:
        label = f"{choice.label} ({choice.detail})" if details and choice.detail else choice.label
        plain = not choice.featured and (featured or not tree.awaited)
        return Button(label, target("step", (*path, choice.key)), "secondary" if plain else "primary")

    if len(choices) <= ROW and len(others) <= step.most_buttons:
        return Question(step.prompt, [Row(list(map(button, choices)))], back)
    first = _even_rows(map(button, featured))
    if len(others) > step.most_buttons:
        return Question(step.prompt, [*first, *_selects(step, others, path, target)], back)
    return Question(step.prompt, [*first, *_even_rows(map(button, others))], back)


def _width(button: Button) -> float:
    """Roughly, in pixels. A card's suits become one emoji."""
    suits = [word for word in button.label.split() if word.startswith(tuple(SUIT_EMOJI.values()))]
    return 32 + 8.5 * (len(button.label) - sum(len(each) + 1 for each in suits)) + 28 * len(suits)


def _even_rows(every: Iterable[Button]) -> list[Row]:
    """A row for each of a phone's lines, since a longer one wraps. Wider buttons go in fours."""
    buttons, found = list(every), []
    while buttons:
        fit = sum(width <= _LINE for width in accumulate(map(_width, buttons[:ROW])))
        count = ROW if len(buttons) <= ROW else fit if fit > 2 else 4
        found.append(Row(buttons[:count]))
        del buttons[:count]
    return found


def _selects(step: Step, choices: Sequence[Choice], path: Path, target: Target) -> list[Select]:
    options = [Option(each.label, each.key, each.detail) for each in choices]
    pages = ceil(len(choices) / MAX_OPTIONS)
    size, selects = ceil(len(choices) / pages), []
    for page in range(pages):
        title = step.menu or tr("Choose…")
        if pages > 1:
            title = tr("{menu} ({page} of {pages})", menu=title, page=page + 1, pages=pages)
        shown = options[page * size : (page + 1) * size]
        selects.append(Select(title, target("step", (*path, f"#{page}")), shown))
    return selects
