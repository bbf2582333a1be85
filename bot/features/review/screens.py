"""A review: the story of a player's game, each move beside the computer's, and trying another."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from bot.chat.parts import Button, Picture, Row, Screen, Style, Text, control, lines, screen
from bot.games.presenter import AnyScene, Path
from bot.play.model.table import Table
from bot.play.screens.one_screen import ending_with
from bot.play.screens.tree import MoveTree, question
from bot.play.screens.turns import described, scene_before, table_after, turns
from render.charts import lead_chart
from render.text import signed
from rules.computer import lead_of
from rules.game import Move
from rules.position import Position
from rules.review import Choice, Gap, Retry, Review, Verdict, line_after


def _rounded(gap: Gap) -> str:
    points = abs(gap.points)
    return f"{round(points, 1 if points < 3 else 0):g}"


def _about(gap: Gap) -> str:
    return f"about **{_rounded(gap)} {'point' if _rounded(gap) == '1' else 'points'}**"


def _lead(position: Position, seat: int) -> int:
    """Over the best rival."""
    game, teams = position.game, position.game.teams(position.setup)
    own = next(at for at, team in enumerate(teams) if seat in team)
    by_board = [game.standing(board.state) for board in position.boards]
    return round(lead_of([sum(each[team[0]] for each in by_board) for team in teams], own))


def _chart(table: Table, seat: int, review: Review) -> Picture:
    leads = [_lead(position, seat) for position in table.record().positions()]
    title = "Your lead" if len(table.seats) > 1 else "Your score"
    marks = {verdict.choice.number + 1: str(at) for at, verdict in enumerate(review.mistakes, 1)}
    best = review.best_move
    alt = (
        f"{title} over the game: at its highest {signed(max(leads))}, at its lowest {signed(min(leads))}, "
        f"and {signed(leads[-1])} at the end."
    )
    return Picture(partial(lead_chart, title, leads, marks, best and best.number + 1), alt, lambda: alt)


def story_screen(table: Table, seat: int, review: Review) -> Screen:
    title, when = Text(f"### Review · {table.short_title} {table.number}"), turns(table)
    onward = Row([Button("Replay", control("replay", table.id, 0, "first")), _result_button(table)])
    if not review.verdicts:
        return screen(title, Text("You made no choice in this game, so there is nothing to review."), onward)
    share = f"{len(review.as_good)} of {len(review.verdicts)}"
    said, buttons = [f"You chose as well as the computer in **{share}** moves."], []
    if best := review.best_move:
        said.append(f"✅ Your best move, {when[best.number].words.lower()}: {described(table, best.number)}.")
    for at, verdict in enumerate(review.mistakes, 1):
        said.append(f"**{at}.** {when[verdict.choice.number].words} cost **{_rounded(verdict.cost)}**.")
        buttons.append(_judge_button(table, verdict.choice, "Mistake 1" if at == 1 else str(at), "primary"))
    if not review.mistakes:
        said.append("No move was clearly a mistake.")
    return screen(title, _chart(table, seat, review), lines(*said), Row(buttons), onward)


def _result_button(table: Table) -> Button:
    return Button("Result", control("past", table.id))


def _judge_button(table: Table, choice: Choice, label: str, style: Style = "secondary") -> Button:
    return Button(label, control("judge", table.id, choice.number + 1), style)


def _retry_button(table: Table, choice: Choice, label: str) -> Button:
    return Button(label, control("retry", table.id, choice.number + 1), "primary")


def _heading(table: Table, choice: Choice, name: str) -> Text:
    return Text(f"### {name} · {turns(table)[choice.number].words}")


class _Step(NamedTuple):
    words: str
    gain: int  # in the player's lead


def _line(table: Table, choice: Choice, scene: AnyScene, move: Move) -> list[_Step]:
    """What might have followed a move, a piece of news at a time."""
    before, played = table_after(table, choice.number).position, table.position.history[choice.number]
    line, told = line_after(before, played.seat, before.on(played.board, move)), []
    for earlier, later in pairwise(line if len(line) > 1 else [before, *line]):
        said = [table.presenter.narrator.brief(scene, event) for event in later.history[-1].events]
        if words := next(filter(None, reversed(said)), ""):
            told.append(_Step(words, _lead(later, played.seat) - _lead(earlier, played.seat)))
    return told or [_Step("the game ends.", 0)]


def _what_follows(table: Table, choice: Choice, scene: AnyScene, moves: Mapping[str, Move]) -> list[str]:
    """Each move's line of play, at the first point where the better one pays off, or else where they part."""
    pairs = list(zip(*(_line(table, choice, scene, move) for move in moves.values()), strict=False))
    parting = [(at, x, y) for at, (x, y) in enumerate(pairs) if x.words != y.words]
    if not parting:
        return ["-# The next moves may well go the same after either."]
    paying = [(at, x, y) for at, x, y in parting if y.gain - x.gain >= choice.computer.costly]
    at, x, y = (paying or parting)[0]
    when = "Later after" if at else "After"
    return [f"-# {when} X, say: {x.words}", f"-# {when} Y, say: {y.words}"]


