"""Every command and control comes through here, and always gets an answer."""

import asyncio
import inspect
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.chat import errors, slash
from bot.chat.reply import Reply, Undelivered
from bot.chat.slash import Argument
from bot.chat.tap import Context, Tap
from bot.games.registry import presenter_for
from bot.limits import Refusal
from bot.screens import controls
from bot.screens.parts import say
from bot.screens.remedies import remedy
from bot.services.bugs import is_damage, report_bug
from rules.game import AnyGame

Handler = Callable[..., Awaitable[None]]  # given a Tap, and then its own arguments
_DEFER_MODAL_AFTER = 2.0  # seconds; Discord allows three
_DEFER_BUSY_AFTER = 1.0  # a defer doubles a tap's requests


class Route(NamedTuple):
    handler: Handler
    kinds: list[type]  # of the fixed arguments
    required: int  # how many of them; the rest have defaults
    open_ended: bool
    public: bool
    modal: bool
    apart: bool
    for_managers: bool

    async def handle(self, tap: Tap, arguments: list[object]) -> None:
        if self.for_managers:
            tap.must_manage()
        await self.handler(tap, *arguments)

    def arguments(self, words: tuple[str, ...]) -> list[object]:
        if len(words) < self.required or (len(words) > len(self.kinds) and not self.open_ended):
            raise controls.Unreadable
        fixed = [
            controls.number(word) if kind is int else word
            for kind, word in zip(self.kinds, words, strict=False)
        ]
        return [*fixed, *words[len(fixed) :]]


