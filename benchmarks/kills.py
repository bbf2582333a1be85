"""kill -9 at random moments during play of all four games, then an audit."""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback.club import club_at
from tests.loopback.kills import audit, kill_during_play
from tests.loopback.stock import stock


async def measure(database: Path, kills: int, seed: int) -> None:
    await stock(database, 200, guilds=50, played=range(20), hard=0.1, short=True)
    async with club_at(database, guilds=50, latency=0.03) as club:
        counts = await kill_during_play(club, kills, seed=seed)
        print(f"{kills} kills, and the audit passed:", await audit(club) | counts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder) / "games.db", args.kills, args.seed))