def _two_moves(
    table: Table, choice: Choice, worse: tuple[str, Move], better: tuple[str, Move], gap: Gap
) -> tuple[Picture, list[str], list[str]]:
    """Both on the board as X and Y, a line for each under its name, and why Y is the better."""
    presenter, scene = table.presenter, scene_before(table, choice.number)
    moves = {"X": worse[1], "Y": better[1]}
    names = {"X": worse[0], "Y": better[0]}
    named = [f"**{each}** {names[each]}: {presenter.prompts.describe(scene, moves[each])}" for each in moves]
    picture = presenter.picture(scene)._replace(draw=partial(presenter.pictures.draw_moves, scene, moves))
    if reason := presenter.reason(scene, worse[1], better[1], gap.points):
        return picture, named, [reason]
    return picture, named, _what_follows(table, choice, scene, moves)


def _one_move(table: Table, choice: Choice, name: str, move: Move) -> tuple[Picture, list[str]]:
    presenter, scene = table.presenter, scene_before(table, choice.number)
    picture = presenter.picture(scene, presenter.prompts.steps(scene.view, move))
    return picture, [f"**{name}:** {presenter.prompts.describe(scene, move)}"]


def _untyped_moves(table: Table, choice: Choice) -> list[Move]:
    """Those that can be tried again. A total that was typed has only one right answer."""
    prompts = table.presenter.prompts
    return [move for move in table.rules.legal_moves(choice.view) if not prompts.is_typed(move)]


def verdict_screen(table: Table, verdict: Verdict, review: Review | None) -> Screen:
    choice = verdict.choice
    if verdict.is_as_good:
        picture, said = _one_move(table, choice, "You", choice.played)
        if verdict.better == choice.played:
            said.append("The computer would play the same.")
        else:
            said.append("The computer finds nothing clearly better.")
    else:
        own, better = ("You", choice.played), ("Computer", verdict.better)
        picture, named, why = _two_moves(table, choice, own, better, verdict.cost)
        said = [*named, f"X cost {_about(verdict.cost)}.", *why]
    buttons = []
    if len(tries := _untyped_moves(table, choice)) > 1 and choice.played in tries:
        buttons.append(_retry_button(table, choice, "Try it again"))
    for this, following in pairwise(review.mistakes if review else ()):
        if this.choice.number == choice.number:
            buttons.append(_judge_button(table, following.choice, "Next mistake"))
    replay = Button("Replay", control("replay", table.id, choice.number + 1, "review"))
    ways_out = Row([replay, Button("Summary", control("review", table.id)), _result_button(table)])
    return screen(_heading(table, choice, "Review"), picture, lines(*said), Row(buttons), ways_out)


def retry_tree(table: Table, choice: Choice) -> MoveTree:
    moves = _untyped_moves(table, choice)
    return MoveTree(table.presenter.prompts, choice.view, moves, awaited=bool(moves))


def retry_screen(table: Table, choice: Choice, tree: MoveTree, path: Path, text_only: bool) -> Screen:
    presenter, scene = table.presenter, scene_before(table, choice.number)

    def target(_verb: str, steps: Path) -> str:
        return control("retry", table.id, choice.number + 1, *steps)

    asked = question(presenter.prompts, scene, tree, path, target, text_only)
    picture = presenter.picture(scene, path)
    controls = ending_with(asked.controls, *asked.back or [_judge_button(table, choice, "Back")])
    return screen(_heading(table, choice, "Try it again"), picture, Text(asked.words), *controls)


def _compared(choice: Choice, tried: Retry) -> str:
    slight = choice.computer.slight
    if tried.verdict.choice.played == choice.played:
        own = "That is the move you made"
    elif tried.gain.is_beyond(slight):
        own = f"That is {_about(tried.gain)} better than your move"
    elif tried.gain._replace(points=-tried.gain.points).is_beyond(slight):
        own = f"That is {_about(tried.gain)} worse than your move"
    else:
        own = "That is much the same as your move"
    if tried.verdict.is_as_good:
        return f"✅ {own}, and the computer finds nothing clearly better."
    return f"{own}. X costs {_about(tried.verdict.cost)}."


def tried_screen(table: Table, choice: Choice, tried: Retry) -> Screen:
    verdict, why = tried.verdict, list[str]()
    attempt = "Your try", verdict.choice.played
    if not verdict.is_as_good:
        picture, named, why = _two_moves(table, choice, attempt, ("Computer", verdict.better), verdict.cost)
    elif tried.gain.is_beyond(choice.computer.slight):
        picture, named, why = _two_moves(table, choice, ("You played", choice.played), attempt, tried.gain)
    else:
        picture, named = _one_move(table, choice, *attempt)
    said = lines(*named, _compared(choice, tried), *why)
    buttons = [_retry_button(table, choice, "Try another"), _judge_button(table, choice, "Back")]
    return screen(_heading(table, choice, "Try it again"), picture, said, Row(buttons))
