"""How long each action holds the database's one lock, in one server that has every game."""

import argparse
import asyncio
import gc
import sqlite3
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.features.leagues.model import MOST
from bot.limits import GAMES_PER_PERSON
from bot.store.database import Database, Session
from bot.tuning import COLLECTIONS
from rules.registry import GAMES
from tests.bot.monkey import Monkey
from tests.bot.sim import DAY, Server, running

BUSIEST = 0.05  # the share of all games that each of two players was in
DAILY_PLAYERS = 1000  # who have each played every deal of last month
LIMIT = 100  # milliseconds
_INSERT = """INSERT INTO results (game_id, seat, game, players, ended_at, user, score, place, won, team,
             day, guild, rating_before, rating_after, took_part, best_play, seconds, people)
             VALUES (?1, ?2, ?3, ?4, ?1 * 60, ?5, ?6, ?2 + 1, ?2 = 0, ?2, ?7, ?8, ?9, ?9, 1, 9, 60, ?4)"""


def results(server: Server, games: int) -> Iterator[tuple[object, ...]]:
    rng, guild = Random(1), server.guild.id
    for game_id in range(1, games + 1):
        users, game = rng.sample(range(1, games // 20), rng.choice([2, 2, 3, 4])), rng.choice(list(GAMES))
        for seat, regular in enumerate(server.people[:2]):
            users[seat] = regular.id if rng.random() < BUSIEST else users[seat]
        for seat, user in enumerate(users):
            yield game_id, seat, game, len(users), user, rng.randrange(99), None, guild, 1000
    deals = product(range(1, 32), GAMES, range(1, DAILY_PLAYERS + 1))
    for game_id, (day, game, user) in enumerate(deals, games + 1):
        yield game_id, 0, game, 1, user, rng.randrange(99), f"2025-12-{day:02}", guild, None


def fill(server: Server, games: int) -> None:
    with closing(sqlite3.connect(server.database)) as connection, connection:
        connection.execute("PRAGMA cache_size = -1000000")
        connection.execute("ALTER TABLE results ADD COLUMN day")  # on its way to the games
        connection.executemany(_INSERT, results(server, games))
        connection.executescript(
            """INSERT OR IGNORE INTO guilds (id) SELECT guild FROM results LIMIT 1;
               INSERT INTO games (id, guild, game, revision, options, hints, pace, created_at, status,
                   origin, origin_key, version, seed, downtime, shown, afresh, wants_thread, not_before,
                   failures, host)
               SELECT game_id, guild, game, 1, '{}', 1, 'daily', ended_at, 'finished',
                   iif(day IS NULL, NULL, 'daily'), day, 1, 'seed', 0, 1, 0, 0, 0, 0, user
               FROM results WHERE seat = 0;
               INSERT INTO seats (game_id, seat, open, name, user, resigned, misses, cancels, plans, dropped)
               SELECT game_id, seat, 0, 'Player ' || user, user, 0, 0, 0, '[]', '[]' FROM results;
               INSERT INTO members (user, guild, name, username)
               SELECT DISTINCT user, guild, 'Player ' || user, 'player' || user FROM results;
               INSERT INTO days (game, day, seed, par) SELECT DISTINCT game, day, 'seed', 50 FROM results
               WHERE day IS NOT NULL;
               ALTER TABLE results DROP COLUMN day;"""
        )


class Holds:
    """Times each holding of the lock, with its commit."""

    def __init__(self) -> None:
        self.longest: dict[str, float] = {}
        self._times: list[float] = []
        self._session, self._last_at = Database.session, 0.0
        self._is_timing = False

    def is_busy(self) -> bool:
        return self._is_timing and time.perf_counter() - self._last_at < 0.3

    @asynccontextmanager
    async def session(self, database: Database) -> AsyncIterator[Session]:
        began = None
        try:
            async with self._session(database) as session:
                began = self._last_at = time.perf_counter()
                yield session
        finally:
            if began:
                self._times.append((time.perf_counter() - began) * 1000)

    @contextmanager
    def of(self, action: str, is_listed: bool = True) -> Iterator[None]:
        """With all the work that follows from it."""
        gc.freeze()  # all that the simulator has kept so far, which is no part of the bot
        self._times, began = [], time.perf_counter()
        self._is_timing = True
        yield
        self._is_timing = False
        self.longest[action] = longest = max(self._times, default=0)
        if is_listed or longest > LIMIT:
            took = time.perf_counter() - began
            print(
                f"{action}: {longest:.0f} ms at most, in {len(self._times)} holds over {took:.1f} s",
                flush=True,
            )


async def look_up(server: Server, holds: Holds, games: int) -> None:
    ann, ben = server.people[:2]
    page = await server.slash(ann, "help")
    server.sql(
        "UPDATE standings SET rating = 0, is_contender = 0 WHERE user = ?", ann.id
    )  # the longest count
    with patch("bot.play.commands.members.RollCall.check", return_value=False):  # the made-up players stay
        for action, control in {
            "leaderboard": "leaders overall all 0",
            "leaderboard, last page": f"leaders overall all {games // 20 // 12 - 1}",
            "a month's daily deals": "leaders overall daily-2025-12 0",
            "history, page 100": f"history {ann.id} 99",
            "results to void": "results 0",
        }.items():
            with holds.of(action):
                assert "Sorry" not in (await server.tap_stale(server.mod, page, f"d1 {control}")).text
        with holds.of("stats"):
            await server.slash(ben, "stats", player=ann)


async def run_league(server: Server, holds: Holds) -> None:
    await server.slash(server.mod, "league start", game="ziggurat")
    sign_up, club = server.table(), [server.member(f"P{number}") for number in range(MOST)]
    with holds.of("joining a league"):
        for person in club:
            await server.tap(person, sign_up, "Join")
    question = await server.tap(server.mod, sign_up, "Start now")
    with holds.of(f"starting a league of {MOST}"):
        await server.tap(server.mod, question, "Confirm")
    with holds.of("withdrawing"):
        await server.tap(club[0], await server.tap(club[0], server.again(sign_up), "Withdraw"), "Confirm")
    with holds.of("cancelling it"):
        question = await server.slash(server.mod, "league cancel", game="ziggurat")
        await server.tap(server.mod, question, "Cancel the league")


async def leave(server: Server, holds: Holds) -> None:
    """Each of the busiest players has as many open games as one may."""
    ann, ben, cho, dev, eve, fay = server.people
    for pair, number in product([(ann, cho), (ben, dev), (eve, fay)], range(GAMES_PER_PERSON)):
        await server.move_unseen(
            await server.start(list(GAMES)[number % 4], pair, pace="none"), Random(1), 12
        )
    page = await server.slash(server.mod, "help")
    server.rename(ann, "Annie")
    with holds.of("a new name, and /games"):
        await server.slash(ann, "games")
    with holds.of("a holiday"):
        await server.slash(ann, "settings", away_until="3 days")
    with holds.of("barring"):
        await server.tap_stale(server.mod, page, f"d1 barred {ben.id} 1")
    with holds.of("/forget-me"):
        assert "Done" in (await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")).text
    with holds.of("cancelling every open game"):
        await server.tap_stale(server.mod, page, f"d1 stoppedidle {int(server.env.now().timestamp()) + DAY}")


async def measure(path: Path, games: int) -> bool:
    holds = Holds()
    with patch.object(Database, "session", lambda database: holds.session(database)):
        async with running(path) as server:
            server.env.settle_timeout, monkey = 900, Monkey(server, seed=1)
            server.mod = monkey.mod
            server.keep_still_while(holds.is_busy)
            await server.restart(meanwhile=partial(fill, server, games))
            for action, game_id in ("voiding, with every rating to write", 2), ("voiding the first game", 1):
                with holds.of(action):
                    await server.tap_stale(
                        server.mod, await server.slash(server.mod, "help"), f"d1 voided {game_id}"
                    )
            await look_up(server, holds, games)
            await run_league(server, holds)
            await leave(server, holds)
            others = monkey.unused
            with patch("bot.play.commands.members.RollCall.check", return_value=False):
                for name in others:
                    with holds.of(name, is_listed=False):
                        await monkey.use(name)
    longest = max(holds.longest[name] for name in others)
    print(f"Each of the {len(others)} commands and controls, once: {longest:.0f} ms at most")
    return max(holds.longest.values()) <= LIMIT


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    gc.set_threshold(*COLLECTIONS)
    with TemporaryDirectory() as folder:
        raise SystemExit(not asyncio.run(measure(Path(folder) / "games.db", parser.parse_args().games)))
