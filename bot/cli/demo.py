"""`decktet demo`: the real bot and a real database, in simcord's look-alike of Discord on loopback."""

import asyncio
import logging
import signal
import time
import webbrowser
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import discord

from bot.app import DecktetBot
from bot.cli.config import Problem
from bot.cli.demo_page import demo_page
from bot.tuning import SIMULATED

if TYPE_CHECKING:
    import simcord

_STOPPED = (KeyboardInterrupt, asyncio.CancelledError)  # by Ctrl+C, or by SIGTERM
_MANAGER = "Alice"
_OTHERS = ("Bob", "Carol", "Dave", "Erin", "Frank")
_WELCOME = """\
The demo is at

    {url}

Type /thricewise learn, /thricewise start or /help in the message box.
To play against yourself, switch between the viewers; {manager} manages the server.
The same list has each one's direct messages.
Nothing is kept. Ctrl+C stops it."""


def demo(args: Namespace) -> int:
    if not all(find_spec(name) for name in ("simcord", "markdown_it")):
        raise Problem('The demo needs its extra. In the checkout, run: pip install ".[demo]"')
    if args.port is not None and not 0 <= args.port <= 65535:
        raise Problem(f"--port must be from 0 to 65535, not {args.port}.")
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    with TemporaryDirectory(prefix="decktet-demo-") as folder, suppress(*_STOPPED):
        asyncio.run(_serve(Path(folder) / "demo.db", args.port, not args.no_browser))
    return 0


@asynccontextmanager
async def club(database: Path) -> AsyncIterator[tuple["simcord.Env", Any, list[Any]]]:
    """The bot in a simulated server, with its one channel and its members."""
    import simcord

    bot = DecktetBot(database, SIMULATED._replace(emojis=True))
    env = simcord.Env(bot, check_errors=False, settle_timeout=120)
    env.backend.bot_user.name = "Decktet"
    try:
        await env.start()
        with env.time_context():
            guild = env.create_guild("Decktet club")
            managers = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
            viewers = [guild.add_member(env.create_user(_MANAGER), roles=[managers])]
            viewers += [guild.add_member(env.create_user(name)) for name in _OTHERS]
            yield env, guild.create_text_channel("games"), viewers
    finally:
        await env.shutdown()
        await bot.close()


async def _serve(database: Path, port: int | None, open_browser: bool) -> None:
    import simcord

    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    try:
        turns = asyncio.Lock()
        async with (
            club(database) as (env, channel, viewers),
            demo_page(env, channel, viewers, turns, port) as preview,
        ):
            print(_WELCOME.format(url=preview.url, manager=_MANAGER), flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await _keep_time(env, preview, turns)
    except (OSError, simcord.SetupError) as error:
        raise Problem(f"Can't serve the demo: {error}") from error


async def _keep_time(env: "simcord.Env", preview: Any, turns: asyncio.Lock) -> None:
    """The simulator's clock stands still unless it is moved."""
    closed, ticked = asyncio.create_task(preview.wait_closed()), time.monotonic()
    while not (await asyncio.wait([closed], timeout=1))[0]:
        async with turns:
            requests, now = len(env.http_requests), time.monotonic()
            await env.advance_time(now - ticked)
            ticked = now
            # Refreshing when nothing has changed would make the page lose taps.
            if len(env.http_requests) > requests:
                await preview.refresh()
