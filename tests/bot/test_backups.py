"""The operator's data: backups, restoring, forgetting, and damage."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.store import backups, files, startup
from bot.tuning import SIMULATED
from tests.bot.sim import DAY, HOUR, MINUTE, running
from tests.bot.test_across_the_day import ben_awaited, makers
from tests.bot.test_coming_back import finished
from tests.bot.test_database import path, run_sql  # noqa: F401
from tests.released.test_released import unpack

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


def test_an_emptied_database_starts_only_once_deleted_and_then_replaces_no_backup(refused):
    unpack("schema-1", DATABASE)
    startup.prepare(DATABASE)
    assert main(["backup", "copy.db"]) == 0
    DATABASE.write_bytes(b"")
    assert "has been emptied" in refused("run")
    DATABASE.unlink()
    startup.prepare(DATABASE)
    assert "has no games" in refused("backup", "copy.db") and run_sql("copy.db", "SELECT 1 FROM games")


def test_an_earlier_copy_keeps_a_log_that_is_its_own():
    startup.prepare(DATABASE)
    with closing(sqlite3.connect(DATABASE)) as running_bot:
        running_bot.executescript("INSERT INTO facts VALUES ('late', 1)")
        pair = {name: Path(name).read_bytes() for name in ("games.db", "games.db-wal")}
    startup.prepare(DATABASE)
    for name, content in pair.items():
        Path(name).write_bytes(content)
    startup.prepare(DATABASE)
    assert run_sql(DATABASE, "SELECT name FROM facts WHERE value = 1") == [("late",), ("restored",)]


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


def on_a_new_machine(_):
    Path("games.db.runs").unlink()
    shutil.copy("copy.db", DATABASE)


def from_a_plain_copy(_):
    shutil.copy("plain.db", DATABASE)


def from_a_plain_copy_beside_a_crashs_log(log):
    shutil.copy("plain.db", DATABASE)
    Path("games.db-wal").write_bytes(log)


def from_a_snapshot_less_its_count(_):
    shutil.copy("plain.db", DATABASE)
    Path("games.db.runs").unlink()


@pytest.mark.parametrize(
    "put_back",
    [
        by_command,
        by_hand,
        on_a_new_machine,
        from_a_plain_copy,
        from_a_plain_copy_beside_a_crashs_log,
        from_a_snapshot_less_its_count,
    ],
)
async def test_a_restore_redraws_the_tables_and_makes_later_buttons_harmless(server, put_back):
    def back_up():
        shutil.copy(DATABASE, "plain.db")
        assert main(["backup", "copy.db"]) == 0

    ann, ben = await ben_awaited(server)
    first, kept = server.table(), await server.panel(ben)
    await server.restart(meanwhile=back_up)
    await server.move(ben)
    [placer] = server.awaited()
    lost = await server.panel(placer)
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
    assert "no longer exists" in (await server.tap(ann, question, "Confirm")).text
    assert (await server.stored(new)).is_open
    await server.tap_stale(ben, kept, kept.controls("step")[0][1])  # it was drawn for this very decision
    assert "out of date" in (await server.tap_stale(placer, lost, lost.controls("step")[0][1])).text
    assert await makers(server) == ["player"] * 2
    await server.move(placer, panel=await server.tap(placer, server.again(first), "Play"))
    assert await makers(server) == ["player"] * 3
    await server.restart()
    assert await server.start() == new + 1


async def test_a_few_daily_backups_are_kept_and_a_forgotten_name_leaves_with_them(repeatable):
    def naming():
        return sorted(
            each.name for each in Path().rglob("*") if each.is_file() and b"Zebedee" in each.read_bytes()
        )

    async with running(DATABASE, SIMULATED._replace(backups=True)) as server:
        zed = server.member("Zebedee")
        await finished(server, zed, server.people[0])
        await server.start(people=[zed, server.people[1]], pace="none")
        await server.wait(DAY + 2 * HOUR)
        assert naming()[:2] == ["2026-01-01.db", "2026-01-02.db"] and "games.db-wal" in naming()
        said = (await server.tap(zed, await server.slash(zed, "forget-me"), "Confirm")).text
        assert "already posted" in said and "until 5 newer ones" in said
        assert naming() == ["2026-01-01.db", "2026-01-02.db"]
        await server.wait(5 * DAY)
        assert not naming() and len(backups.daily_ones(DATABASE)) == 5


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
