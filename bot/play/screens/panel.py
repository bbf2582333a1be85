"""The panel: one player's private message, with all that they need to decide."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.chat.parts import Button, Option, Part, Row, Screen, Select, control, lines, rows, say
from bot.chat.prefs import Prefs
from bot.games.boards import on_board
from bot.games.presenter import AnyScene, Path
from bot.play.model import absence, computers, plans
from bot.play.model.pace import Pace
from bot.play.model.playing import Decision
from bot.play.model.table import Moment, Status, Table
from bot.play.screens import boards, news, recap
from bot.play.screens.one_screen import Keep, Line, ending_with, in_full, one_screen, pinned
from bot.play.screens.reasons import why_closed
from bot.play.screens.result import after_buttons, offered, result
from bot.play.screens.table import stand_in_button
from bot.play.screens.tree import MoveTree, Question, question, tree_of
from bot.text import labelled
from render.language import lazy, tr, trc

PAUSED = lazy(
    "⚠️ I can't post in this game's channel, so its clock is stopped. **More** can post it elsewhere."
)
BLOCKED = lazy("⚠️ AutoMod blocks this game's table, so its clock is stopped. A moderator can exempt my role.")
_CANCELLING = lazy("You asked to cancel. A move withdraws that.")


class Coda(NamedTuple):
    """What a feature adds to its own kind of private result."""

    words: str = ""
    buttons: Sequence[Button] = ()  # in place of the usual ones


class Extras(NamedTuple):
    """What a panel shows besides its game."""

    notice: str = ""  # the answer to the last tap
    next_game: int | None = None
    tips: bool = False
    next_step: Button | None = None  # after a game alone
    may_share: bool = False
    coda: Coda = Coda()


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
    onward = (
        [Button(tr("Next game"), control("play", extras.next_game), "success")] if extras.next_game else []
    )
    if table.status is Status.CLOSED:
        return say(f"{extras.notice}\n{why_closed(table)}".strip(), *onward)
    presenter, prefs = table.presenter, moment.prefs(table.seats[seat])
    shape, told = in_full if prefs.text_only else one_screen, pinned(extras.notice)
    if table.status is Status.FINISHED:
        scene = news.scene_of(table, seat)
        told += _news(table, scene, seat, table.position.latest, prefs, is_leaving=True)
        buttons = extras.coda.buttons or after_buttons(table, extras.next_step, extras.may_share)
        buttons = [*buttons, *offered(table, moment), *onward]
        ending, picture = lines(result(table, scene), extras.coda.words).words, presenter.picture(scene)
        return shape(news.title(table, scene), told, picture, ending, rows(buttons))
    board = boards.most_wanted(table, seat) if board is None else board
    scene = news.scene_of(table, seat, board)
    if not path and (interlude := _interlude(table, seat, prefs, told)):
        return interlude

    decision = Decision.current(table.position, seat, board)
    tree = tree or tree_of(table, seat, board)
    path, asked, is_offer = _question(table, decision, scene, tree, path, prefs)
    words, controls, footer = [asked.words], [*asked.controls], [*asked.back]
    if asked.typed:  # to work a total out, the scoring is wanted
        footer.append(Button(tr("Rules"), control("rules", table.game)))
    if not asked.back:  # part-way through a move, the news has been read
        told += _news(table, scene, seat, board, prefs, is_leaving=not (tree.awaited or is_offer))
        told += _standing(table, decision, scene, moment)
        said = {} if tree.awaited else plans_in_words(table, seat, board)
        orders = [plan.key for plan in table.seats[seat].plans if plan.standing]
        said = {key: each for key, each in said.items() if key not in orders} or said  # those are under More
        if is_offer:
            told.append(Line(news.awaited(table, scene, mention=False)))
            words = planned(said) + words if prefs.text_only else words
        elif not tree.awaited:
            words = [asked.words or news.awaited(table, scene, mention=False)]
            if len(said) > 1 and not prefs.text_only:
                words.insert(0, tr("✏️ You have {number} plans, under **More**.", number=len(said)))
            else:
                words, controls = planned(said) + words, with_withdraw(controls, table, said)
        # Beside the question, since a phone may have the top of the message out of sight.
        dropped = (why for each, why in table.seats[seat].dropped if each == board)
        words = [*(f"✏️ {presenter.prompts.why_dropped(why)}" for why in dropped), *words]
        if tree.awaited or is_offer:
            words[0] = on_board(table.position, board, words[0])
        if not is_offer and (other := boards.after(table, board)) is not None:
            footer.append(Button(tr("Next board"), control("board", table.id, other)))
        footer += _footer(table, decision, moment, onward)
    tip = presenter.prompts.tip(scene, path) if extras.tips and tree else ""
    title, picture = news.title(table, scene), presenter.picture(scene, path)
    return shape(title, told, picture, lines(*words).words, ending_with(controls, *footer), tip)


def _news(table: Table, scene: AnyScene, seat: int, board: int, prefs: Prefs, is_leaving: bool) -> list[Line]:
    here = recap.for_player(table, scene, seat, recap.missed(table, scene, seat, board), prefs.text_only)
    elsewhere = recap.elsewhere(table, seat, board, is_leaving)
    if is_leaving:
        return here + elsewhere
    if elsewhere and here:  # or it would be read as more of the other board's
        here[:1] = pinned(on_board(table.position, board, here[0].words))
    return elsewhere + here


def _question(
    table: Table, decision: Decision, scene: AnyScene, tree: MoveTree, path: Path, prefs: Prefs
) -> tuple[Path, Question, bool]:
    """Where the panel has got to, what it asks there, and whether that is a plan that ends a slow turn."""
    prompts, target = table.presenter.prompts, boards.step_controls(table, decision)
    ask = partial(question, prompts, scene, target=target, details=prefs.text_only)
    path = tree.skip_ahead(path if tree.has(path) else ())
    offer = plans.next_offer(table, decision.seat, decision.board) if prefs.plan_offers else None
    start = tree.start_of(set(offer.answers)) if offer else ()
    if not offer or path not in ((), start):
        return path, ask(tree, path), False
    words, controls, *_ = ask(tree, start)
    aside = [Button(tr("Skip"), control("skip", table.id, decision.board))]
    # Such as changing a pick.
    if moves := [*table.rules.legal_moves(scene.view), *filter(None, [offer.order])]:
        [row] = ask(MoveTree(prompts, scene.view, moves, awaited=False), ()).controls
        aside[:0] = row.buttons if isinstance(row, Row) else []
    if offer.order:
        words += f"\n-# {labelled(aside[-2].label, prompts.describe(scene, offer.order))}."
    return start, Question(words, ending_with(controls, *aside)), True


def _footer(table: Table, decision: Decision, moment: Moment, onward: list[Button]) -> list[Button]:
    seat, buttons = table.seats[decision.seat], []
    if decision.seat in computers.may_answer(table, moment) and table.seats[table.waiting[0]].level:
        buttons.append(
            Button(trc("on calling muggins", "Pass"), control("continue", table.id, len(table.log)))
        )
    buttons += onward
    if absence.may_go_on(table, seat, moment) or absence.may_hand_over(table, decision.seat):
        buttons.append(stand_in_button(table))
    if offers_zone(table, moment.prefs(seat), moment.now):
        buttons.append(Button(tr("Set my time zone"), control("myzone")))
    if absence.is_held(table, seat, moment):
        buttons.append(Button(tr("Take back my seat"), control("return", table.id), "success"))
    return [*buttons, Button(tr("More"), control("more", table.id))]


def offers_zone(table: Table, prefs: Prefs, now: float) -> bool:
    """Only a slow game would ping someone at night."""
    is_slow = table.status is Status.PLAYING and table.pace is not Pace.LIVE and not table.is_solo
    return is_slow and prefs.offers_zone(now)


def _standing(table: Table, decision: Decision, scene: AnyScene, moment: Moment) -> list[Line]:
    seat, prompts = table.seats[decision.seat], table.presenter.prompts
    coming = plans.due(table, decision.seat).get(decision.board)
    return pinned(
        (BLOCKED() if table.posting.is_blocked else PAUSED()) if table.posting.paused_at else "",
        news.closing(table),
        news.missing(table, scene) if absence.may_hand_over(table, decision.seat) else "",
        news.replaced(table, scene) if any(each.resigned and not each.user for each in table.seats) else "",
        tr("The stand-in is playing for you.") if absence.is_held(table, seat, moment) else "",
        _CANCELLING() if seat.cancels else news.asking_to_cancel(table, scene),
        *([] if absence.is_away(seat, moment) else news.holidays(table, scene, moment)),
        tr("✏️ In a moment, unless you move: {move}.", move=prompts.describe(scene, coming.move))
        if coming
        else "",
    )


def _interlude(table: Table, seat: int, prefs: Prefs, told: list[Line]) -> Screen | None:
    """The first end of a round or hand that this player hasn't seen, until they continue or move."""
    history, start = table.position.history, table.seats[seat].continued_at
    if not table.position.setup.at_once:  # there, a move on one board shows nothing of another's end
        start = max(start, recap.last_move(table, seat))
    scene = news.scene_of(table, seat)
    for at in range(start, len(history)):
        for event in history[at].events:
            if shown := table.presenter.pictures.interlude(scene, event):
                moves = [each for each in recap.missed(table, scene, seat, history[at].board) if each <= at]
                missed = recap.for_player(table, scene, seat, moves, prefs.text_only)
                told = told + [line for line in missed if line.keep > Keep.SPARE]
                onward = Row([Button(tr("Continue"), control("continue", table.id, at + 1), "primary")])
                shape, title = (
                    in_full if prefs.text_only else one_screen,
                    f"{table.short_title} · {shown.title}",
                )
                return shape(f"### {title}", told, shown.picture, shown.text, [onward])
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
    return [tr("✏️ Planned: {news}", news=words) for words in said.values()]


def with_withdraw(controls: Sequence[Part], table: Table, said: dict[str, str]) -> list[Part]:
    if len(said) <= 1:
        buttons = (Button(tr("Withdraw plan"), control("withdraw", table.id, key)) for key in said)
        return ending_with(controls, *buttons)
    options = [Option(words.replace("**", ""), key) for key, words in said.items()]
    return [*controls, Select(tr("Withdraw a plan"), control("withdraw", table.id, "-"), options)]
