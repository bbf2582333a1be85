"""The questions that build a Thricewise move."""

from collections.abc import Sequence

from bot.games.card_words import named, short
from bot.games.presenter import (
    Choice,
    Path,
    Prompts,
    Scene,
    Step,
)
from bot.games.thricewise.narrator import itemised
from render.text import counted
from rules.cards import CARDS, Card
from rules.cells import CELL_NAMES, CELLS
from rules.game import Move
from rules.planner import PLAN
from rules.thricewise.game import Board, Placed, View


def _best(board: Board, playing: Card) -> int:
    return max(board.placing(0, playing, cell).points for cell in board.open_cells)


def _placing(view: View, move: Move) -> Placed:
    code, name = move.split()[-2:]
    return view.board.placing(view.seat or 0, CARDS[code], CELLS[name])


def _card_step(scene: Scene[View], verb: str, cards: Sequence[Card]) -> Step:
    prompt = {
        "pick": "**Pick a card.** The lowest rank places first; equal ranks are deferred.",
        "place": "**Which card will you place first?** Each scores as it lands.",
        PLAN: "**Which card will you pencil in?**",
    }[verb]
    if scene.look.hints:
        best = {each: _best(scene.view.board, each) for each in cards}
        if scoring := " · ".join(f"{short(each)} +{points}" for each, points in best.items() if points):
            prompt += f"\n-# Best on the grid now: {scoring}"
    return Step(prompt, [Choice(each.code, named(each)) for each in cards], "cards")


def _cell_choice(placed: Placed) -> Choice:
    name = CELL_NAMES[placed.cell]
    label = f"{name} +{placed.points}" if placed.points else name
    return Choice(name, label, detail=itemised(placed), featured=placed.points > 0)


def _cell_step(scene: Scene[View], verb: str, playing: Card, names: Sequence[str]) -> Step:
    if verb == PLAN:
        prompt = f"**Where will you pencil in {named(playing)}?**"
    else:
        prompt = f"**Where will you place {named(playing)}?**"
    if not scene.look.hints:
        return Step(prompt, [Choice(name, name) for name in names], "cells")
    tries = [scene.view.board.placing(0, playing, CELLS[name]) for name in names]
    tries.sort(key=lambda placed: -placed.points)
    if not tries[0].points:
        prompt += " No cell scores."
    return Step(prompt, [_cell_choice(placed) for placed in tries], "cells")


class ThricewisePrompts(Prompts[View]):
    def steps(self, view: View, move: Move) -> Path:
        words = move.split()
        return (PLAN, *words[2:]) if words[0] == PLAN else tuple(words)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        if not path:
            labels = {"pick": "Change pick", PLAN: "Pencil in a cell"}
            return Step("", [Choice(key, labels[key]) for key in keys])
        if len(path) == 1:
            return _card_step(scene, path[0], [CARDS[key] for key in keys])
        return _cell_step(scene, path[0], CARDS[path[1]], keys)

    def describe(self, scene: Scene[View], move: Move) -> str:
        words = move.split()
        if words[0] == "pick":
            return f"Pick {named(CARDS[words[1]])}"
        return f"Place {named(CARDS[words[-2]])} at {words[-1]}"

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        if move.startswith("pick"):
            return []
        lines = []
        if scene.look.hints:
            placed = _placing(scene.view, move)
            worth = f"It scores **{counted(placed.points, 'point')}**: {itemised(placed)}."
            lines.append(worth if placed.trios else "It makes no trio.")
        if move.startswith(PLAN):
            lines.append("-# Played for you, unless the cell is taken or a better one appears.")
        return lines

    def needs_confirm(self, move: Move) -> bool:
        return not move.startswith("pick")
