"""`decktet doctor`."""

import asyncio
import base64
import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import discord

from bot.chat import errors
from bot.chat.tap import PERMISSIONS
from bot.cli import config
from bot.cli.config import Config, Problem
from bot.store import files
from render.cards import card_picture
from render.text import FONT
from rules.cards import DECK


class Note(Exception):
    """Worth the operator's attention, but no failure."""


def _invite(application: int) -> str:
    link = discord.utils.oauth_url(application, permissions=PERMISSIONS)
    return f"Invite the bot to a server with\n        {link}"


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
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await asyncio.wait_for(client.login(token), 20)
        except discord.LoginFailure:
            raise Problem(config.REJECTED) from None
        except errors.FAILURES as error:
            raise Problem(f"can't reach Discord ({type(error).__name__}). Check the network.") from None
        return f"Discord accepts it for {client.user}. {_invite(client.application_id or 0)}"


def _database(path: Path) -> str:
    nearest = next(each for each in (path.resolve(), *path.resolve().parents) if each.exists())
    if not os.access(nearest, os.W_OK) or nearest.is_dir() == path.exists():
        raise Problem(
            f"can't write a database at {path}. Check {config.DATABASE} and the folder's permissions."
        )
    if not path.exists():
        return f"{path} will be created at the first start."
    return f"{path} is sound (schema {files.inspect(path)})."


def _font() -> str:
    try:
        card_picture(DECK[-1])
    except (OSError, ImportError) as error:
        raise Problem(f"can't draw with {FONT} ({error}). Install decktet-bot again.") from error
    return f"{FONT.name} draws."


def doctor(args: Namespace) -> int:
    settings, status = config.load(), 0
    checks: dict[str, Callable[[], str]] = {
        "database": lambda: _database(settings.database),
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
    if warning := config.disk_warning(settings.database):
        print(f"warning disk: {warning}")
    return status
