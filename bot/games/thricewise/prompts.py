"""The questions that build a Thricewise move."""

from collections.abc import Mapping, Sequence

from bot.games.card_words import short
from bot.games.grids import cell_step
from bot.games.presenter import Choice, Path, Prompts, Scene, Step
from bot.games.thricewise.narrator import itemised
from render.language import Lazy, lazy, tr, trn
from render.thricewise.picture import best_points
from rules.cards import CARDS, Card
from rules.cells import CELLS
from rules.game import Move
from rules.planner import PLAN
from rules.thricewise.game import View
from rules.thricewise.planner import Dropped


def _card_step(scene: Scene[View], verb: str, cards: Sequence[Card]) -> Step:
    prompt = {
        "pick": tr("**Pick a card.**"),
        "place": tr("**Which card will you place first?**"),
        PLAN: tr("✏️ **Which card will you pencil in?**"),
    }[verb]
    choices = []
    for each in cards:
        best = best_points(scene.view.board, each) if scene.look.hints else 0
        choices.append(
            Choice(each.code, short(each), detail=tr("up to +{points}", points=best) if best else "")
        )
    return Step(prompt, choices)


def _cell_step(scene: Scene[View], verb: str, playing: Card, names: Sequence[str]) -> Step:
    card = short(playing)
    prompt = (
        tr("✏️ **Pencil in {card} where?**", card=card)
        if verb == PLAN
        else tr("**Where will you place {card}?**", card=card)
    )
    if not scene.look.hints:
        return cell_step(prompt, dict.fromkeys(names, ""))
    points = {name: scene.view.board.placing(0, playing, CELLS[name]).points for name in names}
    best = sorted((name for name in names if points[name]), key=lambda name: -points[name])
    gains = {name: f"+{points[name]}" if points[name] else "" for name in names}
    return cell_step(prompt, gains, best)


class ThricewisePrompts(Prompts[View]):
    dropped: Mapping[str, Lazy] = {
        Dropped.TAKEN: lazy("Your pencilled cell was taken, so the plan was dropped."),
        Dropped.OUT_OF_BOUNDS: lazy(
            "Your pencilled cell would now break the 6×6 limit, so the plan was dropped."
        ),
        Dropped.BETTER_CELL: lazy("Another cell gained on the one you pencilled, so the plan was dropped."),
    }

    def steps(self, view: View, move: Move) -> Path:
        words = move.split()
        return (PLAN, *words[2:]) if words[0] == PLAN else tuple(words)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        if not path:
            labels = {"pick": tr("Change pick"), PLAN: tr("Pencil in a cell")}
            return Step("", [Choice(key, labels[key]) for key in keys])
        if len(path) == 1:
            return _card_step(scene, path[0], [CARDS[key] for key in keys])
        return _cell_step(scene, path[0], CARDS[path[1]], keys)

    def describe(self, scene: Scene[View], move: Move) -> str:
        words = move.split()
        if words[0] == "pick":
            return tr("Pick {card}", card=short(CARDS[words[1]]))
        return tr("Place {card} at {cell}", card=short(CARDS[words[-2]]), cell=words[-1])

    def effects(self, scene: Scene[View], move: Move) -> list[str]:
        if move.startswith("pick"):
            return []
        lines = []
        if scene.look.hints:
            *_, code, name = move.split()
            placed = scene.view.board.placing(scene.view.seat or 0, CARDS[code], CELLS[name])
            trios = itemised(placed)
            worth = trn(
                "It scores **{count} point**: {trios}.",
                "It scores **{count} points**: {trios}.",
                placed.points,
                trios=trios,
            )
            lines.append(worth if placed.trios else tr("It makes no trio."))
        if move.startswith(PLAN):
            lines.append(tr("-# Played for you, unless the cell is taken or a better one appears."))
        return lines

    def tip(self, scene: Scene[View], path: Path) -> str:
        view = scene.view
        match path:
            case ("plan", _) if view.board.turn > 2:  # by now the grid needs the room
                return ""
            case ("pick",) if view.board.face_up[view.seat or 0]:
                return tr("Your deferred cards are placed along with your next pick that doesn't tie.")
            case ("pick",):
                return tr("The lowest rank places first. Equal ranks are deferred.")
            case ("place",):
                return tr("Each card scores as it lands, so one can set up the next.")
            case (_, code) if code in CARDS and not CARDS[code].is_number:
                return tr("Aces and Crowns have no number: a trio scores its lowest other card.")
            case (_, _):
                return tr("Three in a line score: one rank, one suit, or ranks in order.")
        return ""
