"""How often each of two people taps in a slow game that isn't all at once, through the real bot.

Whoever is awaited presses Play, answers every question at random, and leaves.
"""

import argparse
import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from bot.times import MINUTE
from rules.game import AT_ONCE
from rules.registry import GAMES
from tests.bot.quick import QuickConnection, draw_once
from tests.bot.sim import Seen, Server, running

TARGETS = {"thricewise": 46, "quincunx": 54, "centrifuge": 140, "ziggurat": 125}
_UNASKED = ("Change pick", "Auto-block")  # on the panel, but no answer to its question


@asynccontextmanager
async def seeded_server(seed: int) -> AsyncIterator[Server]:
    logging.getLogger("discord.client").setLevel(logging.ERROR)
    with (
        TemporaryDirectory() as folder,
        patch("random._urandom", Random(seed).randbytes),
        patch("aiosqlite.connect", QuickConnection),
        patch("bot.runtime.pictures.PictureService.draw", draw_once),
    ):
        async with running(Path(folder) / "games.db") as server:
            yield server


async def visit(server: Server, person: Any, panel: Seen, rng: Random) -> Counter[str]:
    """Answer a panel until it asks no more. Counts the taps on buttons and on selects, with Play."""
    taps = Counter(buttons=1)
    while True:
        answers = [each for each in panel.controls("step", "confirm") if each[0] not in _UNASKED]
        answers = [each for each in answers if f"-# {each[0]}: " in panel.text] or answers  # a standing order
        if "Continue" in panel.labels:
            answers = panel.controls("continue")
        elif not answers or ("Waiting for" in panel.text and "Skip" not in panel.labels):
            return taps
        _, _, value = answer = rng.choice(answers)
        taps["buttons" if value is None else "selects"] += 1
        panel = await server.use(person, panel, answer)


async def one_game(name: str, seed: int) -> Counter[str]:
    rng, taps = Random(seed), Counter[str]()
    options = {option.name: False for option in GAMES[name].options if option.name == AT_ONCE}
    async with seeded_server(seed) as server:
        await server.start(name, **options)
        while "Play" in server.table().labels:
            if awaited := server.awaited():
                person = rng.choice(awaited)
                taps += await visit(server, person, await server.panel(person), rng)
            await server.wait(15 * MINUTE)
    return taps


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=30)
    args, missed = parser.parse_args(), False
    for name in args.names:
        taps = sum((asyncio.run(one_game(name, seed)) for seed in range(args.games)), Counter[str]())
        each, selects = taps.total() / args.games / 2, taps["selects"] / args.games / 2
        print(
            f"{name}: {each:.0f} taps each, {selects:.0f} of them on selects; the target is {TARGETS[name]}"
        )
        missed |= each > TARGETS[name]
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
