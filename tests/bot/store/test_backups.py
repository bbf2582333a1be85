"""The operator's data: backups, restoring, forgetting, and damage."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.store import backups, files, ids, startup
from bot.tuning import SIMULATED
from tests.bot.shortcuts import ben_awaited, dump, finished, makers, run_sql
from tests.bot.sim import DAY, HOUR, MINUTE, running
from tests.released.kept import unpack

pytestmark = pytest.mark.usefixtures("path")
DATABASE = Path("games.db")


@pytest.fixture
def refused(capsys, monkeypatch):
    """Runs a command that must fail with a message, which it returns."""
    monkeypatch.setenv("DISCORD_TOKEN", "MTAw.made.up")
    monkeypatch.setattr("bot.cli.run._serve", None)  # nothing may get as far as logging in

    def run(*command):
        assert main(command) == 1
        return "".join(capsys.readouterr())

    return run


def zero_page(database, table):
    [(page,)] = run_sql(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with database.open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


DAMAGE = {
    "no bytes": (lambda: DATABASE.write_bytes(b""), "empty"),
    "cut in half": (lambda: os.truncate(DATABASE, DATABASE.stat().st_size // 2), "damaged"),
    "moves zeroed": (lambda: zero_page(DATABASE, "moves"), "damaged"),
    "facts zeroed": (lambda: zero_page(DATABASE, "facts"), "damaged"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_database_passes_nothing_and_replaces_no_backup_until_it_is_restored(kind, refused):
    unpack("schema-1", DATABASE)
    startup.prepare(DATABASE)
    backups.make_daily(DATABASE, "2026-01-01")
    assert main(["backup", "good.db"]) == 0
    good, (spoil, word) = Path("good.db").read_bytes(), DAMAGE[kind]
    spoil()
    for command in (["doctor", "--offline"], ["verify"], ["rerate"], ["backup", "good.db"], ["run"]):
        said = refused(*command)
        assert word in said and "decktet restore" in said
    with pytest.raises(files.DatabaseProblem):
        backups.make_daily(DATABASE, "2026-01-02")
    assert Path("good.db").read_bytes() == good and len(backups.daily_ones(DATABASE)) == 1
    assert main(["restore", "good.db"]) == main(["verify"]) == 0
    assert Path("games.db.replaced-1").exists() and not list(Path().rglob("*.partial"))


def test_a_backup_replaces_only_a_backup_and_only_a_sound_backup_is_restored(refused):
    unpack("schema-1", DATABASE)
    unpack("schema-1", Path("another-bots.db"))
    run_sql("recipes.db", "CREATE TABLE recipes (name)")
    Path(".env").write_text("# mine")
    Path("empty").touch()
    assert main(["backup", "copy.db"]) == main(["backup", "copy.db"]) == 0
    before = {each: each.read_bytes() for each in Path().iterdir()}
    for name in (".env", "empty", "recipes.db", "another-bots.db"):
        assert "isn't one of my backups" in refused("backup", name)
    for name, why in {".env": "no database", "empty": "empty", "recipes.db": "another program"}.items():
        assert why in refused("restore", name)
    assert "is a folder" in refused("backup", ".") and "no database at ." in refused("restore", ".")
    assert "itself" in refused("restore", "games.db") and "itself" in refused("backup", "games.db-wal")
    with closing(files.claim(DATABASE)):
        assert "Stop it first" in refused("restore", "copy.db")
    assert all(each.read_bytes() == content for each, content in before.items())


def test_an_emptied_database_replaces_no_backup(refused):
    unpack("schema-1", DATABASE)
    startup.prepare(DATABASE)
    assert main(["backup", "copy.db"]) == 0
    DATABASE.unlink()
    startup.prepare(DATABASE)
    assert "has no games" in refused("backup", "copy.db") and run_sql("copy.db", "SELECT 1 FROM games")


@pytest.mark.skipif(os.name != "posix", reason="needs links and owners")
def test_links_are_followed_an_owner_is_kept_and_any_old_daily_backup_goes():
    unpack("schema-1", DATABASE)
    Path("link.db").symlink_to("copy.db")
    os.chown(DATABASE, owner := os.geteuid() or 1234, -1)
    assert main(["backup", "link.db"]) == main(["restore", "copy.db"]) == 0
    assert Path("link.db").is_symlink() and DATABASE.stat().st_uid == owner
    for day in range(1, 7):
        backups.make_daily(DATABASE, f"2026-01-0{day}")
        run_sql(backups.daily_ones(DATABASE)[-1], "PRAGMA user_version = 999")
    assert [each.stem[-1] for each in backups.daily_ones(DATABASE)] == list("23456")


def test_a_copy_that_fails_its_check_replaces_nothing(refused, monkeypatch):
    unpack("schema-1", DATABASE)
    assert main(["backup", "copy.db"]) == 0
    good = Path("copy.db").read_bytes()
    monkeypatch.setattr(os, "fsync", lambda file: os.ftruncate(file, 8192))
    assert "damaged" in refused("backup", "copy.db") and Path("copy.db").read_bytes() == good


@pytest.mark.parametrize("command", ["run", "doctor --offline", "verify", "rerate", "backup b", "restore b"])
@pytest.mark.parametrize("folder", ["shut", "loop", "x" * 300], ids=["shut", "loop", "long"])
def test_a_folder_that_cant_be_entered_gets_a_message(command, folder, refused, monkeypatch):
    if not hasattr(os, "geteuid"):
        pytest.skip("needs POSIX permissions")
    Path("shut").mkdir(0)
    Path("loop").symlink_to("loop")
    main(["doctor", "--offline"]), main(["verify"])  # so that all is imported while it can be read
    monkeypatch.setenv("DECKTET_DATABASE", f"{folder}/games.db")
    user = os.geteuid()
    os.seteuid(user or 65534)  # root can enter anything
    try:
        said = refused(*command.split())
    finally:
        os.seteuid(user)
    assert "an't" in said or "no database" in said


@pytest.mark.parametrize(
    ("cell", "named"),
    [
        ("games SET options = '{' WHERE id", "its stored options can't be read"),
        ("games SET options = '[1]' WHERE id", "its stored options can't be read"),
        ("games SET options = '{\"flush\": 3}' WHERE id", "no option 'flush'"),
        ("seats SET plans = 'x' WHERE game_id", "its stored plans can't be read"),
        ("seats SET plans = '[7]' WHERE game_id", "its stored plans can't be read"),
        ("games SET pace = 'slow' WHERE id", "can't be read"),
    ],
)
def test_verify_names_the_game_with_a_bad_cell(cell, named, refused):
    unpack("schema-1", DATABASE)
    startup.prepare(DATABASE)
    run_sql(DATABASE, f"UPDATE {cell} = 2")
    [fault] = [line for line in refused("verify").splitlines() if line.startswith("Game")]
    assert fault.startswith("Game 2: ") and named in fault


async def test_damage_found_while_running_is_not_called_safe(server, caplog):
    ann, _ = await ben_awaited(server)
    await server.restart(meanwhile=lambda: zero_page(DATABASE, "moves"))
    said = (await server.panel(ann)).text
    assert "damaged" in said and "safe" not in said and "decktet restore" in caplog.text
    caplog.clear()


def by_command(_):
    assert main(["restore", "copy.db"]) == 0


def by_hand(log):
    """Beside the log that a crash left."""
    shutil.copy("copy.db", DATABASE)
    Path("games.db-wal").write_bytes(log)


def from_a_snapshot(_):
    for each in Path().glob("games.db*"):
        each.unlink()
    shutil.copytree("snapshot", ".", dirs_exist_ok=True)


def back_up():
    Path("snapshot").mkdir()
    for each in Path().glob("games.db*"):
        shutil.copy(each, "snapshot")
    assert main(["backup", "copy.db"]) == 0


@pytest.mark.real_ids
@pytest.mark.parametrize("put_back", [by_command, by_hand, from_a_snapshot])
@pytest.mark.real_waits
async def test_a_restore_redraws_the_tables_and_makes_later_buttons_harmless(server, put_back):
    ann, ben = server.people[:2]
    game_id = await server.start()
    await server.move(ann)
    first, kept = server.table(), await server.panel(ben)
    await server.restart(meanwhile=back_up)
    await server.use(ben, kept, kept.controls("step")[0])
    lost = [await server.panel(person) for person in (ann, ben)]
    await server.wait(MINUTE)
    await server.play_on(3)
    await server.start("ziggurat")
    question = await server.more(ann, "Resign")
    log = Path("games.db-wal").read_bytes()
    await server.wait(3 * DAY)
    since = len(server.env.http_requests)
    await server.restart(meanwhile=lambda: put_back(log))

    assert server.awaited(server.again(first)) == [ben] and "Turn 1 of" in server.again(first).text
    assert ["due in 24 hours" in words for words in server.told(ben, since)] == [True]
    new = await server.start()
    assert "game 2" in (await server.tap(ann, server.table(), "More")).text
    assert "no longer exists" in (await server.tap(ann, question, "Confirm")).text
    assert (await server.stored(new)).is_open
    await server.tap_stale(ben, kept, kept.controls("step")[1][1])  # it was drawn for this very decision
    for person, panel in zip((ann, ben), lost, strict=True):  # as many moves in, but after another pick
        assert "out of date" in (await server.tap_stale(person, panel, panel.controls("step")[0][1])).text
    assert await makers(server, game_id) == ["player"] * 2


def naming(name):
    return sorted(each.name for each in Path().rglob("*") if each.is_file() and name in each.read_bytes())


async def test_a_forgotten_name_leaves_every_file_that_the_bot_keeps(repeatable):
    async with running(DATABASE, SIMULATED._replace(backups=True)) as server:
        zed = server.member("Zebedee")
        await finished(server, zed, server.people[0])
        await server.start(people=[zed, server.people[1]], pace="none")
        await server.wait(DAY + 2 * HOUR)
        await server.restart(meanwhile=lambda: main(["restore", "games.db.backups/2026-01-02.db"]))
        unpack("schema-1", old := Path("games.db.schema-1"))
        run_sql(old, f"UPDATE seats SET user = {zed.id}, name = 'Zebedee' WHERE name = 'Ann'")
        assert {"2026-01-01.db", "games.db", old.name, "games.db.replaced-1"} <= set(naming(b"Zebedee"))
        await server.tap(zed, await server.slash(zed, "forget-me"), "Confirm")
        assert not naming(b"Zebedee") and "2026-01-01.db" in naming(b"Ben")
        await server.wait(5 * DAY)
        assert len(backups.daily_ones(DATABASE)) == 5


async def test_someone_stays_forgotten_after_a_restore_unless_they_had_come_back(server):
    zed, ann = server.member("Zebedee"), server.people[0]
    await server.start(people=[zed, ann])
    await server.restart(meanwhile=back_up)
    await server.tap(zed, await server.slash(zed, "forget-me"), "Confirm")
    since = len(server.env.http_requests)
    await server.restart(meanwhile=lambda: by_command(None))
    assert (await server.stored(1)).names.count("Anonymous") == 1
    assert b"Zebedee" not in DATABASE.read_bytes()
    assert "Zebedee" not in str([each.json for each in server.env.http_requests[since:]])
    assert "Zebedee" not in dump(server) and not server.told(zed, since)
    game_id = await server.start(people=[zed, ann])
    await server.restart(meanwhile=lambda: main(["backup", "copy.db"]))
    await server.restart(meanwhile=lambda: by_command(None))
    assert "Zebedee" in (await server.stored(game_id)).names


async def test_a_name_leaves_the_log_once_a_reader_is_out_of_the_way(server):
    zed = server.member("Zebedee")
    await finished(server, zed, server.people[0])
    with closing(sqlite3.connect(DATABASE)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        assert "Done" in (await server.tap(zed, await server.slash(zed, "forget-me"), "Confirm")).text
        assert b"Zebedee" in Path("games.db-wal").read_bytes()
    await server.wait(MINUTE + 1)
    assert b"Zebedee" not in DATABASE.read_bytes() + Path("games.db-wal").read_bytes()


def test_ids_that_an_earlier_restore_made_large_keep_their_numbers():
    assert ids.number_of(1_250_003) == 1_250_003 and ids.number_of(ids.after(1_250_003)) == 1_250_004
