"""Ninety days of a club of twelve in five time zones, through the real bot, with and without autojoin.

Everyone looks in three times a day, opens their alerts, and makes the normal computer's moves, with no plans.
Three drift away, and one takes a holiday. How often people start something themselves is assumed, not known.
"""

import argparse
import asyncio
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random
from statistics import mean
from typing import Any
from unittest.mock import patch

from benchmarks.taps import seeded_server
from benchmarks.week import MOST_BUZZES
from bot.times import DAY, HOUR, WEEK
from rules.position import Position
from rules.registry import GAMES
from tests.bot.sim import Server, is_silent

_ZONES = {"Etc/GMT+8": -8, "Etc/GMT+5": -5, "UTC": 0, "Etc/GMT-1": 1, "Etc/GMT-9": 9}
_PEOPLE = 12
_LAST_DAY = {2: 20, 6: 40, 10: 60}  # by person, of those who drift away
_TRAVELLER, _LEAVES, _AWAY = 4, 30, 14
# Chances. The first three are at each look by someone who is in no game.
_OPENS, _JOINS, _RACES = 0.02, 0.3, 0.005
_REMATCH, _JOINS_RACE, _DAILY = 0.2, 0.15, 0.08  # at a result, and at any look
_WANTED = (1, 1, 2)  # games, which people ask autojoin for


