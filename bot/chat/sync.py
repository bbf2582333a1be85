"""Telling Discord of the slash commands, only when they have changed."""

import asyncio
import json
import logging
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.chat import errors
from bot.services.app import Services

log = logging.getLogger(__name__)


async def sync_commands(tree: app_commands.CommandTree[Any], services: Services) -> None:
    commands = tree.get_commands()
    described = [tree.client.application_id, *(command.to_dict(tree) for command in commands)]
    digest = sha256(json.dumps(described, sort_keys=True).encode()).hexdigest()
    try:
        if await services.synced_commands() == digest:
            # Something else with this token may have replaced them.
            registered = {command.name for command in await tree.fetch_commands()}
            if registered == {command.name for command in commands}:
                return
        await tree.sync()
    except discord.RateLimited as error:
        errors.report("The commands will be registered after a wait", error)
        services.background_tasks.start(_sync_after(error.retry_after, tree, services))
        return
    except errors.FAILURES as error:
        errors.report("Could not register the commands; the next start will try again", error)
        return
    await services.note_synced_commands(digest)
    log.info("Registered the slash commands")


async def _sync_after(seconds: float, tree: app_commands.CommandTree[Any], services: Services) -> None:
    await asyncio.sleep(seconds)
    await sync_commands(tree, services)
