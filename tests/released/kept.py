"""Opening what earlier releases stored and offered."""

import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.bot.sim import running

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/database.sql"))
FIRST_SCHEMA = HERE.parent / "databases" / "schema-1"
# The SQL of each kept database, and the games that it must open as.
DATABASES = {
    "schema-1": (FIRST_SCHEMA.with_suffix(".sql"), FIRST_SCHEMA.with_suffix(".json")),
    **{name: (HERE / name / "database.sql", HERE / name / "games.json") for name in RELEASES},
}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def unpack(name, path, change=""):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript(DATABASES[name][0].read_text(encoding="utf-8"))
        # A dump lacks the sign of a database that is in its place rather than restored.
        connection.executescript(f"PRAGMA journal_mode = WAL; {change}")
    return read_json(DATABASES[name][1])


@asynccontextmanager
async def upgraded(name, folder, change=""):
    """Today's bot on a kept database. The simulator gives its server and people the same ids each time."""
    kept = unpack(name, folder / "games.db", change)
    async with running(folder / "games.db") as server:
        server.people.append(server.member("Mod", manage_guild=True))
        with server.as_bot():  # the simulator's bot starts in no server
            await server.core.servers.note_present({server.guild.id})
        # A second on, or a new message would get the id of a kept one.
        began = server.env.now().timestamp()
        await server.wait(kept.get("now", began) - began + 1)
        yield server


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


# The lines about features that can be removed, which their own tests check.
REMOVABLE = {
    "leagues": r"/league ",
    "daily": r"/\w+ daily |/\S+ daily_channel |/leaderboard period takes daily",
}


def offered(release, feature=None):
    """What a release offered: of one removable feature, or else of all the rest."""
    lines = set((HERE / release / "surface.txt").read_text(encoding="utf-8").splitlines())
    if feature:
        return {line for line in lines if re.match(REMOVABLE[feature], line)}
    return {line for line in lines if not re.match("|".join(REMOVABLE.values()), line)}
