"""Slash commands: declared as data, and told to Discord only when they have changed."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from inspect import Parameter, Signature
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Choice, Command, CommandTree, locale_str

from bot.chat import errors
from bot.chat.languages import Languages
from bot.chat.parts import clipped, option_name
from bot.runtime.tasks import BackgroundTasks
from bot.store.database import Database, Session
from render.language import ENGLISH, Lazy, in_language, language_for, lazy, speaking
from rules.game import Option

log = logging.getLogger(__name__)

_LONGEST = 100  # of a description or a choice
Run = Callable[..., Awaitable[None]]  # given the interaction, and by name whichever arguments were given


class Argument(NamedTuple):
    name: str
    kind: Any
    about: Lazy
    choices: Mapping[Any, Lazy | str] = {}  # labels, by value
    suggest: Callable[[str], Sequence[tuple[str, str]]] | None = None  # what was typed, to labels and values
    required: bool = False


def whole_number(span: range) -> Any:
    """An Argument's kind."""
    return app_commands.Range[int, span[0], span[-1]]


def option_argument(option: Option) -> Argument:
    return Argument(option.name, whole_number(option.span) if option.span else bool, lazy(option.summary))


def translatable(words: Lazy | str) -> locale_str:
    return locale_str(clipped(in_language(ENGLISH, partial(str, words)), _LONGEST), words=words)


class Translator(app_commands.Translator):
    """Commands keep their names, which the docs and my own messages give."""

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if (language := language_for(locale.value)) == ENGLISH:
            return None
        with speaking(language):
            if context.location is app_commands.TranslationContextLocation.parameter_name:
                return option_name(string.message)
            return clipped(str(string.extras["words"]), _LONGEST) if "words" in string.extras else None


def command(
    name: str, about: Lazy, arguments: Sequence[Argument], run: Run, languages: Languages
) -> Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        await run(interaction, **{key: value for key, value in values.items() if value is not None})

    # discord.py reads a command's options from its callback's signature.
    parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD, annotation=discord.Interaction)]
    for each in arguments:
        default = Parameter.empty if each.required else None
        parameters.append(Parameter(each.name, Parameter.KEYWORD_ONLY, annotation=each.kind, default=default))
        app_commands.describe(**{each.name: translatable(each.about)})(callback)
        if choices := [
            Choice(name=translatable(label), value=str(value)) for value, label in each.choices.items()
        ]:
            app_commands.choices(**{each.name: choices})(callback)
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    made: Command[Any, ..., None] = Command(name=name, description=translatable(about), callback=callback)
    for each in arguments:
        if each.suggest:
            made.autocomplete(each.name)(_completer(each.suggest, languages))
    return made


def _completer(suggest: Callable[[str], Sequence[tuple[str, str]]], languages: Languages) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        with speaking(await languages.of_tap(interaction)):
            return [Choice(name=label, value=value) for label, value in suggest(typed)[:25]]

    return complete


async def sync_commands(tree: CommandTree, database: Database, tasks: BackgroundTasks) -> None:
    async def again_after(seconds: float) -> None:
        await asyncio.sleep(seconds)
        await sync_commands(tree, database, tasks)

    await tree.set_translator(translator := Translator())
    commands = tree.get_commands()
    payloads = [await command.get_translated_payload(tree, translator) for command in commands]
    described = [tree.client.application_id, *payloads]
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
