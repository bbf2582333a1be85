"""`python -m tests.databases.make` keeps a database of the newest schema, and what it must open as.

Run it once with each new migration. It never replaces a kept database.
"""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import database
from rules.registry import GAMES
from tests.bot.sim import running
from tests.bot.test_whole_games import shortened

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


async def make(folder):
    async with running(folder / "games.db") as server:
        ann, controls = server.people[0], {}
        await server.slash(ann, "settings", timezone="Europe/London", quiet_hours="3-4", notify="digest")
        for name in GAMES:
            await server.start(name, **shortened(name, 2, {}))
            await server.play_on()
            await server.start(name, computers=1, pace="none")
            await server.play_on(5)
            for person in server.people[:2]:
                panel = await server.panel(person)
                if person in server.awaited():
                    control = panel.controls("step", "confirm")[0]
                    controls[name] = [
                        person.name,
                        control[1] if control[2] is None else f"{control[1].rpartition(' ')[0]} {control[2]}",
                    ]
                    continue
                for _ in range(8):
                    if "Planned" not in panel.text and (steps := panel.controls("step", "confirm")):
                        panel = await server.use(person, panel, steps[-1])
        await server.slash(ann, "quincunx daily")
        await server.slash(ann, "thricewise start")
        kept = {"games": [await facts(server, game_id) for game_id in range(1, 11)], "controls": controls}
    version = database.newest_version()
    name = f"schema-{version}"
    # As text, so that a change to it can be read.
    with closing(sqlite3.connect(folder / "games.db")) as made:
        lines = [*made.iterdump(), f"PRAGMA user_version = {version};", ""]
    with (HERE / f"{name}.sql").open("x", encoding="utf-8") as file:
        file.write("\n".join(lines))
    (HERE / f"{name}.json").write_text(json.dumps(kept) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(make(Path(scratch)))
