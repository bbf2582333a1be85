"""Every command and control comes through here, and always gets an answer."""

import asyncio
import inspect
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import discord

from bot.chat import faults
from bot.chat.reply import Reply, Undelivered
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens import controls
from bot.screens.parts import say

if TYPE_CHECKING:
    from bot.chat.client import DecktetBot

H = TypeVar("H", bound=Callable[..., Awaitable[None]])
_MODAL_PATIENCE = 2.0  # seconds; Discord allows three


class Route(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    kinds: list[type]  # of the fixed arguments
    open_ended: bool
    public: bool
    modal: bool

    def arguments(self, words: tuple[str, ...]) -> list[object]:
        if len(words) < len(self.kinds) or (len(words) > len(self.kinds) and not self.open_ended):
            raise controls.Unreadable
        fixed = [
            controls.number(word) if kind is int else word
            for kind, word in zip(self.kinds, words, strict=False)
        ]
        return [*fixed, *words[len(fixed) :]]


ROUTES: dict[str, Route] = {}


def on(verb: str, public: bool = False, modal: bool = False) -> Callable[[H], H]:
    """Handle a verb; the handler's annotations say how to read its arguments.

    `public` if it changes or posts a public message; `modal` if it opens one, and so must not be deferred.
    """

    def register(handler: H) -> H:
        parameters = list(inspect.signature(handler).parameters.values())[1:]
        kinds = [each.annotation for each in parameters if each.kind is not each.VAR_POSITIONAL]
        ROUTES[verb] = Route(handler, kinds, len(kinds) < len(parameters), public, modal)
        return handler

    return register


def resolve(custom_id: str, chosen: str | None = None) -> tuple[Route, list[object]]:
    control = controls.read(custom_id, chosen)
    if control.verb not in ROUTES:
        raise controls.Unreadable
    return ROUTES[control.verb], ROUTES[control.verb].arguments(control.args)


async def route(bot: "DecktetBot", interaction: discord.Interaction[Any]) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    try:
        found, arguments = resolve(data.get("custom_id", ""), next(iter(data.get("values", ())), None))
    except controls.Unreadable:
        await answer(bot, interaction, unknown)
    else:
        await answer(bot, interaction, lambda tap: found.handler(tap, *arguments), found.public, found.modal)


async def unknown(tap: Tap) -> None:
    raise Refusal("I don't recognise that. `/games` opens your games, and `/help` lists my commands.")


async def answer(
    bot: "DecktetBot",
    interaction: discord.Interaction[Any],
    handler: Callable[[Tap], Awaitable[None]],
    public: bool = False,
    modal: bool = False,
) -> None:
    prefs = partial(bot.keeper.prefs, interaction.user.id)
    tap = Tap(bot, interaction, Reply(interaction, bot.painter, prefs, public))
    if task := asyncio.current_task():
        bot.taps.keep(task)
    watchdog = asyncio.get_running_loop().call_later(
        _MODAL_PATIENCE if modal else bot.patience,
        lambda: bot.errands.keep(asyncio.create_task(_defer(tap.reply))),
    )
    try:
        with suppress(Undelivered):
            await _guarded(tap, handler, hurry=bot.taps.in_a_rush and not modal)
    finally:
        watchdog.cancel()
        interaction.message = None  # an open panel keeps its interaction, and this is most of one


async def _defer(reply: Reply) -> None:
    with suppress(Undelivered):
        await reply.defer()


async def _guarded(tap: Tap, handler: Callable[[Tap], Awaitable[None]], hurry: bool) -> None:
    try:
        if tap.bot.stopping:
            raise Refusal("I'm restarting. Nothing is lost: try again in a moment.")
        tap.bot.tap_allowance.spend(tap.user, tap.keeper.clock())
        if hurry:  # acknowledge before doing any work
            await _defer(tap.reply)
        await handler(tap)
    except Refusal as refusal:
        await tap.reply.private(say(str(refusal)))
    except Undelivered:
        raise
    except Exception as error:
        faults.report_bug(f"Game {tap.game_id}" if tap.game_id else "A command", error)
        unsaved = isinstance(error, sqlite3.Error)
        what = "I couldn't save something just now" if unsaved else "something went wrong on my side"
        await tap.reply.private(
            say(f"Sorry, {what}. Your game is safe: press **Play** to see where it stands.")
        )
