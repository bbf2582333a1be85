"""The panel: one player's private message, with all that they need to decide."""

from bot.screens import news
from bot.screens.builder import builder
from bot.screens.controls import control
from bot.screens.parts import Button, Option, Part, Row, Screen, Select, Text, lines, say, screen, when
from bot.screens.table import after_buttons
from bot.screens.tree import MoveTree
from bot.tables import clocks
from bot.tables.model import CLOSED, FINISHED, Moment, Table
from bot.wording.base import AnyScene, Path
from bot.wording.registry import WORDINGS

_NEWS, _RECAP = 8, 24
PAUSED = "⚠️ I can't post in this game's channel, so its clock is stopped. **More** can post it elsewhere."


def tree_of(table: Table, seat: int) -> MoveTree:
    position = table.position
    view = position.view(seat)
    standing = [plan.words for plan in table.seats[seat].plans if plan.standing]
    plans = [words for words in position.rules.planner.offers(view) if words not in standing]
    moves = [*position.game.legal_moves(view), *plans]
    return MoveTree(WORDINGS[table.game], view, moves, seat in table.waiting)


def _plans(table: Table, seat: int, scene: AnyScene) -> list[Part]:
    plans = {plan.slot: WORDINGS[table.game].describe(scene, plan.words) for plan in table.seats[seat].plans}
    if not plans:
        return []
    options = [Option(words.replace("**", ""), slot) for slot, words in plans.items()]
    withdraw: Part = Select("Withdraw a plan", control("withdraw", table.id, "-"), options)
    if len(plans) == 1:
        withdraw = Row([Button("Withdraw plan", control("withdraw", table.id, *plans))])
    return [lines(*(f"✏️ Planned: {words}" for words in plans.values())), withdraw]


def _standing(table: Table, seat: int, scene: AnyScene, moment: Moment) -> str:
    wait = table.seats[seat].wait
    if clocks.is_held(table, table.seats[seat], moment):
        return "The stand-in is playing for you."
    if not wait:
        return news.awaited(table, scene, mention=False)
    if wait.move_at:
        return "Your plan will be played in a moment, or you can answer now."
    return f"-# Your move, due {when(wait.deadline)}" if wait.deadline and not table.posting.paused_at else ""


def panel_screen(
    table: Table, seat: int, moment: Moment, path: Path = (), notice: str = "", next_game: int | None = None
) -> Screen:
    onward = [Button("Next game", control("play", next_game), "success")] if next_game else []
    if table.status == CLOSED:
        return say(f"{notice}\n{table.note}".strip(), *onward)
    wording, scene = WORDINGS[table.game], news.scene_of(table, seat)
    start = news.last_move(table, seat)
    heading = lines(notice, news.title(table, scene))
    if table.status == FINISHED:
        told = news.news(table, scene, start, _NEWS, seat)
        return screen(
            heading,
            told,
            news.figure(table, scene),
            news.result(table, scene),
            after_buttons(table),
            Row(onward),
        )

    tree = tree_of(table, seat)
    path = tree.skip_ahead(path if tree.has(path) else ())
    decision = table.position.decisions[seat]
    controls = builder(
        wording, scene, tree, path, lambda verb, steps: control(verb, table.id, seat, decision, *steps)
    )
    layout = news.layout(table, scene)
    # The controls go right under the picture: on a phone, both must fit one screen.
    picture = news.figure(table, scene, path)
    if tree.back(path) is not None:  # part-way through a move, the news has been read
        return screen(heading, picture, *controls, Text(wording.private(scene)), layout)

    held = clocks.is_held(table, table.seats[seat], moment)
    missed = any(entry.seat == seat for entry in table.log[start + 1 :])
    footer = [
        *[Button("Take back my seat", control("return", table.id), "success")] * held,
        *(onward if seat not in table.waiting else []),
        Button("Resign", control("resign", table.id)),
        Button("More", control("more", table.id)),
    ]
    return screen(
        heading,
        news.news(table, scene, start, _RECAP if missed else _NEWS, seat),
        *news.interlude(table, scene),
        picture,
        lines(PAUSED * bool(table.posting.failures), _standing(table, seat, scene, moment)),
        *controls,
        *_plans(table, seat, scene),
        lines(f"You are {scene.who(seat)}." * (len(table.seats) > 1), wording.private(scene)),
        Text(wording.status(scene)),
        Row(footer),
        layout,
    )
