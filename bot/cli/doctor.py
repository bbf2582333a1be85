"""`decktet doctor`."""

import asyncio
import base64
import os
import sqlite3
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import aiohttp
import discord

from bot.chat.places import invite_link
from bot.chat.rate_limits import AddressBlock, refuse_long_waits
from bot.cli import config
from bot.cli.config import Config, Problem
from bot.cli.connecting import explaining_failure
from bot.store import backups, files, startup
from render.cards import card_picture
from render.text import FONT
from rules.cards import DECK


class Note(Exception):
    """Worth the operator's attention, but no failure."""


def _invite(application: int) -> str:
    return f"Invite the bot to a server with\n        {invite_link(application)}"


def _token_offline(settings: Config) -> str:
    if not settings.token:
        raise Note(f"{config.TOKEN} is not set, which only `decktet run` needs. {config.GET_A_TOKEN}")
    first, *rest = settings.usable_token().split(".")
    try:
        # A token begins with the bot's id, which is public.
        application = int(base64.urlsafe_b64decode(first + "=="))
    except ValueError:
        application = 0
    if len(rest) != 2 or not application:
        raise Note(f"{config.TOKEN} is set, but doesn't look like a bot's token. Is it the client secret?")
    return f"it looks like a bot's token; Discord was not asked. {_invite(application)}"


async def _token_online(settings: Config) -> str:
    token = settings.usable_token()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    trace = aiohttp.TraceConfig()
    AddressBlock(settings.database).enforce(trace)
    refuse_long_waits(trace)
    async with discord.Client(intents=discord.Intents.none(), http_trace=trace) as client:
        with explaining_failure():
            await asyncio.wait_for(client.login(token), 20)
        return f"Discord accepts it for {client.user}. {_invite(client.application_id or 0)}"


def _sqlite() -> str:
    files.check_sqlite()
    return f"version {sqlite3.sqlite_version} will do."


def _database(path: Path) -> str:
    real = files.real_path(path)
    with files.explained(path):
        nearest = next(each for each in (real, *real.parents) if each.exists())
        if not os.access(nearest, os.W_OK) or nearest.is_dir() == path.exists():
            check = f"Check {config.DATABASE} and the folder's permissions."
            raise Problem(f"can't write a database at {path}. {check}")
        if not path.exists():
            startup.check_nothing_is_lost(path)
            return f"{path} will be created at the first start."
        files.drop_foreign_log(path)
        kept = backups.daily_ones(path)
    latest = f"Its latest daily backup is {kept[-1]}." if kept else "It has no daily backup yet."
    return f"{path} is sound (schema {files.inspect(path)}). {latest}"


def _disk(database: Path) -> str:
    if warning := config.check_disk(database):
        raise Note(warning)
    return "it isn't one that is known to be wiped."


def _font() -> str:
    try:
        card_picture(DECK[-1])
    except (OSError, ImportError) as error:
        raise Problem(f"can't draw with {FONT} ({error}). Install decktet-bot again.") from error
    return f"{FONT.name} draws."


def doctor(args: Namespace) -> int:
    settings, status = config.load(), 0
    checks: dict[str, Callable[[], str]] = {
        "sqlite": _sqlite,
        "database": lambda: _database(settings.database),
        "disk": lambda: _disk(settings.database),
        "font": _font,
        "token": lambda: _token_offline(settings) if args.offline else asyncio.run(_token_online(settings)),
    }
    for name, check in checks.items():
        try:
            print(f"ok      {name}: {check()}")
        except Note as note:
            print(f"note    {name}: {note}")
        except (Problem, files.DatabaseProblem) as problem:
            print(f"FAILED  {name}: {problem}")
            status = 1
    return status
