"""A finished game again: its replay, animation and record."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import ceil

from bot.chat import parts
from bot.chat.parts import Button, Option, Row, Screen, Select, Style, Text, control, lines, screen
from bot.games.boards import scene_on
from bot.games.presenter import AnyScene, Turn
from bot.games.registry import presenter_for
from bot.play.model.results import is_between_people
from bot.play.model.table import Table
from bot.play.screens import news, recap
from bot.play.screens.result import replay_buttons, result, share_button
from bot.play.screens.turns import table_after, turns
from bot.text import listed
from render.animation import gif
from render.language import ENGLISH, speaking, tr, trc, trn
from render.widgets import Look
from rules.record import Record

_FRAMES = 150  # a longer game skips evenly


def past_screen(table: Table, is_manager: bool = False, may_share: bool = False) -> Screen:
    scene, heading = (
        news.scene_of(table, None),
        Text(tr("### {game}, game {number}", game=table.title, number=table.number)),
    )
    buttons = [*replay_buttons(table), *table.origin.looking_back(table.id)]
    if is_manager and is_between_people(table):
        buttons.append(Button(tr("Void"), control("void", table.id), "danger"))
    keeping = [
        Button(tr("Animation"), control("film", table.id)),
        Button(tr("Export"), control("export", table.id)),
    ]
    keeping += [share_button(table)] if may_share else []
    return screen(
        heading, table.presenter.picture(scene), Text(result(table, scene)), Row(buttons), Row(keeping)
    )


def _stops(table: Table) -> list[int]:
    """By the moves made. A move that showed nothing, such as a secret pick, is told by the one that does."""
    history = table.position.history
    return sorted({0, len(history), *(number for number, played in enumerate(history, 1) if played.events)})


def _resignations(table: Table, scene: AnyScene) -> list[str]:
    gone = [scene.who(number) for number, seat in enumerate(table.seats) if seat.resigned]
    count, names = len(gone), listed(gone)
    if gone and table.position.outcome:
        return [
            trn(
                "{names} resigned, and a computer played on.",
                "{names} resigned, and a computer played on.",
                count,
                names=names,
            )
        ]
    return [trn("{names} resigned here.", "{names} resigned here.", count, names=names)] if gone else []


def _jump(table: Table, stops: Sequence[int], when: Sequence[Turn]) -> Select:
    starts: dict[str, int] = {}
    for number in stops[1:]:
        starts.setdefault(when[number - 1].stage, number)
    stages = [(stage, number) for stage, number in starts.items() if number != stops[-1]]
    stride = ceil(len(stages) / (parts.MAX_OPTIONS - 2)) or 1
    places = [(tr("The start"), 0), *stages[::stride], (tr("The end"), stops[-1])]
    options = [Option(name, f"{to} {at}") for at, (name, to) in enumerate(places)]
    return Select(tr("Jump to…"), control("replay", table.id, "-"), options)


def _steps(table: Table, number: int, stops: Sequence[int], when: Sequence[Turn]) -> Row:
    """A move and a turn each way. All four are always there, so that each stays under the thumb."""
    turn_starts = [stop for last, stop in pairwise(stops) if not last or when[last - 1] != when[stop - 1]]
    steps = {
        "«": max((each for each in turn_starts if each < number), default=0),
        tr("Previous"): max((each for each in stops if each < number), default=0),
        tr("Next"): min((each for each in stops if each > number), default=number),
        "»": min((each for each in turn_starts if each > number), default=stops[-1]),
    }
    buttons = []
    for at, (label, to) in enumerate(steps.items()):
        style: Style = "primary" if label == tr("Next") else "secondary"
        buttons.append(Button(label, control("replay", table.id, to, at), style, disabled=to == number))
    return Row(buttons)


def replay_screen(table: Table, number: int, has_review: bool) -> Screen:
    presenter, stops, when = table.presenter, _stops(table), turns(table)
    number = next((stop for stop in stops if stop >= number), stops[-1])
    then = table_after(table, number)
    scene = news.scene_of(then, None)
    told = recap.account(then, scene, range(max(number - 1, 0), number), None, says_where=True)
    picture = presenter.picture(scene)
    hands = [
        tr(
            "-# {who} holds {cards}",
            who=scene.who(seat),
            cards=presenter.narrator.hands(then.position.view(seat)) or trc("cards held", "nothing"),
        )
        for seat in range(len(table.seats))
    ]
    if number == stops[-1]:
        told += _resignations(table, scene)
    elif number and (ended := presenter.pictures.interlude(scene, then.position.history[-1].events[-1])):
        picture, hands = ended.picture, []  # the table has been dealt again
    turn = when[number - 1].words if number else tr("The start")
    said = lines(tr("### Replay · {turn}", turn=turn), *told)
    review = [Button(tr("Review"), control("judge", table.id, number))] if has_review else []
    ways_out = Row([*review, Button(tr("Result"), control("past", table.id))])
    steps, jump = _steps(table, number, stops, when), _jump(table, stops, when)
    return screen(said, picture, lines(*hands), steps, jump, ways_out)


def animate(record: Record, look: Look) -> bytes:
    """Slow: for a worker process."""
    shown = [each for each in record.positions() if not each.history or each.history[-1].events]
    count = min(len(shown), _FRAMES)
    shown = [shown[at * (len(shown) - 1) // max(count - 1, 1)] for at in range(count)]
    pictures = presenter_for(shown[0].game).pictures
    looks = [look._replace(ending=None)] * (len(shown) - 1) + [look]  # only the last frame knows the ending
    frames = (pictures.draw(scene_on(each, None, look)) for each, look in zip(shown, looks, strict=True))
    return gif(frames, 0.9)


def animation_screen(table: Table, data: bytes) -> Screen:
    title = tr("{game}, game {number}, from start to finish", game=table.title, number=table.number)
    picture = parts.Picture(partial(bytes, data), tr("Animation of {what}", what=title))
    return screen(Text(f"{title}. " + tr("Save it to post it anywhere.")), picture)


def export_screen(table: Table) -> Screen:
    order = sorted((seat.resigned, number) for number, seat in enumerate(table.seats) if seat.resigned)
    with speaking(ENGLISH):
        extras: dict[str, object] = {"names": table.names}
    if order:
        extras["resigned"] = [number for _, number in order]
    record = replace(table.record(), extras=extras)
    name = f"{table.game}-{table.number}.json"
    content = json.dumps(record.to_json(), ensure_ascii=False) + "\n"
    said = Text(tr("The whole game as a record. `decktet replay {file}` reads it.", file=name))
    return screen(said, parts.Attachment(name, content.encode()))
