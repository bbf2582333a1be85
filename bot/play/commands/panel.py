"""Play, and the panel's controls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat.router import Router
from bot.games.presenter import Path
from bot.limits import Refusal
from bot.play.commands.tap import GameTap
from bot.play.model import absence, clocks, plans, playing
from bot.play.model.playing import Decision
from bot.play.model.table import Status, Table
from bot.play.screens import news
from bot.play.screens.boards import in_play, most_wanted, read_steps, step_controls
from bot.play.screens.table import table_screen
from bot.play.screens.tree import MoveTree, needs_confirm, tree_of
from bot.text import escaped, whole_number
from render.language import tr
from render.text import format_number


def register(router: Router) -> None:
    router.control("play", open_panel)
    router.control("step", step)
    router.control("back", back)
    router.control("confirm", confirm)
    router.control("ask", ask_number, modal=True)
    router.control("typed", typed_number)
    router.control("board", show_board)
    router.control("skip", skip)
    router.control("continue", go_on)
    router.control("withdraw", withdraw)
    router.control("return", take_back)
    router.control("standin", go_on_with_stand_in)
    router.control("seen", seen)


async def open_panel(tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    seat = table.own_seat(tap.user)
    was_asked = any(each.is_this_visit for each in table.seats[seat].looks)
    if was_asked and table.waiting and not tap.was_present:
        await tap.tables.change(game_id, lambda latest, _: playing.returned(latest, tap.user))
    if table.posting.failures and tap.interaction.channel_id == table.posting.channel:  # it may work now
        await tap.tables.change(game_id, lambda latest, _: latest.edit_posting(not_before=0))
    if clocks.is_uncalled(table, tap.user):  # now they know
        await tap.tables.change(game_id, lambda latest, now: clocks.called(latest, tap.user, now))
    await tap.panels.open(tap.reply, game_id)


async def step(tap: GameTap, game_id: int, seat: int, mark: int, *steps: str) -> None:
    async with _on_panel(tap, game_id) as table:
        await _advance(tap, table, *_read(tap, table, seat, mark, steps))


async def back(tap: GameTap, game_id: int, seat: int, mark: int, *steps: str) -> None:
    async with _on_panel(tap, game_id) as table:
        await _show_step(tap, table, *_read(tap, table, seat, mark, steps))


async def confirm(tap: GameTap, game_id: int, seat: int, mark: int, *steps: str) -> None:
    async with _on_panel(tap, game_id) as table:
        tree, decision, path = _read(tap, table, seat, mark, steps)
        await _submit(tap, table, decision, tree.move(path))


async def ask_number(tap: GameTap, game_id: int, seat: int, mark: int, *steps: str) -> None:
    table = await tap.table(game_id)
    try:  # not `_on_panel`: behind the modal, the panel goes on refreshing
        tree, decision, path = _read(tap, table, seat, mark, steps)
        keys, scene = tree.keys(path), news.scene_of(table, decision.seat, decision.board)
        if not keys or not (label := table.presenter.prompts.step(scene, path, keys).number):
            raise playing.Stale
        await tap.reply.ask(table.title, label, step_controls(table, decision)("typed", path))
    except Refusal as refusal:
        async with _on_panel(tap, game_id):
            raise refusal from None


async def typed_number(tap: GameTap, game_id: int, seat: int, mark: int, *steps: str) -> None:
    async with _on_panel(tap, game_id) as table:
        tree, decision, path = _read(tap, table, seat, mark, steps)
        typed = " ".join(tap.typed.split())
        if (key := whole_number(typed)) in tree.keys(path):
            await _advance(tap, table, tree, decision, (*path, key))
            return
        allowed = [int(each) for each in tree.keys(path) if whole_number(each)]
        if not allowed:
            raise playing.Stale
        said, least, most = escaped(typed[:20]), format_number(min(allowed)), max(allowed)
        notice = tr(
            "⚠️ “{typed}” isn't a whole number from {least} to {most}. That cost you nothing: try again.",
            typed=said,
            least=least,
            most=most,
        )
        await _show_step(tap, table, tree, decision, path, notice=notice)


async def show_board(tap: GameTap, game_id: int, board: int) -> None:
    async with _on_panel(tap, game_id) as table:
        table.seat_of(tap.user)
        await tap.panels.show(tap.reply, table, board=board if board in in_play(table) else None)


async def skip(tap: GameTap, game_id: int, board: int) -> None:
    async with _on_panel(tap, game_id) as table:
        table.seat_of(tap.user)
        if board in in_play(table):
            table = await tap.tables.change(game_id, lambda latest, _: playing.skip(latest, tap.user, board))
        await tap.panels.show(tap.reply, table)


async def go_on(tap: GameTap, game_id: int, moves: int) -> None:
    async with _on_panel(tap, game_id):
        table = await tap.tables.change(game_id, lambda table, _: playing.continued(table, tap.user, moves))
        await tap.panels.show(tap.reply, table)


async def withdraw(tap: GameTap, game_id: int, *words: str) -> None:
    key = " ".join(words)
    async with _on_panel(tap, game_id):
        table = await tap.tables.change(game_id, lambda table, _: playing.withdraw(table, tap.user, key))
        await tap.panels.show(tap.reply, table, notice=tr("Plan withdrawn."))


async def take_back(tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    seat, moment = table.seats[table.seat_of(tap.user)], await tap.tables.moment(table)
    async with tap.panels.answering(tap.reply, game_id):
        notice = tr("Your seat is already yours.")
        if absence.is_held(table, seat, moment):
            await tap.tables.change(game_id, lambda latest, now: playing.take_back(latest, tap.user, now))
            notice = tr("Welcome back. The whole **Log** is under **More**.")
            if moment.prefs(seat).is_away(moment.now):
                notice = tr("Welcome back. In your other games you are still away: `/settings` ends that.")
        await tap.panels.show(tap.reply, await tap.tables.get(game_id), notice=notice)


async def go_on_with_stand_in(tap: GameTap, game_id: int) -> None:
    async with _on_panel(tap, game_id):
        table = await tap.tables.change(game_id, lambda table, moment: absence.go_on(table, tap.user, moment))
        notice = tr("The game goes on once the others choose that too.") if absence.on_holiday(table) else ""
        await tap.panels.show(tap.reply, table, notice=notice)


async def seen(tap: GameTap, game_id: int) -> None:
    """The button of an alert that asks for nothing. Like any tap on its game, it takes the alert away."""
    table = await tap.table(game_id)
    if table.status is Status.FINISHED:
        await tap.finished_table(game_id)
        await tap.show(table_screen(table, await tap.tables.moment(table)))
    else:
        await tap.say(tr("Noted. `/games` lists the lobbies that are open."))


@asynccontextmanager
async def _on_panel(tap: GameTap, game_id: int) -> AsyncIterator[Table]:
    """Yields the table. A player who is refused gets the reason above their panel as it is now."""
    async with tap.panels.answering(tap.reply, game_id):
        table = await tap.table(game_id)
        try:
            yield table
        except Refusal as refusal:
            table = await tap.tables.get(game_id)
            if tap.user not in table.people or not table.is_dealt:
                raise
            await tap.panels.show(tap.reply, table, notice=f"⚠️ {refusal}")


def _read(tap: GameTap, table: Table, seat: int, mark: int, steps: Path) -> tuple[MoveTree, Decision, Path]:
    decision, path = read_steps(table, tap.user, seat, mark, steps)
    return tree_of(table, seat, decision.board), decision, path


async def _advance(tap: GameTap, table: Table, tree: MoveTree, decision: Decision, path: Path) -> None:
    move, wish = tree.move(tree.skip_ahead(path)), (await tap.people.prefs(tap.user)).confirm
    if move and not needs_confirm(table, decision, move, path, wish):
        await _submit(tap, table, decision, move)
    else:
        await _show_step(tap, table, tree, decision, path)


async def _show_step(
    tap: GameTap, table: Table, tree: MoveTree, decision: Decision, path: Path, notice: str = ""
) -> None:
    if not tree.has(path):
        raise playing.Stale
    await tap.panels.show(tap.reply, table, path, board=decision.board, notice=notice, tree=tree)


async def _submit(tap: GameTap, table: Table, decision: Decision, words: str | None) -> None:
    """Make a move or a plan. The control is checked again inside the transaction."""
    if words is None:
        raise playing.Stale
    table = await tap.tables.change(
        table.id, lambda latest, moment: playing.answer(latest, tap.user, decision, words, moment)
    )
    tap.has_moved = True
    seat, _, board = decision
    is_kept = words in [plan.words for plan in table.seats[seat].plans]
    # Only a panel of its own board, with nothing to ask, has room to list it.
    is_listed = most_wanted(table, seat) == board and not plans.next_offer(table, seat, board)
    is_hidden = is_kept and (seat in table.waiting or not is_listed)
    await tap.panels.show(tap.reply, table, notice=tr("✏️ Plan saved, under **More**.") if is_hidden else "")
