"""The bot's process, and people who play on it."""

import asyncio
import json
import os
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.loopback.discord_stand_in import EPHEMERAL, TOKEN, Discord, text_of, walk


async def until(condition, seconds=30):
    """Wait for something to become true, but not for ever."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.02)
    return found


class Confirmed(NamedTuple):
    """A move or plan that the bot said it had taken, and what the database held when it said so."""

    game: int
    seat: int
    decision: int
    steps: tuple
    moves: list
    plans: list  # the seat's, in words


class Club:
    def __init__(self, discord, database):
        self.discord, self.database = discord, database
        self.connection = sqlite3.connect(database, timeout=30)
        self.process, self.log, self._reader = None, "", None
        self.sent = set()  # of (game, seat, decision)
        self.confirmed = []
        # How many moves each game had before anyone tapped.
        self.stocked = dict(self.query("SELECT game_id, count(*) FROM moves GROUP BY game_id"))

    async def spawn(self, *arguments, token=TOKEN, skew=0):
        env = {**os.environ, "DISCORD_TOKEN": token, "DECKTET_DATABASE": str(self.database)}
        env["CLOCK_SKEW"] = str(skew)
        env["PYTHONPATH"] = str(Path(__file__).parents[2])
        command = sys.executable, "-m", "tests.loopback.launch", str(self.discord.port), *arguments
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        return await asyncio.create_subprocess_exec(*command, env=env, cwd=self.database.parent, **pipes)

    async def output(self, *arguments, **options):
        process = await self.spawn(*arguments, **options)
        said, _ = await asyncio.wait_for(process.communicate(), 120)
        return process.returncode, said.decode()

    async def start(self, command="run", sign="Ready", **options):
        """Start the bot, and return how long it took to be ready."""
        began, seen = time.monotonic(), len(self.log)
        self.process = process = await self.spawn(command, **options)

        async def read():
            async for line in process.stdout:
                self.log += line.decode()

        self._reader = asyncio.create_task(read())
        await until(lambda: sign in self.log[seen:] or process.returncode is not None, 60)
        assert process.returncode is None, self.log
        return time.monotonic() - began

    async def stop(self, kill=False):
        with suppress(ProcessLookupError):
            self.process.kill() if kill else self.process.terminate()
        await asyncio.wait_for(asyncio.gather(self._reader, self.process.wait()), 30)
        return self.process.returncode

    def query(self, sql, *values):
        return self.connection.execute(sql, values).fetchall()

    def stored(self, game, seat):
        """A game's moves and one seat's plans, at one instant."""
        self.connection.execute("BEGIN")
        moves = self.query("SELECT seat, move FROM moves WHERE game_id = ? ORDER BY number", game)
        [(plans,)] = self.query("SELECT plans FROM seats WHERE (game_id, seat) = (?, ?)", game, seat)
        self.connection.rollback()
        return moves, [words for _, words, *_ in json.loads(plans)]

    def is_caught_up(self, which="1"):
        alerting = "SELECT subject_id FROM alerts WHERE answered OR (batch IS NOT NULL AND message IS NULL)"
        behind = f"channel AND shown < version OR afresh OR old_message OR id IN ({alerting})"
        return not self.query(f"SELECT 1 FROM games WHERE {which} AND ({behind})")


class Sitting:
    """The players of one game, who tap whatever their panels offer."""

    def __init__(self, club, game, prefer=None):
        self.prefer = prefer  # a step to take whenever it is offered
        self.club, self.game, self.rng = club, game, Random(game)
        self.panels, self.unanswered, self.taps = {}, None, 0

    def _choose(self):
        sql = """SELECT guild, coalesce(channel, guild + 1), message, user
                 FROM games JOIN seats ON game_id = id WHERE id = ? AND since AND open"""
        if not (awaited := self.club.query(sql, self.game)):
            return None
        guild, channel, message, user = awaited[0]
        panel = self.panels.get(user)
        controls = [
            {"custom_id": each["custom_id"], "component_type": each["type"]}
            | ({"values": [self.rng.choice(each["options"])["value"]]} if "options" in each else {})
            for each in walk(panel["components"] if panel else ())
            if each.get("custom_id", "").startswith(("d1 step", "d1 confirm", "d1 continue"))
        ]
        if controls:
            preferred = [each for each in controls if self.prefer in each["custom_id"].split()]
            return guild, channel, user, self.rng.choice(preferred or controls[:3]), panel
        table = self.club.discord.messages.get(message) or self.club.discord.message(channel, {}, message)
        return guild, channel, user, {"custom_id": f"d1 play {self.game}", "component_type": 2}, table

    async def tap(self, patience=10):
        """One tap, or the last one again if it got no answer. None if nobody is awaited."""
        if not (chosen := self.unanswered or self._choose()):
            return None
        self.unanswered, self.taps = chosen, self.taps + 1
        _, verb, *words = chosen[3]["custom_id"].split()
        decision = tuple(map(int, words[:3]))
        self.club.sent.add(decision)
        tap = await self.club.discord.tap(*chosen)
        if (await asyncio.wait([tap.answer], timeout=patience))[0]:
            self.unanswered, answer = None, tap.answer.result()
            assert answer["flags"] & EPHEMERAL
            self.panels[chosen[2]] = answer
            is_move = verb in ("step", "confirm") and "d1 back" not in str(answer["components"])
            if is_move and "###" in text_of(answer) and "⚠️ Th" not in text_of(answer):
                steps = (*words[3:-1], *chosen[3]["values"]) if "values" in chosen[3] else tuple(words[3:])
                self.club.confirmed.append(Confirmed(*decision, steps, *self.club.stored(*decision[:2])))
        return tap

    async def move(self):
        """Tap until a move has been made."""

        def made():
            return self.club.query("SELECT count(*) FROM moves WHERE game_id = ?", self.game)

        before = made()
        for _ in range(50):
            await self.tap()
            if made() != before:
                return
        raise AssertionError(f"no move was made in game {self.game}")


@asynccontextmanager
async def club_at(database, **options):
    async with Discord(**options) as discord:
        club = Club(discord, database)
        try:
            yield club
        finally:
            if club.process:
                await club.stop(kill=True)
            club.connection.close()
