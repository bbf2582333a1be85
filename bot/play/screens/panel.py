"""The panel: one player's private message, with all that they need to decide."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.chat.parts import Button, Option, Part, Row, Screen, Select, Text, control, lines, say, screen
from bot.chat.prefs import Prefs
from bot.games.boards import on_board
from bot.games.presenter import AnyScene, Path
from bot.play.model import absence, computers, plans
from bot.play.model.pace import Pace
from bot.play.model.playing import Decision
from bot.play.model.table import Moment, Status, Table
from bot.play.screens import boards, news
from bot.play.screens.one_screen import Line, ending_with, in_full, one_screen, pinned
from bot.play.screens.reasons import why_closed
from bot.play.screens.result import after_buttons, result
from bot.play.screens.table import stand_in_button
from bot.play.screens.tree import MoveTree, Question, question, tree_of, ungrouped

PAUSED = "⚠️ I can't post in this game's channel, so its clock is stopped. **More** can post it elsewhere."
BLOCKED = "⚠️ AutoMod blocks this game's table, so its clock is stopped. A moderator can exempt my role."
_CANCELLING = "You asked to cancel. A move withdraws that."


class Extras(NamedTuple):
    """What a panel shows besides its game."""

    notice: str = ""  # the answer to the last tap
    next_game: int | None = None
    tips: bool = False


def panel_screen(
    table: Table,
    seat: int,
    moment: Moment,
    path: Path,
    extras: Extras,
    board: int | None = None,
    tree: MoveTree | None = None,
) -> Screen:
    """By default, of the board where the player is most wanted. `tree` is that board's, if it is built."""
    onward = [Button("Next game", control("play", extras.next_game), "success")] if extras.next_game else []
    if table.status is Status.CLOSED:
        return say(f"{extras.notice}\n{why_closed(table)}".strip(), *onward)
    presenter, text_only = table.presenter, moment.prefs(table.seats[seat]).text_only
    shape, told = in_full if text_only else one_screen, pinned(extras.notice)
    if table.status is Status.FINISHED:
        scene = news.scene_of(table, seat)
        told += news.since_last_move(table, scene, seat, text_only)
        picture, buttons = presenter.picture(scene), Row([*after_buttons(table), *onward])
        return shape(news.title(table, scene), told, picture, result(table, scene), [buttons])
    board = boards.most_wanted(table, seat) if board is None else board
    scene = news.scene_of(table, seat, board)
    if not path and (interlude := _interlude(table, seat, scene, extras.notice)):
        return interlude

    decision = Decision.current(table.position, seat, board)
    tree = tree or tree_of(table, seat, board)
    path, asked, is_offer = _question(table, decision, scene, tree, path, text_only)
    words, controls, footer = [asked.words], [*asked.controls], [*asked.back]
    if asked.typed:  # to work a total out, the scoring is wanted
        footer.append(Button("Rules", control("rules", table.game)))
    if not asked.back:  # part-way through a move, the news has been read
        told += _standing(table, decision, scene, moment)
        said = {} if tree.awaited else plans_in_words(table, seat, board)
        if is_offer:
            told += pinned(news.awaited(table, scene, mention=False))
            words = planned(said) + words if text_only else words
        elif not tree.awaited:
            words = [asked.words or news.awaited(table, scene, mention=False)]
            if len(said) > 1 and not text_only:  # the picture has them
                words.insert(0, f"✏️ You have {len(said)} plans, under **More**.")
            else:
                words, controls = planned(said) + words, with_withdraw(controls, table, said)
        told += news.since_last_move(table, scene, seat, text_only, board)
        if not is_offer and (other := boards.after(table, board)) is not None:
            footer.append(Button("Next board", control("board", table.id, other)))
        footer += _footer(table, decision, moment, onward)
    tip = presenter.prompts.tip(scene, path) if extras.tips and tree else ""
    title, picture = news.title(table, scene), presenter.picture(scene, path)
    return shape(title, told, picture, lines(*words).words, ending_with(controls, *footer), tip)


