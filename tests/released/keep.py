"""`python -m tests.released.keep COMMIT` keeps what this release stores, posts and offers.

It plays until the database holds a game in every state, noting one control of each verb on the way.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.registry import GAMES
from tests.bot.sim import DAY, MINUTE, running
from tests.cases import shortened
from tests.released.surface import surface

HERE = Path(__file__).parent


async def facts(server, game_id):
    table = await server.stored(game_id)
    return {
        "record": table.record().to_json(),
        "status": table.status,
        "seats": [
            [seat.name, seat.user, seat.level, [plan.words for plan in seat.plans]] for seat in table.seats
        ],
        "results": [[each.score, each.place, bool(each.won), each.rating_after] for each in table.results],
    }


class Scenario:
    def __init__(self, server):
        self.server, self.controls = server, {}
        self.ann, self.ben, self.cho, self.dev = server.people[:4]
        self.mod = server.member("Mod", manage_guild=True)

    def keep(self, person, seen, *verbs):
        for verb in verbs:
            _, custom_id, value = seen.controls(verb)[0]
            self.keep_by_id(person, seen, custom_id, value)

    def keep_by_id(self, person, seen, custom_id, value=None):
        self.controls[custom_id.split()[1]] = {
            "person": person.name,
            "custom_id": custom_id,
            "value": value,
            "private": seen.private,
        }

    async def closed_games(self):
        """One for most reasons, and one that is suspended."""
        server, ann, ben = self.server, self.ann, self.ben
        await server.tap(ann, await server.slash(ann, "thricewise start"), "Cancel")
        await server.slash(ann, "thricewise start", pace="live")
        await server.start(pace="live")
        await server.slash(ben, "quincunx daily")
        await server.wait(DAY)
        self.keep(ben, server.mentions(ben)[0], "seen")
        await server.slash(ann, "quincunx solitaire")
        await server.resign(ann)
        await server.start()
        for person in (ann, ben):
            await server.tap(person, await server.tap(person, server.table(), "More"), "Ask to cancel")
        await server.start()
        more = await server.tap(self.mod, server.table(), "More")
        await server.tap(self.mod, await server.tap(self.mod, more, "Cancel as manager"), "Confirm")
        for _ in range(2):  # the second wait closes the first broken game; the second stays suspended
            await server.start(pace="none")
            await server.wait(91 * DAY)
            broken = await server.start()
            await server.move(ann)
            server.sql("UPDATE moves SET move = 'pick 0' WHERE game_id = ?", broken)
            await server.restart()
            await server.panel(ann)

    async def solitaire(self, person, command, level):
        panel = await self.server.slash(person, command)
        game_id = int(panel.controls("step")[0][1].split()[2])
        while (table := await self.server.stored(game_id)).is_open:
            move, decision = table.position.suggest(0, level, 1), table.position.decision(0)
            panel = await self.server.tap_stale(person, panel, f"d1 confirm {game_id} 0 {decision} {move}")
        return panel

    async def finished_games(self):
        """Rated, unrated for each reason, and solitaires with and without a personal best."""
        server, ann, ben = self.server, self.ann, self.ben
        for moves in (0, 8, 8, 8, 8, 8, 8):
            await server.start()
            await server.play_on(moves)
            await server.resign(ben)
        await server.start(rated=False)
        await server.resign(ben)
        for opponent in [server.member(f"Guest {number}") for number in range(9)]:
            server.people.append(opponent)
            await server.start(people=[ann, opponent])
            await server.play_on(8)
            await server.resign(opponent)
        for level in ("easy", "hard", "easy"):
            await self.solitaire(ann, "quincunx solitaire", level)
        await self.solitaire(ben, "quincunx daily", "easy")
        ended = await self.solitaire(ann, "quincunx daily", "hard")
        self.keep(ann, ended, "daily")
        ended = await server.tap(ann, ended, "The day's scores")
        self.keep(ann, ended, "share")
        await server.wait(DAY)
        self.keep(ann, await server.tap_stale(ann, ended, self.controls["daily"]["custom_id"]), "beside")
        await server.start(people=1, computers=1)
        self.keep(ann, await server.play_on(), "rematch", "replay", "review")
        self.keep(ann, await server.tap(ann, server.table(), "Replay"), "judge")
        judged = await server.tap_stale(ann, server.table(), self.controls["judge"]["custom_id"])
        self.keep(ann, judged, "retry")
        self.keep(ann, await server.slash(ann, "history"), "history")
        self.keep(ann, await server.tap(ann, await server.slash(ann, "history"), "Next"), "past")
        self.keep(ann, await server.tap(ann, judged, "Result"), "film", "export")
        self.keep(ann, await server.slash(ann, "leaderboard"), "leaders")

    async def plan(self, person):
        panel = await self.server.panel(person)
        for _ in range(8):
            if not panel.controls("withdraw") and (steps := panel.controls("step", "confirm")):
                panel = await self.server.use(person, panel, steps[-1])
        more = await self.server.tap(person, self.server.table(), "More")  # which lists every plan
        if more.controls("withdraw"):
            self.keep(person, more, "withdraw")

    async def running_games(self):
        server, ann, ben, cho = self.server, self.ann, self.ben, self.cho
        await server.start("quincunx", [ann, self.dev], pace="live", rounds=1)
        while not server.table().controls("return"):
            await server.play_on(absent=[self.dev])
            await server.wait(2 * MINUTE)
        self.keep(self.dev, server.table(), "return")
        for name in GAMES:
            await server.start(name, 3 if name == "thricewise" else 2, **shortened(name, 2, {}))
            await server.play_on(4)
            for person in (ann, ben):
                if person not in server.awaited():
                    await self.plan(person)
        await server.start("centrifuge", at_once=True, hands=2)
        self.keep(ann, await server.panel(ann), "board")
        self.keep(ann, await server.move(ann), "skip")
        await self.plan(ann)
        await server.start("quincunx")
        await server.play_on(20)
        self.keep(ann, await server.panel(ann), "continue")
        await server.start("quincunx", rounds=1)
        [person] = server.awaited()
        panel = await server.panel(person)
        self.keep(person, panel, "step")
        while not panel.controls("confirm"):
            panel = await server.use(person, panel, panel.controls("step")[0])
        self.keep(person, panel, "confirm", "back")
        await server.start("quincunx", muggins=True, rounds=1)
        [person] = server.awaited()
        panel = await server.panel(person)
        while not panel.controls("ask"):
            panel = await server.use(person, panel, panel.controls("step", "confirm")[0])
        self.keep(person, panel, "ask")
        self.keep_by_id(
            person, panel, (await server.use(person, panel, panel.controls("ask")[0])).modal["custom_id"]
        )

        await server.start(people=[ann, cho], computers=1, level="easy", hints=False, overlaps=True)
        await server.move(ann)
        self.keep(ann, server.table(), "play", "more")
        more = await server.tap(ann, server.table(), "More")
        self.keep(ann, more, "nudge", "vote", "post", "resign", "rules", "words", "log")
        self.keep(ann, await server.tap(ann, more, "Resign"), "resigned")
        more = await server.tap(self.mod, server.table(), "More")
        self.keep(self.mod, more, "abort")
        self.keep(self.mod, await server.tap(self.mod, more, "Cancel as manager"), "aborted")
        await server.slash(cho, "quincunx daily")
        await server.move(cho, panel=await server.slash(cho, "thricewise daily"))

    async def lobbies_and_pages(self):
        server, ann = self.server, self.ann
        lobby = await server.slash(ann, "centrifuge start", teams=True, computers=3, hands=1)
        self.keep(ann, lobby, "leave", "add", "level", "team", "close", "start")
        self.keep(self.ben, lobby, "join")
        self.keep(ann, await server.slash(ann, "centrifuge start"), "atonce")
        lobby = await server.slash(ann, "thricewise start")
        self.keep(ann, lobby, "solo", "host")
        self.keep_by_id(ann, lobby, lobby.people_selects[0].custom_id, str(self.ben.id))
        lobby = await server.slash(ann, "thricewise start", opponent=self.cho)
        self.keep(self.cho, lobby, "decline")
        self.keep(self.mod, await server.tap(self.mod, lobby, "Cancel"), "closed", "unclosed")
        self.keep(
            ann, server.answer(await ann.context_menu(server.channel, "Challenge", self.ben)), "challenge"
        )
        self.keep(ann, await server.slash(ann, "games"), "games")
        self.keep(ann, await server.slash(ann, "help"), "lesson", "new")
        self.keep(ann, await server.slash(ann, "thricewise rules"), "page")
        last_step = await server.tap_stale(ann, await server.slash(ann, "help"), "d1 lesson 99 back")
        self.keep(ann, last_step, "versus")
        self.keep(ann, await server.slash(ann, "forget-me"), "forget", "keep")

    async def settings(self):
        server, ann = self.server, self.ann
        traveller = server.member("Gus")
        await server.slash(traveller, "settings", away_until="7 days")
        await server.start(people=[self.cho, traveller])
        self.keep(self.cho, await server.move(self.cho), "standin")
        self.keep(traveller, await server.panel(traveller), "myzone")
        shown = await server.slash(ann, "settings")
        self.keep(ann, shown, "zone", "set", "setting")
        self.keep_by_id(ann, shown, (await server.tap(ann, shown, "I'll be away")).modal["custom_id"])
        shown = await server.tap(ann, shown, "Set my time zone")
        self.keep(ann, shown, "places")
        self.keep(ann, await server.use(ann, shown, shown.controls("places")[0]), "place")
        await server.slash(ann, "settings", timezone="Europe/London", quiet_hours="3-4", notify="digest")
        role = server.guild.create_role("Players", mentionable=True)
        chosen = {"pace": "hours", "lobby_role": role, "daily_channel": server.channel, "at_once": True}
        self.keep(self.mod, await server.slash(self.mod, "server-settings", **chosen), "norole", "nodaily")
        self.keep(ann, server.table(), "deal")

    async def club(self):
        server, ann, mod = self.server, self.ann, self.mod
        for game in ("ziggurat", "quincunx"):
            await server.slash(mod, "league start", game=game, repeat=True)
            for person in server.people[:3]:
                await server.tap(person, server.table(), "Join")
            if game == "ziggurat":
                self.keep(self.dev, server.table(), "enter")
                self.keep(ann, server.table(), "unenter")
                self.keep(mod, server.table(), "kickoff")
        await server.tap(mod, server.table(), "Start now")
        self.keep(ann, server.table(), "retire")
        self.keep(ann, await server.tap(ann, server.table(), "Withdraw"), "retired", "league")
        self.keep(mod, await server.slash(mod, "league cancel", game="quincunx"), "disbanded", "lastseason")
        tools = await server.slash(mod, "server-settings", champions_channel=server.channel)
        self.keep(mod, tools, "nochampions", "opengames", "results", "bars", "season", "test")
        for label, asks, confirms in ("Open games", "stop", "stopped"), ("Void a result", "void", "voided"):
            listed = await server.tap(mod, await server.slash(mod, "server-settings"), label)
            self.keep(mod, listed, asks, "server")
            self.keep(mod, await server.use(mod, listed, listed.controls(asks)[0]), confirms)
        self.keep_by_id(mod, tools, "d1 stopidle")
        self.keep(mod, await server.tap_stale(mod, tools, "d1 stopidle"), "stoppedidle")
        self.keep(mod, await server.tap_stale(mod, tools, "d1 season"), "seasoned")
        bars = await server.tap_stale(mod, tools, "d1 bars")
        self.keep_by_id(mod, bars, bars.people_selects[0].custom_id, str(self.ben.id))
        self.keep(mod, await server.invite(mod, bars, self.ben), "barred")


async def keep(database, folder):
    async with running(database) as server:
        offered = surface(server)
        scenario = Scenario(server)
        await scenario.closed_games()
        await scenario.finished_games()
        await scenario.running_games()
        await scenario.lobbies_and_pages()
        await scenario.settings()
        await scenario.club()
        games = [await facts(server, number) for (number,) in server.sql("SELECT id FROM games ORDER BY id")]
        now = server.env.now().timestamp()
        if unkept := set(server.env.bot.router.routes) - set(scenario.controls):
            raise SystemExit(f"The scenario keeps no control for: {', '.join(sorted(unkept))}")
    folder.mkdir()
    with closing(sqlite3.connect(database)) as connection:
        [(version,)] = connection.execute("PRAGMA user_version")
        dump = [*connection.iterdump(), f"PRAGMA user_version = {version};"]
    for name, lines in {
        "database.sql": dump,
        "games.json": [json.dumps({"now": now, "games": games})],
        "controls.json": [json.dumps(scenario.controls, indent=1)],
        "surface.txt": offered,
    }.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(keep(Path(scratch) / "games.db", HERE / sys.argv[1]))