class Club:
    def __init__(self, server: Server, seed: int, has_autojoin: bool) -> None:
        self.server, self.rng, self.has_autojoin = server, Random(seed), has_autojoin
        self.people = [server.member(f"P{number}") for number in range(_PEOPLE)]
        self.zones = [list(_ZONES)[number % len(_ZONES)] for number in range(_PEOPLE)]
        self.began = server.env.now().timestamp()
        self.buzzes, self.posts = Counter[tuple[int, int]](), Counter[str]()
        self.last_look: dict[int, float] = {}
        self.anchor: Any = None  # any message, to send a control from

    @property
    def now(self) -> float:
        return float(self.server.env.now().timestamp() - self.began)

    def looks(self, days: int) -> list[tuple[float, int]]:
        rng = Random(0)  # the same with autojoin and without
        every = [
            ((day + 1) * DAY + (hour - _ZONES[self.zones[who]] + 5 * rng.random()) * HOUR, who)
            for day, hour, who in product(range(days), (8, 13, 18), range(_PEOPLE))
            if day <= _LAST_DAY.get(who, days) and not (who == _TRAVELLER and _LEAVES < day < _LEAVES + _AWAY)
        ]
        return sorted(every)

    async def press(self, person: Any, control: str) -> None:
        await self.server.tap_stale(person, self.anchor, f"d1 {control}")

    async def arrive(self, who: int) -> None:
        person = self.people[who]
        await self.server.slash(person, "settings", timezone=self.zones[who], quiet_hours="23:00-08:00")
        if self.has_autojoin:
            await self.server.slash(person, f"{list(GAMES)[who // 6]} autojoin", games=_WANTED[who % 3])

    async def answer_alerts(self, person: Any) -> None:
        for alert in self.server.standing(person):
            for _, custom_id, _ in alert.controls(
                "seen", "join", "racing", "racejoin", "autoseen", "autoresume"
            ):
                await self.press(person, (control := custom_id.removeprefix("d1 ")))
                if control.startswith("seen") and self.rng.random() < _REMATCH:
                    await self.press(person, control.replace("seen", "rematch"))

    async def start_something(self, person: Any) -> None:
        sql, name, chance = self.server.sql, self.rng.choice(list(GAMES)[:2]), self.rng.random
        if not sql("SELECT 1 FROM seats WHERE user = ? AND open", person.id):
            lobbies = sql("SELECT id FROM games WHERE status = 'lobby' AND NOT invite_only")
            if lobbies and chance() < _JOINS:
                for verb in "join", "start":
                    await self.press(person, f"{verb} {lobbies[0][0]}")
            elif chance() < _OPENS:
                await self.server.slash(person, f"{name} start")
            elif chance() < _RACES:
                await self.server.slash(person, f"{name} race")
        for (race,) in sql("SELECT id FROM races WHERE NOT is_over"):
            if chance() < _JOINS_RACE:
                await self.press(person, f"racejoin {race}")
        if chance() < _DAILY:
            await self.press(person, "deal")

    async def look(self, who: int) -> None:
        person = self.people[who]
        if who not in self.last_look:
            await self.arrive(who)
        self.last_look[who] = self.now
        await self.answer_alerts(person)
        await self.start_something(person)
        for (game_id,) in self.server.sql(
            "SELECT game_id FROM seats WHERE user = ? AND open AND since", person.id
        ):
            await self.press(person, f"play {game_id}")
            await self.server.move_unseen(game_id, self.rng, 400, people=[person])
        if who == _TRAVELLER and (_LEAVES + 1.5) * DAY < self.now < (_LEAVES + 3) * DAY:
            await self.server.slash(person, "settings", away_until=f"{_AWAY} days")

    def count(self) -> None:
        """And clear what the simulator has kept, which would slow it."""
        server, who_is = self.server, {each.id: who for who, each in enumerate(self.people)}
        for who in map(who_is.__getitem__, server.buzzes()):
            self.buzzes[who, int((self.now + _ZONES[self.zones[who]] * HOUR) // DAY)] += 1
        for each in server.env.http_requests:
            is_here = each.path == f"/channels/{server.channel.id}/messages"
            if each.method == "POST" and is_here:
                self.posts["silent" if is_silent(each) else "pinging"] += 1
        server.env.backend.http_requests.clear()

    async def run(self, days: int) -> None:
        server = self.server
        mod = server.member("Mod", manage_guild=True)
        await server.slash(mod, "server-settings", daily_channel=server.channel)
        self.anchor = await server.slash(mod, "leaderboard")
        for at, who in self.looks(days):
            while (rest := at - self.now) > 1:
                await server.wait(min(rest, HOUR))
                self.count()
            await self.look(who)
            self.count()

    def _rows(self, table: str, *values: object) -> int:
        return int(self.server.sql(f"SELECT count(*) FROM {table}", *values)[0][0])

    def started_while_gone(self, days: int) -> dict[int, int]:
        spells = {who: (self.last_look[who], days * DAY) for who, last in _LAST_DAY.items() if last < days}
        spells[_TRAVELLER] = (_LEAVES + 2) * DAY, (_LEAVES + _AWAY) * DAY
        theirs = (
            "games JOIN seats ON game_id = id WHERE user = ? AND created_at - ? > ? AND created_at - ?2 < ?"
        )
        return {
            who: self._rows(theirs, self.people[who].id, self.began, *each) for who, each in spells.items()
        }

    def report(self, days: int) -> tuple[str, bool]:
        finished = "results WHERE people > 1 AND seat = 0 AND ended_at > ?"
        weekly = self._rows(finished, 0) * WEEK / (days * DAY)
        late = self._rows(finished, self.began + self.now - 4 * WEEK) / 4
        races = self._rows("(SELECT DISTINCT race FROM racers WHERE place)")
        deals = self._rows("games WHERE origin = 'daily'")
        pairs = self._rows(
            "(SELECT DISTINCT min(user), max(user) FROM results WHERE people = 2 GROUP BY game_id)"
        )
        # A lobby or a race is posted as the answer to a tap.
        posts = self.posts.total() + self._rows("races") + self._rows("games WHERE host AND channel")
        present = ((who, min(days, _LAST_DAY.get(who, days))) for who in range(_PEOPLE))
        buzzes = [self.buzzes[who, day + 1] for who, last in present for day in range(last)]
        gone = self.started_while_gone(days)
        allowed = {who: 0 if who == _TRAVELLER else _WANTED[who % 3] for who in gone}
        said = [
            f"games finished a week: {weekly:.1f}, and {late:.1f} in the last four weeks",
            f"in all: {pairs} different pairs, {races} races and {deals} daily deals",
            f"posts a day in the channel: {posts / days:.1f}; {self.posts['pinging']} in all had a ping",
            f"buzzes a person a day: {mean(buzzes):.1f}, and {max(buzzes)} at most",
            f"days with over {MOST_BUZZES} buzzes: {mean(each > MOST_BUZZES for each in buzzes):.1%}",
            f"games started for each who had gone, the last on holiday: {[*gone.values()]}",
            f"one round of them would be: {[*allowed.values()]}",
        ]
        return "\n  ".join(said), all(gone[who] <= allowed[who] for who in gone)


async def _normal_move(_: object, position: Position, seat: int, level: str) -> str:
    return position.suggest(seat, "normal", 1)


async def _simulate(days: int, seed: int, has_autojoin: bool) -> tuple[str, bool]:
    with patch("bot.play.service.moves.searched_move", _normal_move):  # par changes nothing that is counted
        async with seeded_server(seed) as server:
            await (club := Club(server, seed, has_autojoin)).run(days)
            return club.report(days)


def simulate(days: int, seed: int, has_autojoin: bool) -> tuple[str, bool]:
    return asyncio.run(_simulate(days, seed, has_autojoin))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=90)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with ProcessPoolExecutor(2) as pool:
        runs = list(pool.map(simulate, [args.days] * 2, [args.seed] * 2, (False, True)))
    for title, (said, _) in zip(("Without autojoin", "With autojoin"), runs, strict=True):
        print(f"{title}:\n  {said}")
    return int(not all(is_met for _, is_met in runs))


if __name__ == "__main__":
    raise SystemExit(main())
