"""`decktet run`."""

import asyncio
import gc
import logging
import signal
from argparse import Namespace
from contextlib import closing, suppress

import discord

from bot.app import DecktetBot
from bot.cli import config
from bot.cli.config import Config
from bot.cli.connecting import explaining_failure
from bot.cli.demo import demo
from bot.store import files, startup
from bot.tuning import COLLECTIONS, PRODUCTION

log = logging.getLogger(__name__)


def run(args: Namespace) -> int:
    settings = config.load()
    if args.or_demo and not settings.token:
        print(f"{config.TOKEN} is not set, so this is the demo. README.md says how to get a token.\n")
        return demo(Namespace(port=None, no_browser=False))
    settings.usable_token()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if warning := config.check_disk(settings.database):
        log.warning(warning)
    with closing(files.claim(settings.database)), files.explained(settings.database):
        startup.prepare(settings.database)
        files.inspect(settings.database, quickly=True)
        with asyncio.Runner(loop_factory=PRODUCTION.new_loop) as runner:
            runner.run(_serve(settings))
    return 0


async def _serve(settings: Config) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with DecktetBot(settings.database, PRODUCTION) as bot:
        # A full collection stops every tap for as long as it takes: leave the code out of it, and do fewer.
        gc.freeze()
        gc.set_threshold(*COLLECTIONS)
        running, stopped = asyncio.create_task(bot.start(settings.token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if stop.is_set():
            log.info("Stopping")
            await bot.close()
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
            return
        stopped.cancel()
        with explaining_failure():
            running.result()
