"""A first game that teaches: four turns of Thricewise on a stacked deck. Nothing of it is stored."""

from bot.chat.parts import Button, Row, Screen, control
from bot.core import Core
from bot.games.presenter import AnyScene, Page, Path, Scene
from bot.games.registry import presenter_for
from bot.play.commands.tap import GameTap
from bot.play.screens.one_screen import Line, ending_with, one_screen, pinned
from bot.play.screens.tree import MoveTree, question
from render.widgets import Look
from rules.cards import card
from rules.position import Position
from rules.record import Record
from rules.registry import GAMES

_GAME = "thricewise"
_DEAL = "4YK 7VY 2VL 3MV  6SY 4MS 7SK  2SY 9MS 7ML  8MS 1K"
# What the coach says, your move, and the coach's moves that follow it.
_SCRIPT = (
    (
        "You score by making three in a row. Most cards have **two suits**, and the 4 and 7 in row 5 "
        "both show 🐉 Wyrms. Pick your **6**, which does too.",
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
        "Consecutive ranks that lie in order are a **straight**: 2, 3, 4, but not 2, 4, 3. "
        "Make one at **g6**.",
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
_AFTERWARDS = (
    Page(
        "The grid",
        "A card must touch another, by a side or a corner. The grid may grow to **6×6** and no further, "
        "so late in a game the room runs out.",
    ),
    Page(
        "Aces and Crowns",
        "An **Ace** comes before 2, and a **Crown** after 9. They have one suit and no number, so a trio "
        "scores its lowest other card: 8, 9, Crown scores 8.",
        cards="1M 2MK 8VL 9MS NK",
    ),
    Page(
        "The end",
        "You draw after each turn until the pile runs out. When the hands are empty, the highest score wins.",
    ),
)


def register(core: Core) -> None:
    core.router.control("lesson", lesson)


async def lesson(tap: GameTap, step: int, *path: str) -> None:
    await tap.show(lesson_screen(step, path))


def _position(step: int) -> Position:
    stacked = {"deal": tuple(map(card, _DEAL.split()))}
    moves = []
    for _, own, replies in _SCRIPT[:step]:
        moves += [f"0 {own}", *(f"1 {each}" for each in replies)]
    return Record(_GAME, 2, "lesson", tuple(moves), shuffles=stacked).replay()


def _scene(step: int) -> AnyScene:
    return Scene(_position(step).view(0), Look(("You", "Coach")), viewer=0)


def _news(step: int) -> list[Line]:
    position, scene = _position(step), _scene(step)
    narrator, since = presenter_for(position.game).narrator, len(_position(max(step - 1, 0)).history)
    told = (narrator.brief(scene, event) for each in position.history[since:] for event in each.events)
    return [Line(words) for words in told if words]


def _title(step: int) -> str:
    return f"### Your first game · {step + 1}/{len(_SCRIPT) + len(_AFTERWARDS)}"


def _afterwards(step: int) -> Screen:
    presenter, page = presenter_for(GAMES[_GAME]), _AFTERWARDS[step - len(_SCRIPT)]
    buttons = [Button("Next", control("lesson", step + 1), "primary")]
    if page is _AFTERWARDS[-1]:
        play = Button("Play the computer", control("versus", _GAME), "success")
        buttons = [play, Button("Rules", control("rules", _GAME))]
    picture = presenter.illustration(page) or presenter.picture(_scene(step))
    return one_screen(_title(step), _news(step), picture, f"🎓 {page.text}", [Row(buttons)])


def lesson_screen(step: int, path: Path = ()) -> Screen:
    """The real panel's controls, but only the lesson's move is let through."""
    if step >= len(_SCRIPT):
        return _afterwards(min(step, len(_SCRIPT) + len(_AFTERWARDS) - 1))
    position, scene = _position(step), _scene(step)
    presenter = presenter_for(position.game)
    prompts = presenter.prompts
    advice, move, _ = _SCRIPT[step]
    tree = MoveTree(prompts, scene.view, position.legal_moves(0), awaited=True)
    wanted = prompts.steps(scene.view, move)
    if path == wanted:
        return lesson_screen(step + 1)
    told = [] if path else _news(step)
    if path != wanted[: len(path)]:
        told = pinned("That would be legal, but this lesson needs another move.")
        path = wanted[: min(len(path), len(wanted)) - 1]
    path = tree.skip_ahead(path)
    asked = question(prompts, scene, tree, path, lambda _, steps: control("lesson", step, *steps))
    picture = presenter.picture(scene, path)
    return one_screen(_title(step), told, picture, f"🎓 {advice}", ending_with(asked.controls, *asked.back))
