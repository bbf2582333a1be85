"""A first game that teaches: four turns of Thricewise on a stacked deck. Nothing of it is stored."""

from bot.games.presenter import Path, Scene
from bot.games.registry import presenter_for
from bot.screens.builder import builder
from bot.screens.controls import control
from bot.screens.parts import Button, Row, Screen, Text, lines, screen
from bot.screens.tree import MoveTree
from render.widgets import Look
from rules.cards import card
from rules.position import Position
from rules.record import Record

_GAME = "thricewise"
_DEAL = "4YK 7VY 2VL 3MV  6SY 4MS 7SK  2SY 9MS 7ML  8MS 1K"
# What the coach says, your move, and the coach's moves that follow it.
_SCRIPT = (
    (
        "You score by making three in a row. Most cards have **two suits**, and the 4 and 7 in row 5 "
        "both show 🐉 Wyrms. So does your 6. Pick **The Penitent**.",
        "pick 6SY",
        ("pick 2SY", "place 2SY d5"),
    ),
    (
        "The coach's 2 was lower, so it was placed first. Three cards of one suit are a **flush**: "
        "choose **g5**.",
        "place 6SY g5",
        (),
    ),
    (
        "A trio scores its lowest number, so that was 4. Now see the 2 and 3 in row 6, and pick your **4**.",
        "pick 4MS",
        ("pick 9MS",),
    ),
    (
        "Ranks that lie in order are a **straight**, whatever their suits. Make 2, 3, 4 at **g6**.",
        "place 4MS g6",
        ("place 9MS e7",),
    ),
    (
        "Picks are secret, so sometimes two are equal. Pick your **7** and see what happens.",
        "pick 7SK",
        ("pick 7ML",),
    ),
    (
        "A **tie**! Both 7s are deferred: they wait face up until their owner's next pick that doesn't tie. "
        "Pick your **8**, and you'll place both.",
        "pick 8MS",
        ("pick 1K", "place 7ML f4", "place 1K g3"),
    ),
    (
        "The coach has left two 7s in column f. Three of a rank are a **set**: put your **7** at **f3**.",
        "place 7SK f3",
        (),
    ),
    (
        "Your 8 is still to place. **Diagonals** count too: make 8, 7, 6 at **e3**.",
        "place 8MS e3",
        (),
    ),
)
_DONE = "That's all of it: flushes, straights, sets and ties. Now try `/thricewise start` with `level` easy."


def _position(step: int) -> Position:
    stacked = {"deal": tuple(map(card, _DEAL.split()))}
    moves = [
        move
        for _, own, replies in _SCRIPT[:step]
        for move in (f"0 {own}", *(f"1 {each}" for each in replies))
    ]
    return Record(_GAME, 2, "lesson", tuple(moves), shuffles=stacked).replay()


def lesson_screen(step: int, verb: str = "back", path: Path = ()) -> Screen:
    """The real panel's controls, but only the lesson's move is let through."""
    step = min(step, len(_SCRIPT))
    position = _position(step)
    presenter = presenter_for(position.game)
    narrator, prompts = presenter.narrator, presenter.prompts
    scene = Scene(position.view(0), Look(("You", "Coach")))
    since = len(_position(max(step - 1, 0)).history)
    told = [
        f"> {line}"
        for each in position.history[since:]
        for event in each.events
        for line in narrator.tell(scene, event).splitlines()
    ]
    if step == len(_SCRIPT):
        return screen(
            lines("### Your first game", *told),
            presenter.picture(scene),
            Text(f"🎓 {_DONE}"),
            Row([Button("Rules", control("rules", _GAME))]),
        )

    advice, move, _ = _SCRIPT[step]
    tree = MoveTree(prompts, scene.view, position.legal_moves(0), awaited=True)
    wanted = prompts.steps(scene.view, move)
    if path == wanted and (verb == "confirm" or not prompts.needs_confirm(move)):
        return lesson_screen(step + 1)
    if path != wanted[: len(path)]:
        advice = f"That would be legal, but this lesson needs another move. {advice}"
        path = wanted[: min(len(path), len(wanted)) - 1]
    path = tree.skip_ahead(path)
    return screen(
        lines(f"### Your first game · step {step + 1} of {len(_SCRIPT)}", *told),
        presenter.picture(scene, path),
        lines(f"🎓 {advice}"),
        *builder(prompts, scene, tree, path, lambda each, steps: control("lesson", step, each, *steps)),
        lines(*(f"-# {line}" for line in narrator.layout(scene))),
    )