def _question(
    table: Table, decision: Decision, scene: AnyScene, tree: MoveTree, path: Path, text_only: bool
) -> tuple[Path, Question, bool]:
    """Where the panel has got to, what it asks there, and whether that is a plan that ends a slow turn."""
    prompts, target = table.presenter.prompts, boards.step_controls(table, decision)
    ask = partial(question, prompts, scene, target=target, details=text_only)
    path = tree.skip_ahead(path if tree.has(path) else ())
    offer = plans.next_offer(table, decision.seat, decision.board)
    start = tree.start_of(set(offer.answers)) if offer else ()
    if not offer or path not in ((), start):
        return ungrouped(path)[0], ask(tree, path), False
    asked = ask(tree, start)
    controls = list(asked.controls)
    if moves := table.rules.legal_moves(scene.view):  # such as changing a pick
        controls += ask(MoveTree(prompts, scene.view, moves, awaited=False), ()).controls
    skip = Button("Skip", control("skip", table.id, decision.board, offer.skip.start))
    return start, Question(asked.words, ending_with(controls, skip)), True


def _footer(table: Table, decision: Decision, moment: Moment, onward: list[Button]) -> list[Button]:
    seat, buttons = table.seats[decision.seat], []
    if decision.seat in computers.may_answer(table, moment) and table.seats[table.waiting[0]].level:
        buttons.append(Button("Pass", control("continue", table.id, len(table.log))))
    buttons += onward
    if absence.may_go_on(table, seat, moment) or absence.may_hand_over(table, decision.seat):
        buttons.append(stand_in_button(table))
    if offers_zone(table, moment.prefs(seat), moment.now):
        buttons.append(Button("Set my time zone", control("myzone")))
    if absence.is_held(table, seat, moment):
        buttons.append(Button("Take back my seat", control("return", table.id), "success"))
    return [*buttons, Button("More", control("more", table.id))]


def offers_zone(table: Table, prefs: Prefs, now: float) -> bool:
    """Only a slow game would ping someone at night."""
    is_slow = table.status is Status.PLAYING and table.pace is not Pace.LIVE and not table.is_solo
    return is_slow and prefs.offers_zone(now)


def _standing(table: Table, decision: Decision, scene: AnyScene, moment: Moment) -> list[Line]:
    seat, prompts = table.seats[decision.seat], table.presenter.prompts
    coming = plans.due(table, decision.seat).get(decision.board)
    return pinned(
        (BLOCKED if table.posting.is_blocked else PAUSED) if table.posting.failures else "",
        news.closing(table),
        news.missing(table, scene) if absence.may_hand_over(table, decision.seat) else "",
        *(f"✏️ {prompts.why_dropped(why)}" for board, why in seat.dropped if board == decision.board),
        "The stand-in is playing for you." if absence.is_held(table, seat, moment) else "",
        _CANCELLING if seat.cancels else news.asking_to_cancel(table, scene),
        *([] if absence.is_away(seat, moment) else news.holidays(table, scene, moment)),
        f"✏️ In a moment, unless you move: {prompts.describe(scene, coming.move)}." if coming else "",
    )


def _interlude(table: Table, seat: int, scene: AnyScene, notice: str) -> Screen | None:
    """The first end of a round or hand that this player hasn't seen, until they continue or move."""
    pictures, history = table.presenter.pictures, table.position.history
    start = table.seats[seat].continued_at
    if not table.position.setup.at_once:  # there, a move on one board shows nothing of another's end
        start = max(start, news.last_move(table, seat))
    for at in range(start, len(history)):
        for event in history[at].events:
            if shown := pictures.interlude(scene, event):
                return screen(
                    lines(f"### {table.short_title} · {shown.title}", notice),
                    shown.picture,
                    Text(shown.text),
                    Row([Button("Continue", control("continue", table.id, at + 1), "primary")]),
                )
    return None


def plans_in_words(table: Table, seat: int, board: int | None = None) -> dict[str, str]:
    """By key, a board's plans in words; with None, every board's."""
    prompts, said = table.presenter.prompts, {}
    for plan in table.seats[seat].plans if board is None else plans.on_board(table.seats[seat], board):
        words = prompts.describe(news.scene_of(table, seat, plan.board), plan.words)
        says_where = board is None and not plan.standing
        said[plan.key] = on_board(table.position, plan.board, words) if says_where else words
    return said


def planned(said: dict[str, str]) -> list[str]:
    return [f"✏️ Planned: {words}" for words in said.values()]


def with_withdraw(controls: Sequence[Part], table: Table, said: dict[str, str]) -> list[Part]:
    if len(said) <= 1:
        buttons = (Button("Withdraw plan", control("withdraw", table.id, key)) for key in said)
        return ending_with(controls, *buttons)
    options = [Option(words.replace("**", ""), key) for key, words in said.items()]
    return [*controls, Select("Withdraw a plan", control("withdraw", table.id, "-"), options)]
