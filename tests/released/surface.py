"""All that a release offers, one fact a line. A later release may add lines, but not lose one."""

import inspect
import io
import re
from contextlib import redirect_stdout, suppress
from pathlib import Path

import discord

import bot
import rules
from bot.cli import config, main

ROOT = Path(__file__).parents[2]
MEMBERS = {
    rules.Record: ("from_json", "to_json", "replay", "positions"),
    rules.Position: ("waiting", "scores", "outcome", "legal_moves", "play", "suggest"),
}


def slash_commands(commands, prefix="/"):
    """From the commands as they were sent to Discord."""
    for command in commands:
        name, options = prefix + command["name"], command.get("options", [])
        if any(option["type"] == discord.AppCommandOptionType.subcommand.value for option in options):
            yield from slash_commands(options, f"{name} ")
            continue
        yield f"{name} needs {[option['name'] for option in options if option.get('required')]}"
        yield f"{name} needs the permissions {command.get('default_member_permissions')}"
        for option in options:
            yield f"{name} {option['name']} is a {discord.AppCommandOptionType(option['type']).name}"
            values = [choice["value"] for choice in option.get("choices", [])]
            if "max_value" in option:
                values += range(option["min_value"], option["max_value"] + 1)
            if option.get("autocomplete"):
                yield f"{name} {option['name']} completes what is typed"
            yield from (f"{name} {option['name']} takes {value}" for value in values)


def _help(*command):
    with redirect_stdout(io.StringIO()) as said, suppress(SystemExit):
        main([*command, "--help"])
    return said.getvalue()


def command_line():
    for command in re.findall(r"(?m)^ {4}([a-z-]+) ", _help()):
        usage = " ".join(_help(command).partition("\n\n")[0].split())
        yield " ".join(re.sub(r"\[.*?\]|usage:", "", usage).split())
        for flag, values in re.findall(r"\[(--[a-z-]+) ?(.*?)\]", usage):
            for value in values.strip("{}").split(","):
                yield f"decktet {command} {flag} {value}".strip()
    for target in re.findall(r"(?m)^([a-z]+):", (ROOT / "Makefile").read_text()):
        yield f"make {target}"


def settings():
    yield from (f"the setting {name}" for name in (config.TOKEN, config.DATABASE))


def _arguments(name, function):
    parameters = inspect.signature(function).parameters.values()
    yield f"{name} needs {[each.name for each in parameters if each.default is each.empty]}"
    for number, each in enumerate(parameters, 1):
        yield f"{name} has {each.name} as argument {number}"


def python_names():
    yield from _arguments("bot.create_bot", bot.create_bot)
    yield from _arguments("rules.Record", rules.Record)
    for name in rules.__all__:
        yield from (f"rules.{name} is a {base.__name__}" for base in getattr(rules, name).__mro__)
    for owner, members in MEMBERS.items():
        for member in members:
            name, value = f"rules.{owner.__name__}.{member}", getattr(owner, member)
            yield from _arguments(name, value) if callable(value) else [f"{name} is an attribute"]


def surface(server):
    [synced] = [request.json for request in server.env.http_requests if request.method == "PUT"]
    return [*slash_commands(synced), *command_line(), *settings(), *python_names()]
