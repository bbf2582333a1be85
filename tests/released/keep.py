"""`python -m tests.released.keep COMMIT` keeps what this release stores and offers.

It plays until the database holds a game, a league and a person in every state.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rules.registry import GAMES
from tests.bot.sim import DAY, MINUTE, running
from tests.cases import shortened
from tests.released.kept import facts
from tests.released.surface import surface

HERE = Path(__file__).parent


class Scenario:
    def __init__(self, server):
        self.server = server
        self.ann, self.ben, self.cho, self.dev = server.people[:4]
        self.mod = server.member("Mod", manage_guild=True)
        self.has_daily, self.has_leagues = (
            "quincunx daily" in server.commands,
            "league start" in server.commands,
        )

    async def closed_games(self):
        """One for most reasons, and one that is suspended."""
        server, ann, ben = self.server, self.ann, self.ben
        await server.tap(ann, await server.slash(ann, "thricewise start"), "Cancel")
        await server.slash(ann, "thricewise start", pace="live")
        await server.start(pace="live")
        if self.has_daily:
            await server.slash(ben, "quincunx daily")
        await server.wait(DAY)
        await server.slash(ann, "quincunx solitaire")
        await server.resign(ann)
        await server.start()
        for person in (ann, ben):
            await server.more(person, "Ask to cancel")
        await server.start()
        await server.tap(self.mod, await server.more(self.mod, "Cancel as manager"), "Confirm")
        for _ in range(2):  # the second wait closes the first broken game; the second stays suspended
            await server.start(pace="none")
            await server.wait(91 * DAY)
            broken = await server.start()
            await server.move(ann)
            server.sql("UPDATE moves SET move = 'pick 0' WHERE game_id = ?", broken)
            await server.restart()
            await server.panel(ann)

    async def play_out(self, game_id, level="normal"):
        while (await self.server.stored(game_id)).is_open:
            await self.server.move_unseen(game_id, Random(game_id), level=level)

    async def alone(self, person, command, level):
        panel = await self.server.slash(person, command)
        await self.play_out(int(panel.controls("step")[0][1].split()[2]), level)

    async def league(self, game, people, **options):
        server = self.server
        await server.slash(self.mod, "league start", game=game, repeat=True, **options)
        for person in people:
            await server.tap(person, sign_up := server.table(), "Join")
        return sign_up

    async def finished_league(self):
        """Of two divisions, with its next sign-up open."""
        server = self.server
        await self.league("thricewise", [*server.people, self.mod])
        await server.tap(self.mod, await server.tap(self.mod, server.table(), "Start now"), "Confirm")
        for (game_id,) in server.sql("SELECT id FROM games WHERE origin = 'league'"):
            await self.play_out(game_id)
        await server.wait(MINUTE)

    async def finished_games(self):
        """Rated, unrated for each reason, voided, and with people who are since forgotten or barred."""
        server, ann, ben = self.server, self.ann, self.ben
        for moves in (0, 12, 12, 12, 12, 12, 12):
            await server.start()
            await server.play_on(moves)
            await server.resign(ben)
        await server.start(rated=False)
        await server.resign(ben)
        for name in ("Voided", "Forgotten", "Barred"):
            guest = server.member(name)
            await self.play_out(game_id := await server.start(people=[ann, guest]))
            if name == "Forgotten":
                await server.tap(guest, await server.slash(guest, "forget-me"), "Confirm")
            else:
                control = f"d1 voided {game_id}" if name == "Voided" else f"d1 barred {guest.id} 1"
                await server.tap_stale(self.mod, server.table(), control)
        for level in ("easy", "hard", "easy"):
            await self.alone(ann, "quincunx solitaire", level)
        for _ in range(2 if self.has_daily else 0):
            await self.alone(ben, "quincunx daily", "easy")
            await self.alone(ann, "quincunx daily", "hard")
            await server.tap(ann, await server.slash(ann, "quincunx daily"), "Share")
            await server.wait(DAY)
        await self.play_out(await server.start(people=1, computers=1))

    async def plan(self, person):
        panel = await self.server.panel(person)
        for _ in range(8):
            if not panel.controls("withdraw") and (steps := panel.controls("step", "confirm")):
                panel = await self.server.use(person, panel, steps[-1])

    async def running_games(self):
        server, ann, ben, cho = self.server, self.ann, self.ben, self.cho
        await server.start("quincunx", [ann, self.dev], pace="live", rounds=1)
        while not server.table().controls("return"):
            await server.play_on(absent=[self.dev])
            await server.wait(2 * MINUTE)
        for name in GAMES:
            await server.start(name, 3 if name == "thricewise" else 2, **shortened(name, 2, {}))
            await server.play_on(4)
            for person in (ann, ben):
                if person not in server.awaited():
                    await self.plan(person)
        await server.start("centrifuge", at_once=True, hands=2)
        await server.move(ann)
        await self.plan(ann)
        await server.start("quincunx", muggins=True, rounds=1)
        await server.play_on(3)
        await server.start(people=[ann, cho], computers=1, level="easy", hints=False, overlaps=True)
        await server.move(ann)
        if self.has_daily:
            await server.slash(cho, "quincunx daily")
            await server.move(cho, panel=await server.slash(cho, "thricewise daily"))
        if self.has_leagues:
            sign_up = await self.league("quincunx", server.people[:3], rounds=1)
            await server.tap(self.mod, await server.tap(self.mod, sign_up, "Start now"), "Confirm")

    async def lobbies(self):
        server, ann = self.server, self.ann
        await server.slash(ann, "centrifuge start", teams=True, computers=3, hands=1)
        await server.slash(ann, "thricewise start", opponent=self.cho)

    async def settings(self):
        server, ann, eve = self.server, self.ann, self.server.people[4]
        await server.slash(eve, "settings", away_until="7 days")
        await server.start(people=[self.cho, eve])
        await server.move(self.cho)
        await server.slash(ann, "settings", timezone="Europe/London", quiet_hours="3-4", notify="digest")
        await server.slash(
            self.mod,
            "server-settings",
            pace="hours",
            lobby_role=server.guild.create_role("Players", mentionable=True),
            at_once=True,
            **{f"{kind}_channel": server.channel for kind in server.core.slots.posts},
        )


async def keep(database, folder):
    async with running(database) as server:
        offered = surface(server)
        scenario = Scenario(server)
        await scenario.closed_games()
        if scenario.has_leagues:
            await scenario.finished_league()
        await scenario.finished_games()
        await scenario.running_games()
        await scenario.lobbies()
        await scenario.settings()
        ids = [game_id for (game_id,) in server.sql("SELECT id FROM games ORDER BY id")]
        games = [await facts(server, game_id) | {"id": game_id} for game_id in ids]
        now = server.env.now().timestamp()
    folder.mkdir()
    with closing(sqlite3.connect(database)) as connection:
        [(version,)] = connection.execute("PRAGMA user_version")
        dump = [*connection.iterdump(), f"PRAGMA user_version = {version};"]
    for name, lines in {
        "database.sql": dump,
        "games.json": [json.dumps({"now": now, "games": games})],
        "surface.txt": offered,
    }.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(keep(Path(scratch) / "games.db", HERE / sys.argv[1]))
