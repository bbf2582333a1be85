"""Slash commands: declared as data, and told to Discord only when they have changed."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from hashlib import sha256
from inspect import Parameter, Signature
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Choice, Command, CommandTree

from bot.chat import errors
from bot.runtime.tasks import BackgroundTasks
from bot.store.database import Database, Session
from rules.game import Option

log = logging.getLogger(__name__)

Run = Callable[..., Awaitable[None]]  # given the interaction, and by name whichever arguments were given


class Argument(NamedTuple):
    name: str
    kind: Any
    about: str
    choices: Mapping[Any, str] = {}  # labels, by value
    suggest: Callable[[str], Sequence[tuple[str, str]]] | None = None  # what was typed, to labels and values
    required: bool = False


def whole_number(span: range) -> Any:
    """An Argument's kind."""
    return app_commands.Range[int, span[0], span[-1]]


def option_argument(option: Option) -> Argument:
    return Argument(option.name, whole_number(option.span) if option.span else bool, option.summary)


def command(name: str, about: str, arguments: Sequence[Argument], run: Run) -> Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await run(interaction, **{key: value for key, value in values.items() if value is not None})

    # discord.py reads a command's options from its callback's signature.
    parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD, annotation=discord.Interaction)]
    for each in arguments:
        default = Parameter.empty if each.required else None
        parameters.append(Parameter(each.name, Parameter.KEYWORD_ONLY, annotation=each.kind, default=default))
        app_commands.describe(**{each.name: each.about[:100]})(callback)
        if choices := [Choice(name=label, value=str(value)) for value, label in each.choices.items()]:
            app_commands.choices(**{each.name: choices})(callback)
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    made: Command[Any, ..., None] = Command(name=name, description=about[:100], callback=callback)
    for each in arguments:
        if each.suggest:
            made.autocomplete(each.name)(_completer(each.suggest))
    return made


def _completer(suggest: Callable[[str], Sequence[tuple[str, str]]]) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=label, value=value) for label, value in suggest(typed)[:25]]

    return complete


async def sync_commands(tree: CommandTree, database: Database, tasks: BackgroundTasks) -> None:
    async def again_after(seconds: float) -> None:
        await asyncio.sleep(seconds)
        await sync_commands(tree, database, tasks)

    commands = tree.get_commands()
    described = [tree.client.application_id, *(command.to_dict(tree) for command in commands)]
    digest = sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
    try:
        if await database.run(Session.fact, "commands") == digest:
            # Something else with this token may have replaced them.
            registered = {command.name for command in await tree.fetch_commands()}
            if registered == {command.name for command in commands}:
                return
        await tree.sync()
    except discord.RateLimited as error:
        errors.report("The commands will be registered after a wait", error)
        tasks.start(again_after(error.retry_after))
    except errors.FAILURES as error:
        errors.report("Could not register the commands; the next start will try again", error)
    else:
        await database.run(Session.set_fact, "commands", digest)
        log.info("Registered the slash commands")
