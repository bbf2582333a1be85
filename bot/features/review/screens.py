"""A review: the story of a player's game, each move beside the computer's, and trying another."""

from functools import partial
from itertools import pairwise

from babel.numbers import format_decimal

from bot.chat.parts import Button, Picture, Row, Screen, Style, Text, control, lines, screen
from bot.features.review.lines import lead, what_follows
from bot.games.presenter import Path
from bot.play.model.table import Table
from bot.play.screens.one_screen import ending_with
from bot.play.screens.tree import MoveTree, question
from bot.play.screens.turns import described, scene_before, turns
from bot.text import bold_labelled, labelled
from render.charts import lead_chart
from render.language import conventions, lowered, tr, trn
from render.text import signed
from rules.game import Move
from rules.review import Choice, Gap, Retry, Review, Verdict


def _about(gap: Gap) -> str:
    points = round(abs(gap.points), 1 if abs(gap.points) < 3 else 0)
    figures = format_decimal(points, locale=conventions())
    # A fraction goes with the plural.
    return trn(
        "about **{number} point**", "about **{number} points**", 1 if points == 1 else 2, number=figures
    )


def _chart(table: Table, seat: int, review: Review) -> Picture:
    leads = [lead(position, seat) for position in table.record().positions()]
    title = tr("Your lead") if len(table.seats) > 1 else tr("Your score")
    marks = {verdict.choice.number + 1: str(at) for at, verdict in enumerate(review.mistakes, 1)}
    best = review.best_move
    most, least, last = map(signed, (max(leads), min(leads), leads[-1]))
    alt = tr(
        "{what} over the game: at its highest {most}, at its lowest {least}, and {last} at the end.",
        what=title,
        most=most,
        least=least,
        last=last,
    )
    return Picture(partial(lead_chart, title, leads, marks, best and best.number + 1), alt, lambda: alt)


def story_screen(table: Table, seat: int, review: Review) -> Screen:
    title, when = (
        Text(tr("### Review · {game} {number}", game=table.short_title, number=table.number)),
        turns(table),
    )
    onward = Row([Button(tr("Replay"), control("replay", table.id, 0, "first")), _result_button(table)])
    if not review.verdicts:
        return screen(
            title, Text(tr("You made no choice in this game, so there is nothing to review.")), onward
        )
    good, moves = len(review.as_good), len(review.verdicts)
    said, buttons = (
        [
            tr(
                "You chose as well as the hard computer in **{good} of {moves}** moves.",
                good=good,
                moves=moves,
            )
        ],
        [],
    )
    if best := review.best_move:
        turn, move = lowered(when[best.number].words), described(table, best.number)
        said.append(tr("✅ Your best move, {turn}: {move}.", turn=turn, move=move))
    for at, verdict in enumerate(review.mistakes, 1):
        turn = when[verdict.choice.number].words
        said.append(f"**{at}.** " + tr("{turn} cost {points}.", turn=turn, points=_about(verdict.cost)))
        buttons.append(
            _judge_button(table, verdict.choice, tr("Mistake 1") if at == 1 else str(at), "primary")
        )
    if not review.mistakes:
        said.append(tr("No move was clearly a mistake."))
    return screen(title, _chart(table, seat, review), lines(*said), Row(buttons), onward)


def _result_button(table: Table) -> Button:
    return Button(tr("Result"), control("past", table.id))


def _judge_button(table: Table, choice: Choice, label: str, style: Style = "secondary") -> Button:
    return Button(label, control("judge", table.id, choice.number + 1), style)


def _retry_button(table: Table, choice: Choice, label: str) -> Button:
    return Button(label, control("retry", table.id, choice.number + 1), "primary")


def _heading(table: Table, choice: Choice, name: str, *moves: str) -> Text:
    return lines(f"### {name} · {turns(table)[choice.number].words}", *moves)


def _two_moves(
    table: Table, choice: Choice, worse: tuple[str, Move], better: tuple[str, Move], gap: Gap
) -> tuple[Picture, list[str], list[str]]:
    """Both on the board as X and Y, a line for each under its name, and why Y is the better."""
    presenter, scene = table.presenter, scene_before(table, choice.number)
    moves = {"X": worse[1], "Y": better[1]}
    names = {"X": worse[0], "Y": better[0]}
    named = [
        labelled(f"**{each}** {names[each]}", presenter.prompts.describe(scene, moves[each]))
        for each in moves
    ]
    picture = presenter.picture(scene)._replace(draw=partial(presenter.pictures.draw_moves, scene, moves))
    if reason := presenter.reason(scene, worse[1], better[1], gap.points):
        return picture, named, [reason]
    return picture, named, what_follows(table, choice, scene, worse[1], better[1])