class Router:
    def __init__(self, tree: app_commands.CommandTree[Any], context: Context, defer_after: float) -> None:
        self._tree, self._context, self._defer_after = tree, context, defer_after
        self.routes: dict[str, Route] = {}
        self.stopping = False
        tree.error(self._command_failed)

    def control(
        self,
        verb: str,
        handler: Handler,
        *,
        public: bool = False,
        modal: bool = False,
        apart: bool = False,
        for_managers: bool = False,
    ) -> None:
        """Handle a button, select or modal. The handler's annotations say how to read its arguments.

        `public` if it changes or posts a public message; `modal` if it opens one, and so can't be deferred;
        `apart` if it is deferred as a new message, also from a private one.
        """
        parameters = list(inspect.signature(handler).parameters.values())[1:]
        fixed = [each for each in parameters if each.kind is not each.VAR_POSITIONAL]
        kinds, required = (
            [each.annotation for each in fixed],
            sum(each.default is each.empty for each in fixed),
        )
        self.routes[verb] = Route(
            handler,
            kinds,
            required=required,
            open_ended=len(kinds) < len(parameters),
            public=public,
            modal=modal,
            apart=apart,
            for_managers=for_managers,
        )

    def command(
        self,
        name: str,
        about: str,
        handler: Handler,
        *arguments: Argument,
        game: AnyGame | None = None,
        group: tuple[str, str] | None = None,  # its name, and what it is about
        public: bool = False,
        for_managers: bool = False,
        in_direct: bool = False,
    ) -> None:
        """Offer `/name`, `/group name`, or `/game name`, whose handler is given the game after the Tap."""

        async def run(interaction: discord.Interaction[Any], given: dict[str, Any]) -> None:
            first = [game] if game else []
            await self._answer(interaction, lambda tap: handler(tap, *first, **given), public=public)

        command = slash.command(name, about, arguments, run)
        if for_managers:
            command.default_permissions = discord.Permissions(manage_guild=True)
        if in_direct:
            command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
        if game:
            group = game.name, presenter_for(game).guide.summary
        (self._group(*group) if group else self._tree).add_command(command)

    def user_menu(self, name: str, handler: Handler) -> None:
        """Offer an action under Apps in a person's menu. The handler is given that person."""

        async def run(interaction: discord.Interaction[Any], person: discord.User) -> None:
            await self._answer(interaction, lambda tap: handler(tap, person))

        self._tree.add_command(app_commands.ContextMenu(name=name, callback=run))

    def _group(self, name: str, about: str) -> app_commands.Group:
        group = self._tree.get_command(name)
        if not isinstance(group, app_commands.Group):
            group = app_commands.Group(name=name, description=about)
            self._tree.add_command(group)
        return group

    def resolve(self, custom_id: str, chosen: str | None = None) -> tuple[Route, list[object]]:
        control = controls.read(custom_id, chosen)
        if not (route := self.routes.get(control.verb)):
            raise controls.Unreadable
        return route, route.arguments(control.args)

    async def route(self, interaction: discord.Interaction[Any]) -> None:
        data: dict[str, Any] = dict(interaction.data or {})
        try:
            route, arguments = self.resolve(
                data.get("custom_id", ""), " ".join(data.get("values", ())) or None
            )
        except controls.Unreadable:
            await self._answer(interaction, _unknown)
        else:
            await self._answer(
                interaction,
                lambda tap: route.handle(tap, arguments),
                public=route.public,
                modal=route.modal,
                apart=route.apart,
            )

    async def _command_failed(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """Before any handler ran: usually a command that someone's app remembers from another release."""
        errors.report("A command could not be read", error)
        if interaction.type is not discord.InteractionType.autocomplete:
            await self._answer(interaction, _unknown)

    async def _answer(
        self,
        interaction: discord.Interaction[Any],
        handler: Handler,
        *,
        public: bool = False,
        modal: bool = False,
        apart: bool = False,
    ) -> None:
        services, pending_taps = self._context.services, self._context.pending_taps
        tap = Tap(self._context, interaction, Reply(interaction, services, public, apart))
        if task := asyncio.current_task():
            pending_taps.keep(task)
        patience = _DEFER_BUSY_AFTER if pending_taps.is_busy else self._defer_after
        watchdog = asyncio.get_running_loop().call_later(
            _DEFER_MODAL_AFTER if modal else patience,
            lambda: services.background_tasks.start(_defer(tap.reply)),
        )
        defer_first = not modal and (pending_taps.in_a_rush or self._defer_after == 0)
        try:
            with suppress(Undelivered):
                await self._guarded(tap, handler, defer_first)
        finally:
            watchdog.cancel()
            interaction.message = None  # an open panel keeps its interaction, and this is most of one

    async def _guarded(self, tap: Tap, handler: Handler, defer_first: bool) -> None:
        try:
            if self.stopping:
                raise Refusal("I'm restarting. Nothing is lost: try again in a moment.")
            tap.services.tap_limit.spend(tap.user)
            if defer_first:
                await _defer(tap.reply)
            if isinstance(member := tap.interaction.user, discord.Member):
                with suppress(sqlite3.OperationalError):  # a full disk mustn't stop people reading
                    await self._context.roll_call.note_present(member)
            await handler(tap)
            if tap.game_id and not tap.was_awaited:  # otherwise their move takes the news away
                await tap.services.outbox.looked(tap.game_id, tap.user)
        except Refusal as refusal:
            await tap.reply.private(say(str(refusal)))
        except Undelivered as error:
            if error.leaves_tap_open:
                words = f"Discord refused my answer (code {error.code}), but anything that you did stands."
                await tap.reply.private(say(f"{words} {remedy(error.code)}"))
        except Exception as error:
            report_bug(f"Game {tap.game_id}" if tap.game_id else "A command", error)
            await tap.reply.private(say(_apology(error)))


def _apology(error: Exception) -> str:
    if is_damage(error):
        return (
            "Sorry, my database is damaged. Please tell whoever runs me, who will need to restore a backup."
        )
    fault = (
        "I couldn't save something just now"
        if isinstance(error, sqlite3.Error)
        else "something went wrong on my side"
    )
    return f"Sorry, {fault}. Your game is safe: press **Play** to see where it stands."


async def _unknown(tap: Tap) -> None:
    raise Refusal("I don't recognise that. `/games` opens your games, and `/help` lists my commands.")


async def _defer(reply: Reply) -> None:
    with suppress(Undelivered):
        await reply.defer()
