"""The panel's controls."""

import re
import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from bot.chat.router import on
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens import news
from bot.screens.builder import step_at
from bot.screens.controls import control
from bot.screens.panel import tree_of
from bot.screens.tree import MoveTree
from bot.tables import accounts, play, posting
from bot.tables.model import LOBBY, Table
from bot.wording.base import Path
from bot.wording.registry import WORDINGS
from bot.wording.words import escaped
from render.text import format_number


def _own_seat(table: Table, user: int) -> int:
    """A player's seat, also once the game is over, when their panel shows how it ended."""
    return table.people[user] if user in table.people and table.seed else table.seat_of(user)


@on("play")
async def open_panel(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    seat = _own_seat(table, tap.user)
    if table.posting.failures and tap.interaction.channel_id == table.posting.channel:
        await tap.keeper.change(game_id, lambda latest, _: posting.retried(latest))
    await tap.bot.panels.show(tap, game_id, seat)


@asynccontextmanager
async def _or_current_panel(tap: Tap, game_id: int) -> AsyncIterator[None]:
    """Answer a refusal with the reason and, for a player, with their panel as it is now."""
    try:
        yield
    except Refusal as refusal:
        table = await tap.table(game_id)
        if tap.user not in table.people or table.status == LOBBY:
            raise
        await tap.bot.panels.show(tap, game_id, table.people[tap.user], notice=f"⚠️ {refusal}")


async def _current(tap: Tap, game_id: int, seat: int, decision: int, path: Path) -> tuple[Table, MoveTree]:
    table = await tap.table(game_id)
    play.deciding(table, tap.user, seat, decision)
    tree = tree_of(table, seat)
    if not tree.has(path):
        raise play.Stale
    return table, tree


async def _answer(tap: Tap, game_id: int, seat: int, decision: int, words: str | None) -> None:
    if words is None:
        raise play.Stale
    tap.keeper.saw(game_id, tap.user)
    await tap.bot.panels.release(tap)
    await tap.keeper.change(
        game_id, lambda table, now: play.answer(table, tap.user, seat, decision, words, now)
    )
    tap.bot.tap_allowance.restore(tap.user)  # the limit is on taps that lead nowhere
    await tap.bot.panels.show(tap, game_id, seat)


async def _advance(tap: Tap, game_id: int, seat: int, decision: int, path: Path) -> None:
    table, tree = await _current(tap, game_id, seat, decision, path)
    move = tree.move(tree.skip_ahead(path))
    if move and not WORDINGS[table.game].needs_confirm(move):
        await _answer(tap, game_id, seat, decision, move)
    else:
        await tap.bot.panels.show(tap, game_id, seat, path)


@on("step")
async def step(tap: Tap, game_id: int, seat: int, decision: int, *path: str) -> None:
    async with _or_current_panel(tap, game_id):
        await _advance(tap, game_id, seat, decision, path)


@on("back")
async def back(tap: Tap, game_id: int, seat: int, decision: int, *path: str) -> None:
    async with _or_current_panel(tap, game_id):
        await _current(tap, game_id, seat, decision, path)
        await tap.bot.panels.show(tap, game_id, seat, path)


@on("confirm")
async def confirm(tap: Tap, game_id: int, seat: int, decision: int, *path: str) -> None:
    async with _or_current_panel(tap, game_id):
        _, tree = await _current(tap, game_id, seat, decision, path)
        await _answer(tap, game_id, seat, decision, tree.move(path))


@on("ask", modal=True)
async def ask_number(tap: Tap, game_id: int, seat: int, decision: int, *path: str) -> None:
    async with _or_current_panel(tap, game_id):
        table, tree = await _current(tap, game_id, seat, decision, path)
        label = (
            tree.keys(path) and step_at(WORDINGS[table.game], news.scene_of(table, seat), tree, path).number
        )
        if not label:
            raise play.Stale
        if not await tap.reply.ask(
            table.rules.title, label, control("typed", game_id, seat, decision, *path)
        ):
            raise Refusal("I was too slow to open the box. Please tap again.")


def _typed(component: Any) -> str:
    """The text in a submitted modal's one box, however it is nested."""
    if "value" in component:
        return str(component["value"])
    return _typed(component["component"] if "component" in component else component["components"][0])


@on("typed")
async def typed_number(tap: Tap, game_id: int, seat: int, decision: int, *path: str) -> None:
    async with _or_current_panel(tap, game_id):
        _, tree = await _current(tap, game_id, seat, decision, path)
        typed = " ".join(_typed(tap.interaction.data).split())
        plain = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", typed))
        found = re.fullmatch(r"([+-]?) ?([0-9]{1,9})", plain)
        key = str(int(found[1] + found[2])) if found else ""
        if key in tree.keys(path):
            await _advance(tap, game_id, seat, decision, (*path, key))
            return
        allowed = [int(each) for each in tree.keys(path) if each.lstrip("-").isdigit()]
        if not allowed:
            raise play.Stale
        span = f"{format_number(min(allowed))} to {max(allowed)}"
        notice = (
            f"⚠️ “{escaped(typed[:20])}” isn't a whole number from {span}. That cost you nothing: try again."
        )
        await tap.bot.panels.show(tap, game_id, seat, path, notice)


@on("withdraw")
async def withdraw(tap: Tap, game_id: int, *slot: str) -> None:
    async with _or_current_panel(tap, game_id):
        seat = (await tap.table(game_id)).seat_of(tap.user)
        await tap.keeper.change(game_id, lambda table, _: play.withdraw(table, tap.user, " ".join(slot)))
        await tap.bot.panels.show(tap, game_id, seat, notice="Plan withdrawn.")


@on("return")
async def take_back(tap: Tap, game_id: int) -> None:
    seat = (await tap.table(game_id)).seat_of(tap.user)
    tap.keeper.saw(game_id, tap.user)
    needed = await accounts.take_back(tap.keeper, game_id, tap.user)
    notice = (
        "Welcome back. Here is what happened since your last move."
        if needed
        else "Your seat is already yours."
    )
    await tap.bot.panels.show(tap, game_id, seat, notice=notice)
