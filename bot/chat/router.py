"""Every command and control comes through here, and always gets an answer."""

import asyncio
import inspect
import re
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import Interaction, app_commands
from discord.app_commands import CommandTree

from bot.chat import errors, slash
from bot.chat.languages import Languages
from bot.chat.parts import CONTROLS_VERSION, say
from bot.chat.remedies import remedy
from bot.chat.reply import Reply, Undelivered
from bot.chat.slash import Argument
from bot.chat.tap import Tap
from bot.limits import RateLimit, Refusal
from bot.runtime.bugs import report_bug
from bot.runtime.tasks import BackgroundTasks
from bot.store.files import is_damage
from bot.times import Clock
from render.language import Lazy, language_for, lazy, speak, speaking, tr

Handler = Callable[..., Awaitable[None]]  # given a Tap, and then its own arguments
Group = tuple[str, Lazy] | None  # of commands: its name, and what it is about
_DEFER_MODAL_AFTER = 2.0  # seconds; Discord allows three
_DAMAGED = lazy(
    "Sorry, my database is damaged. Please tell whoever runs me, who will need to restore a backup."
)


class Route(NamedTuple):
    handler: Handler
    public: bool = False  # it changes or posts a public message
    modal: bool = False  # it opens one, and so can't be deferred
    apart: bool = False  # it is deferred as a new message, also from a private one
    for_managers: bool = False
    in_direct: bool = False  # a command that is offered in direct messages too

    def arguments(self, words: Sequence[str]) -> list[object] | None:
        """Read as the handler's annotations say. None if they don't fit."""
        signature = inspect.signature(self.handler)
        try:
            signature.bind(None, *words)
        except TypeError:
            return None
        arguments: list[object] = [*words]
        for at, parameter in enumerate(list(signature.parameters.values())[1 : len(words) + 1]):
            if parameter.annotation is int:
                arguments[at] = read_number(words[at])
        return None if None in arguments else arguments


def read_number(word: str) -> int | None:
    """One that SQLite can hold."""
    return int(word) if re.fullmatch(r"[0-9]{1,19}", word) and int(word) < 2**63 else None


class Router:
    def __init__(
        self,
        tree: CommandTree,
        new_tap: Callable[[Interaction, Route], Tap],
        languages: Languages,
        clock: Clock,
        defer_after: float,
    ) -> None:
        self._tree, self._new_tap, self._defer_after = tree, new_tap, defer_after
        self._languages = languages
        self._limit = RateLimit(
            clock, 240, seconds=0.5, refusal=lazy("That's too many taps in a short time.")
        )
        self.routes: dict[str, Route] = {}
        self.unanswered = BackgroundTasks()
        self.stopping = False
        tree.error(self._command_failed)

    def control(self, verb: str, handler: Handler, **how: bool) -> None:
        """Handle a button, select or modal. `how` is as in Route."""
        self.routes[verb] = Route(handler, **how)

    def command(
        self, name: str, about: Lazy, handler: Handler, *arguments: Argument, group: Group = None, **how: bool
    ) -> None:
        """Offer `/name` or `/group name`."""
        route = Route(handler, **how)
        command = slash.command(name, about, arguments, partial(self._answer, route), self._languages)
        if route.for_managers:
            command.default_permissions = discord.Permissions(manage_guild=True)
        parent = self._group(*group) if group else None
        if route.in_direct:  # Discord offers the whole of a group, or none of it
            (parent or command).allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
        (parent or self._tree).add_command(command)

    def user_menu(self, name: str, handler: Handler) -> None:
        """Offer an action under Apps in a person's menu. The handler is given that person."""

        async def run(interaction: Interaction, person: discord.User) -> None:
            await self._answer(Route(handler), interaction, person)

        self._tree.add_command(app_commands.ContextMenu(name=name, callback=run))

    def _group(self, name: str, about: Lazy) -> app_commands.Group:
        group = self._tree.get_command(name)
        if not isinstance(group, app_commands.Group):
            group = app_commands.Group(name=name, description=slash.translatable(about))
            self._tree.add_command(group)
        return group

    async def route(self, interaction: Interaction) -> None:
        """A select's last argument only makes it unique: the chosen values replace it."""
        data: dict[str, Any] = dict(interaction.data or {})
        version, _, rest = data.get("custom_id", "").partition(" ")
        verb, *words = rest.split(" ")
        if chosen := " ".join(data.get("values", ())):
            words = [*words[:-1], *chosen.split(" ")]
        route = self.routes.get(verb) if version == CONTROLS_VERSION and all(words) else None
        if route and (arguments := route.arguments(words)) is not None:
            await self._answer(route, interaction, *arguments)
        else:
            await self._answer(Route(lambda tap: tap.unknown(words)), interaction)

    async def _command_failed(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Before any handler ran: usually a command that someone's app remembers from another release."""
        errors.report("A command could not be read", error)
        if interaction.type is not discord.InteractionType.autocomplete:
            await self._answer(Route(lambda tap: tap.unknown(())), interaction)

    async def _answer(
        self, route: Route, interaction: Interaction, /, *args: object, **named: object
    ) -> None:
        tap = self._new_tap(interaction, route)
        if task := asyncio.current_task():
            self.unanswered.keep(task)
        delay = _DEFER_MODAL_AFTER if route.modal else self._defer_after
        loop = asyncio.get_running_loop()
        watchdog = loop.call_later(delay, lambda: self.unanswered.start(_defer(tap.reply)))
        try:
            with suppress(Undelivered), speaking(language_for(str(interaction.locale))):
                await self._guarded(tap, route, partial(route.handler, tap, *args, **named))
        finally:
            watchdog.cancel()
            interaction.message = None  # an open panel keeps its interaction, and this is most of one
            if tap.has_moved:
                self._limit.restore(tap.user)

    async def _guarded(self, tap: Tap, route: Route, handle: Callable[[], Awaitable[None]]) -> None:
        try:
            if self.stopping:
                raise Refusal(tr("I'm restarting. Nothing is lost: try again in a moment."))
            if self._defer_after == 0 and not route.modal:
                await _defer(tap.reply)
            speak(await self._languages.of_tap(tap.interaction))
            self._limit.spend(tap.user)
            await tap.before()
            if route.for_managers:
                tap.must_manage()
            await handle()
            await tap.after()
        except Refusal as refusal:
            await tap.reply.private(say(str(refusal)))
        except Undelivered as error:
            if error.leaves_tap_open:
                words = tr(
                    "Discord refused my answer (code {code}), but anything that you did stands.",
                    code=error.code,
                )
                await tap.reply.private(say(f"{words} {remedy(error.code)}"))
        except Exception as error:
            report_bug(f"Game {tap.game_id}" if tap.game_id else "A command", error)
            await tap.reply.private(say(_apology(error)))


def _apology(error: Exception) -> str:
    if is_damage(error):
        return _DAMAGED()
    fault = tr("Sorry, something went wrong on my side.")
    if isinstance(error, sqlite3.Error):
        fault = tr("Sorry, I couldn't save something just now.")
    return tr("{fault} Your game is safe: press **Play** to see where it stands.", fault=fault)


async def _defer(reply: Reply) -> None:
    with suppress(Undelivered):
        await reply.defer()
