"""Thricewise in words."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from bot.wording.base import Choice, Figure, Path, Scene, Step, Wording
from bot.wording.words import counted, grid_rows, listed, named, short, spoken, suit_name
from render.thricewise import picture
from render.widgets import Look
from rules.cards import CARDS, SUITS, Card, card
from rules.cells import CELL_NAMES, CELLS, cells
from rules.game import Event, Move, Setup
from rules.planner import PLAN
from rules.thricewise.game import Board, Placed, Revealed, View
from rules.thricewise.scoring import Trio

RULES = """\
Make lines of three on a shared grid. The highest score wins.
### Each turn
1. Everyone secretly **picks** one of their three cards.
2. The picks are shown, and the **lowest rank places first** (Ace low, Crown high).
3. Picks of the same rank are **deferred**: they wait face up, and you place them along with your next pick \
that doesn't tie.
4. **Place** a card touching another, by side or corner. The grid can't grow past 6×6. Then everyone draws.
### Scoring
Your card scores for each **trio** it makes: three in a row, across, down or diagonally.
- **Set:** one rank, like 5 5 5.
- **Straight:** ranks in order *as they lie*, like 3 4 5 or 5 4 3, but not 3 5 4. Ace comes before 2, Crown \
after 9.
- **Flush:** all three show one suit. Most cards have two suits.

A trio is worth its **lowest number card**; Aces and Crowns have no number. One trio can score as several \
kinds. Below, the 5 at e5 makes a Wyrms flush (4), a Knots flush (4) and a set (5): **13**.

