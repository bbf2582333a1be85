"""Each kept release: its games play on, and all that it offered is still there."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.store import startup
from tests.bot.shortcuts import run_sql
from tests.bot.sim import DAY, HOUR, running
from tests.released.keep import facts
from tests.released.kept import DATABASES, HERE, RELEASES, offered, read_json, unpack, upgraded
from tests.released.surface import surface


@pytest.fixture(autouse=True)
def one_game_was_broken_on_purpose(repeatable, caplog):
    yield
    records = caplog.get_records("call")
    records[:] = [each for each in records if "no longer replays" not in each.getMessage()]


def person_named(server, name):
    return next(person for person in server.people if person.name == name)


@pytest.mark.parametrize("release", RELEASES)
async def test_every_command_option_flag_setting_and_python_name_is_still_offered(release, server):
    released = offered(release)
    assert len(released) > 300
    assert released - set(surface(server)) == set()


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


BY_TAPS = 1  # move, after which the table service is asked directly


async def play_to_the_end(server, before, anchor):
    rng, people = Random(1), {person.id: person for person in server.people}
    while (table := await server.stored(before.id)).is_open:
        seat = table.seats[table.waiting[0]]
        if seat.wait.move_at:  # a plan, or a computer that leaves time to call
            await server.wait(seat.wait.move_at - server.env.now().timestamp() + 1)
        elif len(table.log) < len(before.log) + BY_TAPS:
            person = people[seat.user]
            await server.move(person, rng, await server.tap_stale(person, anchor, f"d1 play {table.id}"))
        else:
            await server.move_unseen(table.id, rng, 200)
    return table


@pytest.mark.parametrize("name", DATABASES)
async def test_a_running_game_plays_to_its_end(name, tmp_path):
    games = enumerate(read_json(DATABASES[name][1])["games"], 1)
    async with upgraded(name, tmp_path) as server:
        unfinished = [
            await server.stored(number)
            for number, game in games
            if game["status"] == "playing" and "pick 0" not in str(game["record"])  # broken on purpose
        ]
        assert len(unfinished) >= 4
        anchor = await server.slash(server.people[0], "leaderboard")
        for before in sorted(unfinished, key=lambda table: table.terms.pace != "live"):
            table = await play_to_the_end(server, before, anchor)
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


async def test_the_upgrade_gives_a_computer_a_seat_that_had_nobody(tmp_path, caplog):
    emptied = "UPDATE seats SET user = NULL, alias = -5, name = 'Anonymous' WHERE (game_id, seat) = (42, 0)"
    async with upgraded("1106193", tmp_path, emptied) as server:
        await server.wait(2 * DAY)
        table = await server.stored(42)
    assert table.seats[0].level and "computer" in [entry.by for entry in table.log]
    assert "LeftItsRowDue" not in caplog.text


def test_the_upgrade_from_schema_7_keeps_standing_alerts_and_the_champions_channel(tmp_path):
    unpack("1106193", path := tmp_path / "games.db")
    rest = "id, user, topic, not_before, due_at, answered, means, batch, channel, message, failures"
    alerts = run_sql(path, f"SELECT 'game', game_id, {rest} FROM alerts ORDER BY id")
    posts = run_sql(path, "SELECT id, champions_channel, champions_at FROM guilds WHERE champions_channel")
    startup.prepare(path)
    assert (
        len(alerts) > 40
        and run_sql(path, f"SELECT subject, subject_id, {rest} FROM alerts ORDER BY id") == alerts
    )
    assert (
        posts and run_sql(path, "SELECT guild, channel, due_at FROM posts WHERE kind = 'champions'") == posts
    )


async def test_the_new_defaults_leave_alone_whoever_may_have_chosen_the_old_ones(tmp_path):
    unpack("1106193", path := tmp_path / "games.db")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("""
            INSERT INTO users (id, notify, text_only, zone_offered_at, zone) VALUES
                (1, 'mention', 0, 5, NULL), (2, 'mention', 0, 5, 'UTC'), (3, 'mention', 0, NULL, NULL),
                (4, 'mention', 0, 5, NULL), (5, 'digest', 0, 5, NULL);
            INSERT INTO direct_channels VALUES (4, 44);
            INSERT INTO guilds (id, pace) VALUES (1, NULL), (2, 'daily');""")
    startup.prepare(path)
    notify = run_sql(path, "SELECT notify FROM users WHERE id < 6 ORDER BY id")
    assert [each for (each,) in notify] == ["usual", "mention", "mention", "mention", "digest"]
    assert run_sql(path, "SELECT id, at_once FROM guilds WHERE id < 3") == [(1, 1), (2, 0)]
