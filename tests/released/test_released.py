"""Each kept release: its games play on, and all that it offered is still there."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

import pytest

from tests.bot.sim import HOUR, running
from tests.released.keep import facts
from tests.released.surface import surface

HERE = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/database.sql"))
FIRST_SCHEMA = HERE.parent / "databases" / "schema-1"
# The SQL of each kept database, and the games that it must open as.
DATABASES = {
    "schema-1": (FIRST_SCHEMA.with_suffix(".sql"), FIRST_SCHEMA.with_suffix(".json")),
    **{name: (HERE / name / "database.sql", HERE / name / "games.json") for name in RELEASES},
}


@pytest.fixture(autouse=True)
def one_game_was_broken_on_purpose(repeatable, caplog):
    yield
    records = caplog.get_records("call")
    records[:] = [each for each in records if "no longer replays" not in each.getMessage()]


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


def person_named(server, name):
    return next(person for person in server.people if person.name == name)


@pytest.mark.parametrize("release", RELEASES)
async def test_every_command_option_flag_setting_and_python_name_is_still_offered(release, server):
    released = (HERE / release / "surface.txt").read_text(encoding="utf-8").splitlines()
    assert len(released) > 300
    assert set(released) - set(surface(server)) == set()


def less_ratings(game):
    """An upgrade may rebuild the numbers, but not change which games have them."""
    return game | {"results": [[*rest, rating is not None] for *rest, rating in game["results"]]}


@pytest.mark.parametrize("name", DATABASES)
async def test_a_kept_database_opens_whole(name, tmp_path):
    games = read_json(DATABASES[name][1])["games"]
    async with upgraded(name, tmp_path) as server:
        opened = [await facts(server, game.pop("id", number)) for number, game in enumerate(games, 1)]
        assert list(map(less_ratings, opened)) == list(map(less_ratings, games))
        rated = [game for game in games if any(rating for *_, rating in game["results"])]
        ann = server.people[0]
        own = [game for game in rated if any(user == ann.id for _, user, *_ in game["seats"])]
        assert f"{len(own)} games" in (await server.slash(ann, "leaderboard")).text


@pytest.mark.parametrize(
    ("name", "game_id", "ratings"),
    # Played to the end; and the last of five that Ben gave up at turn 2, which had brought Ann to 1292.
    [("schema-1", 1, [980, 1020]), ("4e28255", 14, [910, 1000])],
)
async def test_the_upgrade_rates_the_stored_results_again(name, game_id, ratings, tmp_path):
    async with upgraded(name, tmp_path) as server:
        assert [each.rating_after for each in (await server.stored(game_id)).results] == ratings


RUNNING = [
    (name, number)
    for name, (_, path) in DATABASES.items()
    for number, game in enumerate(read_json(path)["games"], 1)
    if game["status"] == "playing" and "pick 0" not in str(game["record"])  # which was broken on purpose
]


BY_TAPS = 12  # moves, after which the table service is asked directly


@pytest.mark.parametrize(("name", "game_id"), RUNNING)
async def test_a_running_game_plays_to_its_end(name, game_id, tmp_path):
    async with upgraded(name, tmp_path) as server:
        before, rng, panels = await server.stored(game_id), Random(1), {}
        for person in server.people:
            if person.id in before.people:
                await server.slash(person, "settings", text_only=True)  # twice as quick
                page = await server.slash(person, "games")
                panels[before.people[person.id]] = (
                    person,
                    await server.tap_stale(person, page, f"d1 play {game_id}"),
                )
        while (table := await server.stored(game_id)).is_open:
            seat = table.waiting[0]
            if table.seats[seat].wait.move_at:  # a plan, or a computer that leaves time to call
                await server.wait(table.seats[seat].wait.move_at - server.env.now().timestamp() + 1)
                continue
            person, panel = panels[seat]
            if len(table.log) < len(before.log) + BY_TAPS:
                await server.move(person, rng, await server.tap_stale(person, panel, f"d1 play {game_id}"))
            else:
                await server.move_unseen(game_id, rng)
        assert table.status == "finished" and table.log[: len(before.log)] == before.log
        assert [result.score for result in table.results] == list(table.record().replay().scores)


async def test_play_goes_on_working_and_an_old_panels_control_gets_the_current_panel(tmp_path):
    controls = read_json(HERE / "4e28255" / "controls.json")
    async with upgraded("4e28255", tmp_path) as server:
        board, seen = await server.slash(server.people[0], "leaderboard"), {}
        for verb in ("play", "step", "confirm", "back"):
            name, custom_id, value, _ = controls[verb].values()
            before = await server.stored(game_id := int(custom_id.split()[2]))
            seen[verb] = await server.tap_stale(person_named(server, name), board, custom_id, value)
            assert seen[verb].private and "Your hand" in seen[verb].pictures[-1].description
            assert (await server.stored(game_id)).log == before.log
        assert "⚠️" not in seen["play"].text


async def test_the_digests_and_reminders_that_a_release_owed_still_come(tmp_path):
    async with upgraded("4e28255", tmp_path) as server:
        ann, ben = server.people[:2]
        await server.wait(19 * HOUR)
        [digest] = server.alerts(ann.user.dm_channel)
        assert "our move in Quincunx against Ben" in digest.text
        assert any("reminder" in words for words in server.told(ben))


async def test_why_a_plan_was_dropped_outlives_the_upgrade_from_schema_4(tmp_path):
    games = unpack("4e28255", tmp_path / "games.db")["games"]
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        for script in sorted((HERE.parents[1] / "bot/store/migrations").glob("00[234]_*.sql")):
            connection.executescript(script.read_text(encoding="utf-8"))
        connection.executescript("UPDATE seats SET dropped = 'taken' WHERE seat = 0; PRAGMA user_version = 4")
    game_id = next(number for number, game in enumerate(games, 1) if game["status"] == "playing")
    async with running(tmp_path / "games.db") as server:
        assert [seat.dropped for seat in (await server.stored(game_id)).seats[:2]] == [((0, "taken"),), ()]
