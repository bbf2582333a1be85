"""`decktet demo`: the real bot and a real database, in simcord's look-alike of Discord on loopback."""

import asyncio
import logging
import signal
import time
import webbrowser
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import create_bot
from bot.cli.config import Problem

_VIEWERS = ("Alice", "Bob", "Carol", "Dave", "Erin", "Frank")
_WELCOME = """\
The demo is at

    {url}

Type /thricewise start (or /help) in the message box, then press Join, Add computer and Start.
To play against yourself, switch between the viewers. Nothing is kept. Ctrl+C stops it."""


def demo(args: Namespace) -> int:
    if not all(find_spec(name) for name in ("simcord", "markdown_it")):
        raise Problem('The demo needs its extra. In the checkout, run: pip install ".[demo]"')
    if args.port is not None and not 0 <= args.port <= 65535:
        raise Problem(f"--port must be from 0 to 65535, not {args.port}.")
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    with (
        TemporaryDirectory(prefix="decktet-demo-") as folder,
        suppress(KeyboardInterrupt, asyncio.CancelledError),
    ):
        asyncio.run(_serve(Path(folder) / "demo.db", args.port, not args.no_browser))
    return 0


async def _serve(database: Path, port: int | None, open_browser: bool) -> None:
    import simcord

    if task := asyncio.current_task():
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    bot = create_bot(database)
    try:
        async with simcord.run(bot, check_errors=False, settle_timeout=120) as env:
            guild = env.create_guild("Decktet club")
            channel = guild.create_text_channel("games")
            viewers = [guild.add_member(env.create_user(name)) for name in _VIEWERS]
            async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
                print(_WELCOME.format(url=preview.url), flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                closed, ticked = asyncio.create_task(preview.wait_closed()), time.monotonic()
                while not (await asyncio.wait([closed], timeout=1))[0]:
                    # The simulator's clock stands still unless moved, which it refuses during a tap.
                    with suppress(simcord.SetupError):
                        requests, now = len(env.http_requests), time.monotonic()
                        await env.advance_time(now - ticked)
                        ticked = now
                        # Refreshing when nothing has changed would make the page lose taps.
                        if len(env.http_requests) > requests:
                            await preview.refresh()
    except (OSError, simcord.SetupError) as error:
        raise Problem(f"Can't serve the demo: {error}") from error
    finally:
        await bot.close()
