"""The leaderboard, stats and history queries, for the busiest player of one server that holds every game."""

import argparse
import asyncio
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from bot.store import stats
from bot.store.database import Database
from bot.store.files import migrate
from bot.tables.ratings import Ladder
from rules.registry import GAMES

BUSIEST = 0.05  # the share of all games that they played in


def results(games: int, people: int) -> Iterator[tuple[object, ...]]:
    rng = Random(1)
    for game_id in range(1, games + 1):
        users, game = rng.sample(range(3, people), rng.choice([2, 2, 3, 4])), rng.choice(list(GAMES))
        for seat, regular in enumerate((1, 2)):
            users[seat] = regular if rng.random() < BUSIEST else users[seat]
        for seat, user in enumerate(users):
            yield (
                game_id,
                seat,
                game,
                len(users),
                game_id * 60,
                user,
                rng.randrange(99),
                seat + 1,
                not seat,
                seat,
            )


def fill(path: Path, games: int) -> None:
    migrate(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA cache_size = -1000000")
        connection.executemany(
            """INSERT INTO results (game_id, seat, game, players, ended_at, user, score, place, won, team,
               guild, rating_before, rating_after, may_gain, best_play, seconds)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 1000, 1010, 1, 9, 60)""",
            results(games, games // 20),
        )
        # The busiest player comes last, where their rank takes longest to count.
        for game in ("game", "''"):
            connection.execute(
                f"""INSERT INTO standings SELECT 1, {game}, '', user, 25, 2,
                    900 + (user > 1) * (1 + user * 7919 % 900),
                    count(*), sum(won), max(score) FROM results GROUP BY 2, user"""
            )
        connection.execute("INSERT INTO members SELECT DISTINCT user, 1, 'Player ' || user FROM standings")


async def measure(path: Path, games: int) -> None:
    database = Database(path)
    await database.open()
    async with database.session() as session:
        for name, query in {
            "leaderboard": lambda: stats.leaderboard(session, Ladder(guild=1), 0, 1),
            "stats": lambda: stats.stats(session, 1, 1, 2),
            "history": lambda: stats.history(session, 1, 1, 0),
            "history, page 100": lambda: stats.history(session, 1, 1, 99),
        }.items():
            times = []
            for _ in range(21):
                began = time.perf_counter()
                await query()
                times.append((time.perf_counter() - began) * 1000)
            print(f"{games:,} games, {name}: median {median(times):.1f} ms, worst {max(times):.1f} ms")
    await database.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[100_000, 1_000_000])
    for size in parser.parse_args().games:
        with TemporaryDirectory() as folder:
            fill(Path(folder) / "games.db", size)
            asyncio.run(measure(Path(folder) / "games.db", size))
