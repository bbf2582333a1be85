"""The panel: one player's private message, with all that they need to decide."""

from typing import NamedTuple

from bot.games.presenter import AnyScene, Path
from bot.games.registry import presenter_for
from bot.screens import news, plans
from bot.screens.builder import question
from bot.screens.controls import control
from bot.screens.one_screen import Line, ending_with, in_full, one_screen, pinned
from bot.screens.parts import Button, Row, Screen, Text, lines, say, screen
from bot.screens.reasons import why_closed
from bot.screens.result import after_buttons, result
from bot.screens.tree import MoveTree, tree_of, ungrouped
from bot.tables import absence
from bot.tables.model import Moment, Status, Table
from bot.tables.pace import Pace
from bot.tables.prefs import Prefs

PAUSED = "⚠️ I can't post in this game's channel, so its clock is stopped. **More** can post it elsewhere."


class Extras(NamedTuple):
    """What a panel shows besides its game."""

    notice: str = ""  # the answer to the last tap
    next_game: int | None = None
    tips: bool = False


def panel_screen(
    table: Table, seat: int, moment: Moment, path: Path, extras: Extras, tree: MoveTree | None = None
) -> Screen:
    """`tree` is the seat's, if the caller has built it already."""
    onward = [Button("Next game", control("play", extras.next_game), "success")] if extras.next_game else []
    if table.status is Status.CLOSED:
        return say(f"{extras.notice}\n{why_closed(table)}".strip(), *onward)
    presenter, scene = presenter_for(table.rules), news.scene_of(table, seat)
    text_only = moment.prefs(table.seats[seat]).text_only
    shape = in_full if text_only else one_screen
    title, told = news.title(table, scene), pinned(extras.notice)
    if table.status is Status.FINISHED:
        told += news.since_last_move(table, scene, seat, text_only)
        buttons = Row([*after_buttons(table), *onward])
        return shape(title, told, presenter.picture(scene), result(table, scene), [buttons])
    if not path and (interlude := _interlude(table, seat, scene, extras.notice)):
        return interlude

    if tree is None:
        tree = tree_of(table, seat)
    path = tree.skip_ahead(path if tree.has(path) else ())
    decision = table.position.decisions[seat]
    asked = question(
        presenter.prompts,
        scene,
        tree,
        path,
        lambda verb, steps: control(verb, table.id, seat, decision, *steps),
        details=text_only,
    )
    path, _ = ungrouped(path)
    words, controls, footer = [asked.words], [*asked.controls], [*asked.back]
    if asked.typed:  # to work a total out, the scoring is wanted
        footer.append(Button("Rules", control("rules", table.game)))
    if not asked.back:  # part-way through a move, the news has been read
        told += _standing(table, seat, scene, moment) + news.since_last_move(table, scene, seat, text_only)
        if seat not in table.waiting:
            words = [
                *plans.planned(table, seat, scene),
                asked.words or news.awaited(table, scene, mention=False),
            ]
            controls = plans.with_withdraw(controls, table, seat, scene)
        footer += onward
        if absence.may_go_on(table, table.seats[seat], moment):
            footer.append(Button("Go on with the stand-in", control("standin", table.id)))
        if offers_zone(table, moment.prefs(table.seats[seat]), moment.now):
            footer.append(Button("Set my time zone", control("myzone")))
        if absence.is_held(table, table.seats[seat], moment):
            footer.append(Button("Take back my seat", control("return", table.id), "success"))
        footer.append(Button("More", control("more", table.id)))
    tip = presenter.prompts.tip(scene, path) if extras.tips and tree else ""
    picture = presenter.picture(scene, path)
    return shape(title, told, picture, lines(*words).words, ending_with(controls, *footer), tip)


def offers_zone(table: Table, prefs: Prefs, now: float) -> bool:
    """Only a slow game would ping someone at night."""
    is_slow = table.status is Status.PLAYING and table.pace is not Pace.LIVE and len(table.seats) > 1
    return is_slow and prefs.offers_zone(now)


def _standing(table: Table, number: int, scene: AnyScene, moment: Moment) -> list[Line]:
    seat = table.seats[number]
    return pinned(
        PAUSED if table.posting.failures else "",
        f"✏️ {presenter_for(table.rules).prompts.why_dropped(seat.dropped)}" if seat.dropped else "",
        "The stand-in is playing for you." if absence.is_held(table, seat, moment) else "",
        "You asked to cancel. A move withdraws that."
        if seat.cancels
        else news.asking_to_cancel(table, scene),
        *([] if absence.is_away(seat, moment) else news.holidays(table, scene, moment)),
        "Your plan will be played in a moment, unless you move." if seat.wait and seat.wait.move_at else "",
    )


def _interlude(table: Table, seat: int, scene: AnyScene, notice: str) -> Screen | None:
    """The latest end of a round or hand, until this player continues or moves."""
    pictures, start = presenter_for(table.rules).pictures, news.last_move(table, seat)
    unseen = table.position.history[max(start, table.seats[seat].continued_at) :]
    ends = (pictures.interlude(scene, event) for played in reversed(unseen) for event in played.events)
    if not (shown := next(filter(None, ends), None)):
        return None
    return screen(
        lines(f"### {table.rules.short_title} · {shown.title}", notice),
        shown.picture,
        Text(shown.text),
        Row([Button("Continue", control("continue", table.id, len(table.log)), "primary")]),
    )
