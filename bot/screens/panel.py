"""The panel: one player's private message, with all that they need to decide."""

from bot.games.presenter import AnyScene, Path
from bot.games.registry import presenter_for
from bot.screens import news
from bot.screens.builder import builder
from bot.screens.controls import control
from bot.screens.parts import Button, Option, Part, Row, Screen, Select, Text, lines, say, screen
from bot.screens.reasons import why_closed
from bot.screens.table import after_buttons
from bot.screens.tree import MoveTree, tree_of
from bot.tables import clocks
from bot.tables.model import Moment, Status, Table
from bot.text import when

_NEWS, _RECAP = 8, 24
PAUSED = "⚠️ I can't post in this game's channel, so its clock is stopped. **More** can post it elsewhere."


def _plans(table: Table, seat: int, scene: AnyScene) -> list[Part]:
    prompts = presenter_for(table.rules).prompts
    plans = {plan.slot: prompts.describe(scene, plan.words) for plan in table.seats[seat].plans}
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
    table: Table,
    seat: int,
    moment: Moment,
    path: Path = (),
    *,
    notice: str = "",
    next_game: int | None = None,
    tree: MoveTree | None = None,
) -> Screen:
    """`tree` is the seat's, if the caller has built it already."""
    onward = [Button("Next game", control("play", next_game), "success")] if next_game else []
    if table.status is Status.CLOSED:
        return say(f"{notice}\n{why_closed(table)}".strip(), *onward)
    presenter, scene = presenter_for(table.rules), news.scene_of(table, seat)
    start = news.last_move(table, seat)
    heading = lines(notice, news.title(table, scene))
    if table.status is Status.FINISHED:
        told = news.news(table, scene, start, _NEWS, seat)
        return screen(
            heading,
            told,
            news.picture(table, scene),
            news.result(table, scene),
            after_buttons(table),
            Row(onward),
        )

    if tree is None:
        tree = tree_of(table, seat)
    path = tree.skip_ahead(path if tree.has(path) else ())
    decision = table.position.decisions[seat]
    controls = builder(
        presenter.prompts,
        scene,
        tree,
        path,
        lambda verb, steps: control(verb, table.id, seat, decision, *steps),
    )
    layout = news.layout(table, scene)
    # The controls go right under the picture: on a phone, both must fit one screen.
    picture = news.picture(table, scene, path)
    if tree.back(path) is not None:  # part-way through a move, the news has been read
        return screen(heading, picture, *controls, Text(presenter.narrator.private(scene)), layout)

    missed = any(entry.seat == seat for entry in table.log[start + 1 :])
    footer = []
    if clocks.is_held(table, table.seats[seat], moment):
        footer.append(Button("Take back my seat", control("return", table.id), "success"))
    if seat not in table.waiting:
        footer += onward
    footer += [Button("Resign", control("resign", table.id)), Button("More", control("more", table.id))]
    return screen(
        heading,
        news.news(table, scene, start, _RECAP if missed else _NEWS, seat),
        *news.interlude(table, scene),
        picture,
        lines(PAUSED if table.posting.failures else "", _standing(table, seat, scene, moment)),
        *controls,
        *_plans(table, seat, scene),
        lines(
            f"You are {scene.who(seat)}." if len(table.seats) > 1 else "", presenter.narrator.private(scene)
        ),
        Text(presenter.narrator.status(scene)),
        Row(footer),
        layout,
    )
