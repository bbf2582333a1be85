"""Posts and buzzes in a week of four people with three games each, through the real bot.

Each looks in three times a day, from 08:00 to 23:00 in one of three time zones, and answers every question
at random. Nobody has changed a setting. Whoever finds that a game has ended invites the same people again.
"""

import argparse
import asyncio
from collections import Counter
from itertools import product
from random import Random
from statistics import mean
from typing import Any

import discord

from benchmarks.taps import seeded_server, visit
from bot.times import DAY, HOUR, MINUTE
from tests.bot.sim import Server

DAYS, MOST_BUZZES = 7, 4
_EAST = (0, 0, 1, -5)  # hours, by person
_GAMES = (
    ("thricewise", (0, 1, 2, 3)),
    ("quincunx", (0, 1)),
    ("centrifuge", (2, 3)),
    ("ziggurat", (0, 2)),
    ("quincunx", (1, 3)),
)


def _looks(rng: Random) -> list[tuple[float, int]]:
    spells = product(range(DAYS), (8, 13, 18), enumerate(_EAST))
    return sorted(
        (day * DAY + (hour - east + 5 * rng.random()) * HOUR, who) for day, hour, (who, east) in spells
    )


async def _open(server: Server, name: str, host: Any, players: tuple[int, ...]) -> int:
    lobby = await server.slash(host, f"{name} start")
    await server.invite(
        host, lobby, *(server.people[each] for each in players if server.people[each] != host)
    )
    return int(lobby.buttons[0].custom_id.split()[2])


async def _look(server: Server, who: int, games: dict[int, int], rng: Random) -> None:
    person = server.people[who]
    for alert in server.standing(person):
        for label in (each for each in alert.labels if each.startswith(("Result", "OK"))):
            if server.is_there(alert) and label in server.again(alert).labels:
                await server.tap(person, server.again(alert), label)
    for slot, (name, players) in enumerate(_GAMES):
        if who not in players:
            continue
        if slot not in games or not (table := await server.stored(games[slot])).is_open:
            games[slot] = await _open(server, name, person, players)
        elif person.id in table.invited or table.people.get(person.id) in table.waiting:
            [shown] = [each for each in server.messages() if each.id == table.posting.message]
            panel = await server.tap(person, shown, "Join" if table.is_lobby else "Play")
            await visit(server, person, panel, rng)


async def one_week(seed: int) -> tuple[Counter[str], list[int]]:
    """What was posted in the channel, and the buzzes of each person on each day."""
    rng, games, buzzes = Random(seed), dict[int, int](), Counter[tuple[int, int]]()
    async with seeded_server(seed) as server:
        await server.until_local("UTC", 0)
        people, now, counted, posts = server.people[: len(_EAST)], 0.0, 0, Counter[str]()
        for at, who in _looks(rng):
            while now < at:
                step = min(at - now, 30 * MINUTE)
                await server.wait(step)
                now += step
                if now == at:
                    await _look(server, who, games, rng)
                for post in server.posts(counted):
                    is_loud = not post.json.get("flags", 0) & discord.MessageFlags.suppress_notifications.flag
                    if post.path == f"/channels/{server.channel.id}/messages":
                        posts["not silent" if is_loud else "silent"] += 1
                    pinged = list(map(int, post.json["allowed_mentions"].get("users", ())))
                    for each, person in enumerate(people):
                        if is_loud and (person.id in pinged or str(person.user.dm_channel.id) in post.path):
                            buzzes[each, int((now + _EAST[each] * HOUR) // DAY)] += 1
                counted = len(server.env.http_requests)
        posts["lobbies"] = server.sql("SELECT count(*) FROM games")[0][0]
    return posts, [buzzes[each] for each in product(range(len(people)), range(DAYS))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=3)
    weeks = [asyncio.run(one_week(seed)) for seed in range(parser.parse_args().weeks)]
    posts = sum((each for each, _ in weeks), Counter[str]())
    buzzes = [count for _, each in weeks for count in each]
    kinds = ", ".join(f"{count / len(weeks):.0f} {kind}" for kind, count in posts.items())
    print(f"Posts in the channel in a week: {posts.total() / len(weeks):.0f} ({kinds})")
    print(
        f"Buzzes a person a day: {mean(buzzes):.1f}, and {max(buzzes)} at most; the target is {MOST_BUZZES}"
    )
    return int(max(buzzes) > MOST_BUZZES)


if __name__ == "__main__":
    raise SystemExit(main())