The game ends when the hands are empty. Cards still deferred cost nothing.
-# ★ Our rulings: you may change your pick until the last player has picked. Each line scores each kind \
once, by its best trio, unless `overlaps` is on. A tie is shared."""


def _kind(trio: Trio) -> str:
    return f"{suit_name(trio.kind)} flush" if trio.kind in SUITS else trio.kind


def _itemised(placed: Placed) -> str:
    return ", ".join(
        f"{_kind(trio)} {CELL_NAMES[trio.cells[0]]}–{CELL_NAMES[trio.cells[2]]} +{trio.points}"
        for trio in placed.trios
    )


def _best(board: Board, playing: Card) -> int:
    return max(board.placing(0, playing, cell).points for cell in board.open_cells)


def _placing(view: View, move: Move) -> Placed:
    code, name = move.split()[-2:]
    return view.board.placing(view.seat or 0, CARDS[code], CELLS[name])


class ThricewiseWording(Wording[View]):
    summary = "Pick a card in secret, then place it to make sets, straights and flushes of three."
    rules = RULES
    credit = "Thricewise and the Decktet are by P.D. Magnus (decktet.com)."

    def example(self) -> Figure:
        grid = dict(zip(cells("d5 f5 e4 e6"), map(card, ("4YK", "8YK", "5SV", "5ML")), strict=True))
        board = Board(
            Setup(2, {"overlaps": False}),
            turn=3,
            grid=grid,
            open_cells=cells("d4 f4 d6 f6"),
            face_up=((), ()),
            scores=(13, 0),
        )
        placed = board.placing(0, card("5YK"), CELLS["e5"])
        board = board._replace(grid={**grid, placed.cell: placed.card}, placed=(placed,))
        scene = Scene(View(board, picked=(False, False), hand_size=3), Look(("You", "Rival")))
        return Figure(partial(self.picture, scene), self.alt(scene))

    def waits(self, setup: Setup) -> int:
        return (43, 32, 32, 27)[setup.players - 2]

    def heading(self, scene: Scene[View]) -> str:
        board = scene.view.board
        return f"Turn {min(board.turn, board.turns)} of {board.turns}"

    def status(self, scene: Scene[View]) -> str:
        view, board = scene.view, scene.view.board
        lines = [scene.score_line(board.scores)]
        if any(view.picked):
            lines.append("Picked: " + listed(scene.who(s) for s, done in enumerate(view.picked) if done))
        for label, seats in (
            ("To place", board.order),
            (
                "Set aside" if board.over else "Deferred",
                [s for s in range(len(view.picked)) if s not in board.order],
            ),
        ):
            held = [
                f"{scene.who(s)} {', '.join(map(short, board.face_up[s]))}" for s in seats if board.face_up[s]
            ]
            if held:
                lines.append(f"{label}: {' · '.join(held)}")
        return "\n".join(lines)

    def asks(self, scene: Scene[View]) -> str:
        return "place" if scene.view.board.order else "pick a card"

    def private(self, scene: Scene[View]) -> str:
        view = scene.view
        lines = [f"Your hand: {', '.join(map(short, view.hand))}"] if view.hand else []
        if view.pick:
            lines.append(f"You picked **{named(view.pick)}**. It stays secret until everyone has picked.")
        return "\n".join(lines)

    def layout(self, scene: Scene[View]) -> Sequence[str]:
        return grid_rows(scene.view.board.grid, short)

    def alt(self, scene: Scene[View]) -> str:
        view = scene.view
        hand = f" Your hand: {', '.join(map(spoken, view.hand))}." if view.hand else ""
        return f"Thricewise grid. {'. '.join(grid_rows(view.board.grid, spoken))}.{hand}"

    def picture(self, scene: Scene[View], path: Path = ()) -> bytes:
        view = scene.view
        code, name = (*path[1:], "", "")[:2]
        if path[:1] == ("pick",):
            return picture.draw(view._replace(pick=CARDS.get(code, view.pick)), scene.look)
        return picture.draw(view, scene.look, CARDS.get(code), CELLS.get(name))

    def tell(self, scene: Scene[View], event: Event) -> str:
        if isinstance(event, Revealed):
            return self._reveal(scene, event)
        assert isinstance(event, Placed)
        worth = f": **+{event.points}** ({_itemised(event)})" if event.trios else ", no trio"
        return f"{scene.who(event.seat)} placed {short(event.card)} at {CELL_NAMES[event.cell]}{worth}."

    def _reveal(self, scene: Scene[View], event: Revealed) -> str:
        def shown(seat: int) -> str:
            return f"{scene.who(seat)} ({short(event.picks[seat])})"

        lines = []
        if event.order:
            turns = [
                shown(seat) + f" with {len(event.earlier[seat])} deferred" * bool(event.earlier[seat])
                for seat in event.order
            ]
            how = "Lowest rank places first: " if len(turns) > 1 else "Only one places: "
            lines.append(f"{how}{', then '.join(turns)}.")
        tied = sorted(
            set(range(len(event.picks))) - set(event.order), key=lambda s: (event.picks[s].value, s)
        )
        for _, seats in groupby(tied, key=lambda seat: event.picks[seat].value):
            lines.append(
                f"{listed(map(shown, seats))} tied on rank, so their cards are deferred to a later turn."
            )
        return f"Turn {event.turn}'s picks are shown. " + "\n".join(lines)

    def steps(self, view: View, move: Move) -> Path:
        words = move.split()
        return (PLAN, *words[2:]) if words[0] == PLAN else tuple(words)

    def step(self, scene: Scene[View], path: Path, keys: Sequence[str]) -> Step:
        board, hints = scene.view.board, scene.look.hints
        if not path:
            labels = {"pick": "Change pick", PLAN: "Pencil in a cell"}
            return Step("", [Choice(key, labels[key]) for key in keys])
        if len(path) == 1:
            cards = [CARDS[key] for key in keys]
            prompt = {
                "pick": "**Pick a card.** The lowest rank places first; equal ranks are deferred.",
                "place": "**Which card will you place first?** Each scores as it lands.",
                PLAN: "**Which card will you pencil in?**",
            }[path[0]]
            if hints and (scoring := [(each, best) for each in cards if (best := _best(board, each))]):
                prompt += "\n-# Best on the grid now: " + " · ".join(
                    f"{short(c)} +{best}" for c, best in scoring
                )
            return Step(prompt, [Choice(each.code, named(each)) for each in cards], "cards")
        playing = CARDS[path[1]]
        prompt = f"**Where will you {'pencil in' if path[0] == PLAN else 'place'} {named(playing)}?**"
        if not hints:
            return Step(prompt, [Choice(key, key) for key in keys], "cells")
        tries = sorted((board.placing(0, playing, CELLS[key]) for key in keys), key=lambda p: -p.points)
        choices = [
            Choice(name, f"{name} +{each.points}" if each.points else name, _itemised(each), each.points > 0)
            for each in tries
            for name in [CELL_NAMES[each.cell]]
        ]
        return Step(prompt + ("" if tries[0].points else " No cell scores."), choices, "cells")

    def describe(self, scene: Scene[View], move: Move) -> str:
        words = move.split()
        if words[0] == "pick":
            return f"Pick {named(CARDS[words[1]])}"
        return f"Place {named(CARDS[words[-2]])} at {words[-1]}"

    def preview(self, scene: Scene[View], move: Move) -> str:
        said = f"**{self.describe(scene, move)}?**"
        if move.startswith("pick"):
            return said
        if scene.look.hints:
            placed = _placing(scene.view, move)
            worth = f"It scores **{counted(placed.points, 'point')}**: {_itemised(placed)}."
            said += "\n" + (worth if placed.trios else "It makes no trio.")
        if move.startswith(PLAN):
            said += "\n-# Played for you, unless the cell is taken or a better one appears."
        return said

    def needs_confirm(self, move: Move) -> bool:
        return not move.startswith("pick")