def _one_move(table: Table, choice: Choice, name: str, move: Move) -> tuple[Picture, list[str]]:
    presenter, scene = table.presenter, scene_before(table, choice.number)
    picture = presenter.picture(scene, presenter.prompts.steps(scene.view, move))
    return picture, [bold_labelled(name, presenter.prompts.describe(scene, move))]


def _untyped_moves(table: Table, choice: Choice) -> list[Move]:
    """Those that can be tried again. A total that was typed has only one right answer."""
    prompts = table.presenter.prompts
    return [move for move in table.rules.legal_moves(choice.view) if not prompts.is_typed(move)]


def verdict_screen(table: Table, verdict: Verdict, review: Review | None) -> Screen:
    choice = verdict.choice
    if verdict.is_as_good:
        (picture, named), said = _one_move(table, choice, tr("You"), choice.played), []
        if verdict.better == choice.played:
            said.append(tr("The computer would play the same."))
        else:
            said.append(tr("The computer finds nothing clearly better."))
    else:
        own, better = (tr("You"), choice.played), (tr("Computer"), verdict.better)
        picture, named, why = _two_moves(table, choice, own, better, verdict.cost)
        said = [tr("X cost {points}.", points=_about(verdict.cost)), *why]
    buttons = []
    if len(tries := _untyped_moves(table, choice)) > 1 and choice.played in tries:
        buttons.append(_retry_button(table, choice, tr("Try it again")))
    for this, following in pairwise(review.mistakes if review else ()):
        if this.choice.number == choice.number:
            buttons.append(_judge_button(table, following.choice, tr("Next mistake")))
    replay = Button(tr("Replay"), control("replay", table.id, choice.number + 1, "review"))
    buttons += [replay, Button(tr("Summary"), control("review", table.id))]
    heading = _heading(table, choice, tr("Review"), *named)
    return screen(heading, picture, lines(*said), Row(buttons))


def retry_tree(table: Table, choice: Choice) -> MoveTree:
    moves = _untyped_moves(table, choice)
    return MoveTree(table.presenter.prompts, choice.view, moves, awaited=bool(moves))


def retry_screen(table: Table, choice: Choice, tree: MoveTree, path: Path, text_only: bool) -> Screen:
    presenter, scene = table.presenter, scene_before(table, choice.number)

    def target(_verb: str, steps: Path) -> str:
        return control("retry", table.id, choice.number + 1, *steps)

    asked = question(presenter.prompts, scene, tree, path, target, text_only)
    picture = presenter.picture(scene, path)
    controls = ending_with(asked.controls, *asked.back or [_judge_button(table, choice, tr("Back"))])
    return screen(_heading(table, choice, tr("Try it again")), picture, Text(asked.words), *controls)


def _compared(choice: Choice, tried: Retry) -> str:
    slight = choice.computer.slight
    if tried.verdict.choice.played == choice.played:
        own = tr("That is the move you made")
    elif tried.gain.is_beyond(slight):
        own = tr("That is {points} better than yours", points=_about(tried.gain))
    elif tried.gain._replace(points=-tried.gain.points).is_beyond(slight):
        own = tr("That is {points} worse than yours", points=_about(tried.gain))
    else:
        own = tr("That is much the same as your move")
    if tried.verdict.is_as_good:
        return tr("✅ {comparison}, and the computer finds nothing clearly better.", comparison=own)
    return f"{own}. " + tr("X costs {points}.", points=_about(tried.verdict.cost))


def tried_screen(table: Table, choice: Choice, tried: Retry) -> Screen:
    verdict, why = tried.verdict, list[str]()
    attempt = tr("Your try"), verdict.choice.played
    if not verdict.is_as_good:
        picture, named, why = _two_moves(
            table, choice, attempt, (tr("Computer"), verdict.better), verdict.cost
        )
    elif tried.gain.is_beyond(choice.computer.slight):
        picture, named, why = _two_moves(
            table, choice, (tr("You played"), choice.played), attempt, tried.gain
        )
    else:
        picture, named = _one_move(table, choice, *attempt)
    heading, said = _heading(table, choice, tr("Try it again"), *named), lines(_compared(choice, tried), *why)
    buttons = [_retry_button(table, choice, tr("Try another")), _judge_button(table, choice, tr("Back"))]
    return screen(heading, picture, said, Row(buttons))
