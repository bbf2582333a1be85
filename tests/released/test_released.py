"""Each kept release: its games play on, its buttons work, and all that it offered is still there."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

import pytest

from bot.tuning import SIMULATED
from tests.bot.sim import HOUR, direct_and_deferred, running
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

pytestmark = pytest.mark.usefixtures("repeatable")


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def unpack(name, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript(DATABASES[name][0].read_text(encoding="utf-8"))
        # A dump lacks the signs of a database that is in its place rather than restored.
        connection.executescript("PRAGMA journal_mode = WAL; DELETE FROM facts WHERE name = 'runs'")
    return read_json(DATABASES[name][1])


@asynccontextmanager
async def upgraded(name, folder, tuning=SIMULATED):
    """Today's bot on a kept database. The simulator gives its server and people the same ids each time."""
    kept = unpack(name, folder / "games.db")
    async with running(folder / "games.db", tuning) as server:
        server.people.append(server.member("Mod", manage_guild=True))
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
async def test_a_kept_database_opens_whole(name, tmp_path, caplog):
    games = read_json(DATABASES[name][1])["games"]
    async with upgraded(name, tmp_path) as server:
        opened = [await facts(server, number) for number in range(1, len(games) + 1)]
        assert list(map(less_ratings, opened)) == list(map(less_ratings, games))
        rated = [game for game in games if any(rating for *_, rating in game["results"])]
        assert f"{len(rated)} games" in (await server.slash(server.people[0], "leaderboard")).text
    # One game was broken on purpose.
    assert all("no longer replays" in record.getMessage() for record in caplog.records if record.levelno > 30)
    caplog.clear()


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
    if game["status"] == "playing"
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


def seat_named(table, name):
    return table.seats[table.names.index(name)]


# What a tap of each verb must still do, given its answer and its game before and after.
EFFECTS = {
    "abort": lambda seen, old, new: seen.controls("aborted") and new.is_open,
    "aborted": lambda seen, old, new: old.is_open and new.status == "closed",
    "add": lambda seen, old, new: len(new.seats) == len(old.seats) + 1 and new.seats[-1].level,
    "ask": lambda seen, old, new: seen.modal,
    "back": lambda seen, old, new: seen.private and seen.controls("step") and new.log == old.log,
    "close": lambda seen, old, new: old.is_open and new.status == "closed",
    "confirm": lambda seen, old, new: new.log[len(old.log)].move.startswith("place"),
    "daily": lambda seen, old, new: str(new.results[0].score) in seen.text and seen.controls("share"),
    "export": lambda seen, old, new: seen.private and seen.files,
    "film": lambda seen, old, new: seen.pictures[0].media.url.partition("?")[0].endswith(".gif"),
    "forget": lambda seen, old, new: "Ann" in old.names and "Ann" not in new.names,
    "games": lambda seen, old, new: "Thricewise" in seen.text and "Previous" in seen.labels,
    "history": lambda seen, old, new: seen.controls("past") and "Previous" in seen.labels,
    "join": lambda seen, old, new: "Ben" in new.names and "Ben" not in old.names,
    "keep": lambda seen, old, new: "Nothing was erased" in seen.text and "Ann" in new.names,
    "leaders": lambda seen, old, new: "Leaderboard" in seen.text and any("Ben" in row for row in seen.rows),
    "leave": lambda seen, old, new: "Ann" in old.names and "Ann" not in new.names,
    "lesson": lambda seen, old, new: seen.pictures and seen.controls("lesson"),
    "level": lambda seen, old, new: seat_named(new, "Computer").level == "easy",
    "more": lambda seen, old, new: seen.private and seen.controls("resign"),
    "nudge": lambda seen, old, new: new.nudged_at and not old.nudged_at,
    "past": lambda seen, old, new: seen.pictures and seen.controls("replay"),
    "play": lambda seen, old, new: seen.private and "Your hand" in seen.pictures[-1].description,
    "post": lambda seen, old, new: new.posting.message not in (None, old.posting.message),
    "rematch": lambda seen, old, new: new.rematch and not old.rematch,
    "replay": lambda seen, old, new: seen.private and seen.pictures and seen.controls("replay"),
    "resign": lambda seen, old, new: seen.controls("resigned") and not seat_named(new, "Ann").resigned,
    "resigned": lambda seen, old, new: seat_named(new, "Ann").resigned,
    "return": lambda seen, old, new: seat_named(old, "Dev").misses and not seat_named(new, "Dev").misses,
    "review": lambda seen, old, new: seen.private and "Review" in seen.text and seen.pictures,
    "rules": lambda seen, old, new: "Thricewise" in seen.text and seen.pictures,
    "share": lambda seen, old, new: not seen.private and str(new.results[0].score) in seen.text,
    "start": lambda seen, old, new: old.status == "lobby" and new.status == "playing",
    "step": lambda seen, old, new: seen.controls("back") and new.log == old.log,
    "team": lambda seen, old, new: seat_named(new, "Ann").team == 0,
    "typed": lambda seen, old, new: new.log[len(old.log)].move == "announce 7",
    "vote": lambda seen, old, new: seat_named(new, "Ann").cancels,
    "withdraw": lambda seen, old, new: (
        sum(len(seat.plans) for seat in new.seats) == sum(len(seat.plans) for seat in old.seats) - 1
    ),
}
ABOUT_NO_GAME = ("forget", "games", "history", "keep", "leaders", "lesson", "rules")
CONTROLS = {release: read_json(HERE / release / "controls.json") for release in RELEASES}


def test_every_verb_was_kept():
    assert {verb for controls in CONTROLS.values() for verb in controls} == set(EFFECTS)


@direct_and_deferred
@pytest.mark.parametrize(("release", "verb"), [(each, verb) for each in RELEASES for verb in CONTROLS[each]])
async def test_a_posted_control_still_does_what_it_did(release, verb, tmp_path, tuning):
    name, custom_id, value, private = CONTROLS[release][verb].values()
    about = CONTROLS[release]["play"]["custom_id"] if verb in ABOUT_NO_GAME else custom_id
    game_id = int(value if verb == "past" else about.split()[2])
    async with upgraded(release, tmp_path, tuning) as server:
        person, old = person_named(server, name), await server.stored(game_id)
        if verb == "typed":
            seen = await server.submit_stale(person, custom_id, "7")
        else:
            message = await server.slash(person, "settings" if private else "leaderboard")
            seen = await server.tap_stale(person, message, custom_id, value)
        assert EFFECTS[verb](seen, old, await server.stored(game_id)), seen


async def test_the_first_schemas_panels_still_take_a_move(tmp_path):
    async with upgraded("schema-1", tmp_path) as server:
        board = await server.slash(server.people[0], "leaderboard")
        for name, custom_id in read_json(DATABASES["schema-1"][1])["controls"].values():
            panel = await server.tap_stale(person_named(server, name), board, custom_id)
            assert panel.pictures and "⚠️ Th" not in panel.text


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
