"""A lesson's screens, on the real panel's controls, and the ladder in words."""

from collections.abc import Mapping

from bot.chat.parts import Button, PeopleSelect, Row, Screen, Text, control, lines, rows, screen
from bot.features.learn.model import RUNGS, Climb
from bot.games.lessons import Exercise
from bot.games.presenter import AnyScene, Path, Scene
from bot.games.registry import presenter_for
from bot.play.screens.one_screen import ending_with, one_screen, pinned
from bot.play.screens.reasons import LEVELS
from bot.play.screens.tree import MoveTree, question
from render.language import lazy, tr
from render.widgets import Ending, Look
from rules.computer import Level
from rules.game import AnyGame, Move
from rules.position import Position
from rules.registry import GAMES

TRIES = 2  # after this many misses, the move is shown
_NAMES = (lazy("Learner"), lazy("Coach"), lazy("Rival"))  # a picture calls the first "You"


def _scene(position: Position) -> AnyScene:
    ending = position.outcome and Ending(position.outcome.winners, ())
    return Scene(
        position.view(0), Look([name() for name in _NAMES[: position.setup.players]], ending=ending), viewer=0
    )


def _title(game: AnyGame, number: int) -> str:
    lesson = presenter_for(game).lesson
    return f"### {game.short_title} {number + 1}/{len(lesson)} · {lesson[number].title}"


def _to(game: AnyGame, number: int, misses: int = 0, path: Path = ()) -> str:
    return control("exercise", game.name, number, misses, *path)


def tree_of(exercise: Exercise, misses: int) -> MoveTree:
    position = exercise.position
    moves = position.legal_moves(0)
    if misses >= TRIES:
        moves = [next(filter(exercise.is_accepted, moves))]
    return MoveTree(presenter_for(position.game).prompts, position.view(0), moves, awaited=True)


def asking_screen(
    game: AnyGame,
    number: int,
    path: Path = (),
    misses: int = 0,
    *,
    objection: str = "",
    is_resumed: bool = False,
    text_only: bool = False,
) -> Screen:
    presenter = presenter_for(game)
    exercise = presenter.lesson[number]
    scene, tree = _scene(exercise.position), tree_of(exercise, misses)
    path = tree.skip_ahead(path)
    asked = question(
        presenter.prompts, scene, tree, path, lambda _, to: _to(game, number, misses, to), text_only
    )
    asks, prompt = f"🎓 {exercise.asks}", tr("Try again.") if objection else ""
    if asked.back or misses >= TRIES:  # only its first line, as the rest would be a second idea
        prompt = asked.words.partition("\n")[0]
    above, said = ([asks], f"❌ {objection}") if objection else ([], asks)
    again = [Button(tr("Start again"), _to(game, 0))] if is_resumed else []
    controls = ending_with(asked.controls, *asked.back, *again)
    picture = presenter.picture(scene, path)
    return one_screen(_title(game, number), pinned(*above), picture, lines(said, prompt).words, controls)


def answered_screen(game: AnyGame, number: int, move: Move) -> Screen:
    presenter = presenter_for(game)
    exercise = presenter.lesson[number]
    after = exercise.after(move)
    scene = _scene(after)
    ends = (presenter.pictures.interlude(scene, event) for event in after.history[-1].events)
    picture = next((each.picture for each in ends if each), None) or presenter.picture(scene)
    buttons = [Button(tr("Next"), _to(game, number + 1), "primary")]
    if exercise is presenter.lesson[-1]:
        buttons = [Button(tr("Play the computer"), control("versus", game.name), "success")]
    return one_screen(_title(game, number), [], picture, f"✅ {exercise.did}", [Row(buttons)])


def lessons_screen(climbs: Mapping[str, Climb]) -> Screen:
    buttons = [
        Button(
            f"{game.short_title}{' ✓' if climbs.get(name, Climb()).has_learnt else ''}",
            control("learn", name),
            "primary",
        )
        for name, game in GAMES.items()
        if presenter_for(game).lesson
    ]
    words = tr(
        "**Which game?** Each lesson takes five minutes, and only you see it. The first is the easiest."
    )
    return screen(Text(words), *rows(buttons))


def step_button(game: AnyGame, climb: Climb) -> Button:
    if climb.rungs == RUNGS:
        return Button(tr("Challenge a person"), control("opponent", game.name), "success")
    if not climb.rungs and presenter_for(game).lesson:
        return Button(tr("Take the lesson"), control("learn", game.name), "success")
    level = climb.next_level or Level.EASY
    return Button(tr("Play {level}", level=LEVELS[level]), control("versus", game.name, level), "success")


def ladder_line(game: str, climb: Climb) -> str:
    if not climb.rungs:
        return tr("ladder 0 of {rungs}: start with `/{command} learn`", rungs=RUNGS, command=game)
    done = tr("beat {level}", level=LEVELS[climb.beaten]) if climb.beaten else tr("took the lesson")
    step = LEVELS[climb.next_level]() if climb.next_level else tr("challenge a person")
    return tr(
        "ladder {rung} of {rungs}: {done}; next, {step}", rung=climb.rungs, rungs=RUNGS, done=done, step=step
    )


def opponent_screen(game: AnyGame) -> Screen:
    words = tr(
        "**Whom will you challenge to {game}?** Either way, a lobby opens in this channel.",
        game=game.short_title,
    )
    whom = PeopleSelect(tr("Invite someone"), control("challenge", game.name, "-"), most=1)
    return screen(Text(words), whom, Row([Button(tr("Anyone"), control("new", game.name), "primary")]))
