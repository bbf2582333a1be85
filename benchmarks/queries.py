"""Boards, stats and history, for the busiest player of one server that holds every game."""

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

from bot.services.results import rebuild_server
from bot.store import leaderboards, leagues, stats
from bot.store.database import Database
from bot.store.games import finished_between_people, naming
from bot.store.startup import prepare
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
    prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA cache_size = -1000000")
        connection.executemany(
            """INSERT INTO results (game_id, seat, game, players, ended_at, user, score, place, won, team,
               guild, rating_before, rating_after, took_part, best_play, seconds)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 1000, 1010, 1, 9, 60)""",
            results(games, games // 20),
        )
        # The first 90 games are one league's, as many as one can have.
        connection.executescript(
            """INSERT INTO guilds (id) VALUES (1);
               INSERT INTO games (id, guild, game, revision, options, hints, pace, created_at, status,
                   version, seed, downtime, shown, afresh, wants_thread, not_before, failures, league)
               SELECT game_id, 1, game, 1, '{}', 1, 'daily', ended_at, 'finished', 1, '', 0, 1, 0, 0, 0, 0,
                   iif(game_id <= 90, 1, NULL) FROM results WHERE seat = 0;
               INSERT INTO seats (game_id, seat, open, name, user, resigned, misses, cancels, plans)
               SELECT game_id, seat, 0, 'Player ' || user, user, 0, 0, 0, '[]' FROM results;
               INSERT INTO members (user, guild, name)
               SELECT DISTINCT user, 1, 'Player ' || user FROM results;"""
        )


async def measure(path: Path, games: int) -> None:
    database = Database(path)
    await database.open()
    began = time.perf_counter()
    async with database.session() as session:
        await rebuild_server(session, 1)
        print(f"{games:,} games, rebuilding the ratings: {time.perf_counter() - began:.1f} s")
        # The busiest player comes last, where their rank takes longest to count.
        await session.write("UPDATE standings SET rating = 0, is_contender = 0 WHERE user = 1")
    async with database.session() as session:
        for name, query in {
            "leaderboard": lambda: leaderboards.page(session, Ladder(guild=1), 0, 1),
            "leaderboard, last page": lambda: leaderboards.page(
                session, Ladder(guild=1), games // 20 // leaderboards.PAGE - 1, 1
            ),
            "first month": lambda: leaderboards.first_month(session, 1),
            "stats": lambda: stats.stats(session, 1, 1, 2),
            "history": lambda: stats.history(session, 1, 1, 0),
            "history, page 100": lambda: stats.history(session, 1, 1, 99),
            "a league's games": lambda: leagues.fixtures(session, 1),
            "results to void": lambda: finished_between_people(session, 1, 11, 0),
            "games that name a person": lambda: naming(session, 1, 1),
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
    parser.add_argument("--games", type=int, nargs="+", default=[100_000])
    for size in parser.parse_args().games:
        with TemporaryDirectory() as folder:
            fill(Path(folder) / "games.db", size)
            asyncio.run(measure(Path(folder) / "games.db", size))
