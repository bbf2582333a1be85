"""How a game ended, and what can be done with it then."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat.parts import Button, control, lines
from bot.games import boards
from bot.games.presenter import AnyScene
from bot.play.model import lobby
from bot.play.model.results import is_between_people
from bot.play.model.table import MadeBy, Moment, Result, Table
from bot.play.screens.reasons import UNRATED
from bot.text import listed, ordinal
from render.language import tr, trn
from render.text import signed
from render.widgets import Ending, Look
from rules.game import Event


def ending(results: Sequence[Result], resigned: Sequence[int]) -> Ending:
    """A result as a picture needs it."""
    winners = tuple(each.seat for each in results if each.won)
    return Ending(winners, tuple(seat for seat, order in enumerate(resigned) if order))


def _result_line(table: Table, scene: AnyScene, result: Result) -> str:
    place = ordinal(result.place).replace(".", r"\.")  # or Discord would renumber a tie, as in a list
    said = [f"{place} {scene.who(result.seat)}"]
    if result.rating_after is None:  # a phone's line has no room for both, and the picture has the score
        said.append(trn("{count} point", "{count} points", result.score))
    if table.seats[result.seat].resigned:
        said.append(tr("resigned") if result.took_part or table.unrated else tr("resigned early"))
    elif not result.took_part and table.seats[result.seat].owner:
        said.append(tr("absent"))
    if result.rating_before is not None and result.rating_after is not None:
        rating, change = result.rating_after, signed(result.rating_after - result.rating_before)
        said.append(tr("rating {rating} ({change})", rating=rating, change=change))
    return " · ".join(said)


def _personal_best(result: Result) -> str:
    if result.won and (result.best_before is None or result.score > result.best_before):
        return tr("🎉 A new personal best!")
    if result.best_before is None:
        return tr("Win a deal to set a personal best.")
    return tr("Your personal best is {points}.", points=result.best_before)


class Feat(NamedTuple):
    """Points that were scored."""

    move: int  # how many came before it
    event: Event
    seat: int
    points: int
    stage: int  # its round or board, from 1


def feats(table: Table) -> Iterator[Feat]:
    scene, ended = boards.scene_on(table.position, None, Look(table.names)), 0
    for number, played in enumerate(table.position.history):
        for event in played.events:
            stage = 1 + (played.board if table.position.setup.at_once else ended)
            yield from (
                Feat(number, event, seat, points, stage) for seat, points in table.rules.scored(event)
            )
            ended += bool(table.presenter.pictures.interlude(scene, event))


def _best_moment(table: Table, scene: AnyScene) -> str:
    best = max(feats(table), key=lambda each: each.points, default=None)
    if not best or best.points <= 0:
        return ""
    return f"✨ {table.presenter.narrator.feat(scene, best.event, best.seat, best.points, best.stage)}"


def _rating_note(table: Table) -> str:
    """Why someone who finished ahead of another has nothing to show for it."""
    last = max(each.place for each in table.results)
    ahead = (each for each in table.results if each.place < last and each.rating_after is not None)
    places = [each.place for each in ahead if (each.rating_after or 0) <= (each.rating_before or 0)]
    if not places:
        return ""
    if not all(each.took_part for each in table.results):
        return tr("-# Beating someone who was absent, or resigned early, earns no rating.")
    if max(places) == 1:
        return tr("-# A result that the ratings expected earns nothing.")
    return tr("-# Ratings count each opponent, so losing to one can outweigh beating another.")


def result(table: Table, scene: AnyScene) -> str:
    verdict = boards.verdict(table.position, scene)
    is_brief = table.origin.is_one_attempt  # what matters there is how it compares with other attempts
    best_moment = "" if is_brief else _best_moment(table, scene)
    if len(table.seats) == 1:
        [own] = table.results
        heading = trn("### Lost with {count} point", "### Lost with {count} points", own.score)
        if own.won:
            heading = trn("### 🏆 Won with {count} point", "### 🏆 Won with {count} points", own.score)
        return lines(heading, verdict, best_moment, _personal_best(own)).words
    is_played_out = any(entry.by is MadeBy.TIME_UP for entry in table.log)
    winners = [scene.who(each.seat) for each in table.results if each.won]
    heading = (
        tr("### 🏆 {name} wins", name=winners[0])
        if len(winners) == 1
        else tr("### 🏆 {names} win", names=listed(winners))
    )
    in_order = [] if is_brief else sorted(table.results, key=lambda each: each.place)
    return lines(
        heading if winners else tr("### Nobody wins"),
        *(_result_line(table, scene, each) for each in in_order),
        verdict,
        best_moment,
        table.origin.result_note(table.position.scores, is_played_out),
        f"-# {UNRATED[table.unrated]}" if table.unrated and not table.is_solo else _rating_note(table),
    ).words


def replay_buttons(table: Table) -> list[Button]:
    replay = Button(tr("Replay"), control("replay", table.id, 0, "first"))
    return [replay, Button(tr("Review"), control("review", table.id))]


def share_button(table: Table) -> Button:
    return Button(tr("Share"), control("shared", table.id))


def _as_button(table: Table) -> str:
    """The control that deals just such a game against computers, if there is one."""
    guide, levels = table.presenter.guide, lobby.levels(table)
    if levels != levels[:1] * guide.computers or not levels or not table.terms.hints:
        return ""
    is_usual = table.terms.options == guide.options_for(levels[0])
    return control("versus", table.game, levels[0]) if is_usual else ""


def offered(table: Table, moment: Moment) -> list[Button]:
    offers = moment.offers.items() if is_between_people(table) else ()
    return [Button(label(), control(verb, table.id)) for verb, label in offers]


def after_buttons(table: Table, next_step: Button | None = None, may_share: bool = False) -> list[Button]:
    buttons = [table.origin.onward(table.id)]
    if next_step:
        rematch = [] if next_step.target == _as_button(table) else [buttons[0]._replace(style="secondary")]
        buttons = [next_step, *rematch]
    if not table.origin.is_one_attempt:
        buttons += replay_buttons(table)
    return [*buttons, share_button(table)] if may_share else buttons
