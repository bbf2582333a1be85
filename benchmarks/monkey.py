"""The suite's monkey, for longer and with many seeds, half of them with every answer deferred."""

import argparse
import asyncio
import logging
import random
from collections import Counter
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.tuning import SIMULATED
from tests.bot.monkey import Monkey
from tests.bot.shortcuts import rows_changed_by_rebuilding
from tests.bot.sim import running


async def measure(seeds: range, steps: int) -> None:
    errors, totals = BufferingHandler(10**6), Counter[str]()
    errors.setLevel(logging.ERROR)
    logging.getLogger().addHandler(errors)
    for seed in seeds:
        print(f"seed {seed}", flush=True)
        with TemporaryDirectory() as folder, patch("random._urandom", random.Random(seed).randbytes):
            async with running(Path(folder) / "games.db", SIMULATED._replace(defer_after=seed % 2)) as server:
                try:
                    await (monkey := Monkey(server, seed)).run(steps)
                finally:
                    assert not errors.buffer, errors.buffer[0].getMessage()
                assert await rows_changed_by_rebuilding(server) == 0
        totals += monkey.events + Counter(interactions=monkey.used.total())
    print("Every tap was answered, and everything ended:", dict(totals))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=2)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--steps", type=int, default=1000)
    args = parser.parse_args()
    asyncio.run(measure(range(args.first, args.first + args.seeds), args.steps))
