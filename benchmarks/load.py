"""The bot under load on loopback, beside a bare discord.py bot that only acknowledges. Linux only."""

import argparse
import asyncio
import gc
import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import uvloop

from tests.loopback.club import Club, Sitting, club_at, until
from tests.loopback.load import Crowd, delays
from tests.loopback.stock import stock

GUILDS = 1000
LATENCY = 0.03  # seconds, there and back, for each request


def resident(pid: int | str) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) // 1024


def megabytes(club: Club) -> int:
    return resident(club.process.pid)


def other_processes(club: Club) -> list[int]:
    found = subprocess.run(["pgrep", "-P", str(club.process.pid)], capture_output=True, text=True)
    return [resident(pid) for pid in found.stdout.split()]


def cpu_seconds(club: Club) -> float:
    fields = Path(f"/proc/{club.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def summary(taps: list[Any], *stages: str) -> str:
    spreads = {stage: delays(taps, stage) for stage in stages}
    return "; ".join(
        f"{stage} median {ms[len(ms) // 2]:.0f}, 99% {ms[len(ms) * 99 // 100]:.0f}, worst {ms[-1]:.0f} ms"
        for stage, ms in spreads.items()
    )


def moves(club: Club) -> int:
    return int(club.query("SELECT count(*) FROM moves WHERE made_by = 'player'")[0][0])


async def ramp(crowd: Crowd, rates: tuple[int, ...], stage: str) -> None:
    for rate in rates:
        taps = await crowd.steady(rate, 8)
        print(f"  {rate} taps/s: {summary(taps, *dict.fromkeys(['acknowledged', stage]))}", flush=True)
        if delays(taps, stage)[-1] > 3000:
            print(f"  it gives out at {rate} taps/s")
            return


async def live_play(club: Club, games: range) -> None:
    """Games in which everyone stays at the table, tapping slowly enough that no updates merge."""

    async def play(sitting: Sitting) -> None:
        for _ in range(60):
            await sitting.tap()
            await asyncio.sleep(0.7)

    before, made = club.discord.counts["limited"], moves(club)
    await asyncio.gather(*(play(Sitting(club, game)) for game in games))
    await until(club.is_caught_up)
    per_move = (club.discord.counts["limited"] - before) / (moves(club) - made)
    print(f"live play: {per_move:.2f} limited requests a move")


async def slow_play(club: Club, games: range) -> None:
    """Games in which each person is called, takes their turn and leaves."""

    async def take_turn(game: int) -> None:
        sitting, awaited = Sitting(club, game), "SELECT user FROM seats WHERE game_id = ? AND since AND open"
        person = club.query(awaited, game)[:1]
        while person and club.query(awaited, game)[:1] == person:
            await sitting.move()
            await until(lambda: club.is_caught_up(f"id = {game}"))

    counts = []
    for _ in range(8):
        await club.start()  # which forgets who has just been at the table
        before, made = club.discord.counts["limited"], moves(club)
        await asyncio.gather(*map(take_turn, games))
        await asyncio.sleep(2)
        await until(club.is_caught_up)
        counts.append((club.discord.counts["limited"] - before, moves(club) - made))
        await club.stop()
    requests, made = map(sum, zip(*counts[3:], strict=True))  # at first there is no alert to remove
    print(f"slow play: {requests / made:.2f} limited requests a move, over {made} moves")


async def measure(database: Path, games: int, seconds: int, everything: bool) -> None:
    await stock(database, games, GUILDS, hard=0.15)
    async with club_at(database, guilds=GUILDS, latency=LATENCY) as club:
        print(f"{games:,} open games: ready in {await club.start():.1f} s")
        crowd = Crowd(club, games)
        taps = await crowd.steady(50, 10)
        print(f"50 taps/s for the first 10 s: {summary(taps, 'acknowledged', 'answered')}")
        taps, memory = [], [megabytes(club)]
        requests, made, spent = club.discord.counts["limited"], moves(club), cpu_seconds(club)
        began = time.monotonic()
        for _ in range(6):
            taps += await crowd.steady(50, seconds / 6)
            memory.append(megabytes(club))
        print(f"50 taps/s for {seconds} s: {summary(taps, 'acknowledged', 'answered')}")
        share = (cpu_seconds(club) - spent) / (time.monotonic() - began)
        print(
            f"  memory {memory} MB, and {other_processes(club)} in other processes; CPU {share:.0%} of a core"
        )
        [(behind,)] = club.query("SELECT count(*) FROM games WHERE post_at < ?", time.time() - 3)
        print(f"  {behind} tables more than 3 s behind at the end")
        per_move = (club.discord.counts["limited"] - requests) / (moves(club) - made)
        print(f"  {per_move:.2f} limited requests a move; {club.discord.counts['429']} answered 429")
        spent, taps = cpu_seconds(club), await crowd.steady(100, seconds / 2)
        print(f"100 taps/s for {seconds // 2} s: {summary(taps, 'acknowledged', 'answered')}")
        each = (cpu_seconds(club) - spent) / len(taps) * 1000
        [(late,)] = club.query("SELECT ? - coalesce(min(post_at), ?1) FROM games", time.time())
        print(f"  CPU {each:.1f} ms a tap; tables up to {late:.0f} s behind")
        await until(club.is_caught_up, 120)
        taps = await crowd.burst(500)
        print(f"500 at once: {summary(taps, 'acknowledged', 'answered')}; {megabytes(club)} MB")
        if everything:
            await ramp(crowd, (125, 150, 175, 200, 300), "answered")
        print(f"errors logged: {club.log.count('ERROR')}; searches failed: {club.log.count('search failed')}")
        await club.stop()
    if everything:
        await alongside(database.with_name("quiet.db"))


async def alongside(database: Path) -> None:
    await stock(database, 10_000, GUILDS)
    async with club_at(database, guilds=GUILDS, latency=LATENCY) as club:
        await club.start()
        await asyncio.sleep(2)
        spent = cpu_seconds(club)
        await asyncio.sleep(10)
        print(f"idle: {(cpu_seconds(club) - spent) / 10:.1%} of a core")
        await live_play(club, range(1, 9))
        await club.stop()
        await slow_play(club, range(9, 49))
        await club.start("bare")
        crowd = Crowd(club, 10_000, patience=3.5)
        print(f"bare bot, 500 at once: {summary(await crowd.burst(500), 'acknowledged')}")
        await ramp(crowd, (50, 400, 1200, 2000, 3000), "acknowledged")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--quick", action="store_true", help="only the steady loads and the burst")
    args = parser.parse_args()
    gc.disable()  # a pause in the stand-in would be measured as the bot's
    with TemporaryDirectory() as folder:
        uvloop.run(measure(Path(folder) / "games.db", args.games, args.seconds, not args.quick))
