"""Try it again: choosing another move in a past position, and how it compares."""

from bot.chat.parts import Row, Screen, Text, control, lines, screen
from bot.features.review.screens import (
    about,
    heading,
    judge_button,
    one_move,
    retry_button,
    two_moves,
    untyped_moves,
)
from bot.games.presenter import Path
from bot.play.model.table import Table
from bot.play.screens.one_screen import ending_with
from bot.play.screens.tree import MoveTree, question, ungrouped
from bot.play.screens.turns import scene_before
from rules.review import Choice, Retry


def retry_tree(table: Table, choice: Choice) -> MoveTree:
    moves = untyped_moves(table, choice)
    return MoveTree(table.presenter.prompts, choice.view, moves, awaited=bool(moves))


def retry_screen(table: Table, choice: Choice, tree: MoveTree, path: Path, text_only: bool) -> Screen:
    presenter, scene = table.presenter, scene_before(table, choice.number)

    def target(_verb: str, steps: Path) -> str:
        return control("retry", table.id, choice.number + 1, *steps)

    asked = question(presenter.prompts, scene, tree, path, target, text_only)
    return screen(
        Text(heading(table, choice, "Try it again")),
        presenter.picture(scene, ungrouped(path)[0]),
        Text(asked.words),
        *ending_with(asked.controls, *asked.back or [judge_button(table, choice, "Back")]),
    )


def _compared(choice: Choice, tried: Retry) -> str:
    slight = choice.computer.slight
    if tried.verdict.choice.played == choice.played:
        own = "That is the move you made"
    elif tried.gain.is_beyond(slight):
        own = f"That is {about(tried.gain)} better than your move"
    elif tried.gain._replace(points=-tried.gain.points).is_beyond(slight):
        own = f"That is {about(tried.gain)} worse than your move"
    else:
        own = "That is much the same as your move"
    if tried.verdict.is_as_good:
        return f"✅ {own}, and the computer finds nothing clearly better."
    return f"{own}. X costs {about(tried.verdict.cost)}."


def tried_screen(table: Table, choice: Choice, tried: Retry) -> Screen:
    move, why = tried.verdict.choice.played, list[str]()
    if not tried.verdict.is_as_good:
        picture, named, why = two_moves(
            table, choice, ("Your try", move), ("Computer", tried.verdict.better), tried.verdict.cost
        )
    elif tried.gain.is_beyond(choice.computer.slight):
        picture, named, why = two_moves(
            table, choice, ("You played", choice.played), ("Your try", move), tried.gain
        )
    else:
        picture, named = one_move(table, choice, "Your try", move)
    return screen(
        Text(heading(table, choice, "Try it again")),
        picture,
        lines(*named, _compared(choice, tried), *why),
        Row([retry_button(table, choice, "Try another"), judge_button(table, choice, "Back")]),
    )
