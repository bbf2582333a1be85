"""Backups, migrations and transactions."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli import main
from bot.play.model.table import Closed, Unrated
from bot.play.screens import news
from bot.play.screens.reasons import why_closed
from bot.play.screens.result import result
from bot.store import files, startup
from bot.store.database import Database
from bot.store.files import DatabaseProblem
from tests.bot.shortcuts import ben_awaited, run_sql
from tests.bot.sim import DAY, HOUR
from tests.released.kept import unpack, upgraded


def test_a_backup_restores_and_verify_finds_a_broken_game(path, capsys):
    unpack("schema-1", path)
    assert main(["backup", str(path)]) == 1 and main(["backup", "nowhere/copy.db"]) == 1
    assert main(["backup", "copy.db"]) == 0
    run_sql(path, "UPDATE moves SET move = 'pick 0' WHERE game_id = 2 AND number = 2")
    run_sql(path, "UPDATE results SET score = 999 WHERE game_id = 1")
    assert main(["verify"]) == 1
    said = capsys.readouterr()
    assert (
        "Game 2: move 2 doesn't replay" in said.out
        and "Game 1: it replays to" in said.out
        and "10 of 10" in said.err
    )
    shutil.copy("copy.db", path)
    assert main(["verify"]) == 0 and main(["rerate"]) == main(["rerate"]) == 0
    rebuilt = "Rebuilt the ratings: 38 rows changed.\nRebuilt the ratings: 0 rows changed"
    assert f"10 games: none failed.\n{rebuilt}" in capsys.readouterr().out


def test_a_migration_is_backed_up_first_and_is_all_or_nothing(path, tmp_path, monkeypatch):
    version = files.newest_version()
    unpack("schema-1", path)
    startup.prepare(path)
    monkeypatch.setattr(files, "MIGRATIONS", shutil.copytree(files.MIGRATIONS, tmp_path / "next"))
    script = files.MIGRATIONS / "999_next.sql"
    script.write_text("DELETE FROM moves; oops;")
    with pytest.raises(DatabaseProblem):
        startup.prepare(path)
    assert files.inspect(path) == version and run_sql(path, "SELECT 1 FROM moves")
    script.write_text("DELETE FROM moves;")
    startup.prepare(path)
    assert files.inspect(path) == version + 1
    assert run_sql(tmp_path / f"games.db.schema-{version}", "SELECT 1 FROM moves")
    script.unlink()
    with pytest.raises(DatabaseProblem, match="newer release"):
        startup.prepare(path)


def test_another_programs_database_is_left_alone(path):
    run_sql(path, "CREATE TABLE recipes (name)")
    with pytest.raises(DatabaseProblem, match="another program"):
        startup.prepare(path)
    assert run_sql(path, "PRAGMA journal_mode") == [("delete",)]


async def test_writes_are_durable_and_one_tasks_commit_never_saves_anothers_half(path):
    opened = Database(path)
    await opened.open()

    async def write(name, fails):
        async with opened.session() as session:
            await session.set_fact(name, 1)
            assert await session.fact(name) == 1
            await asyncio.sleep(0.01)
            assert not fails

    await asyncio.gather(write("half", True), write("whole", False), return_exceptions=True)
    async with opened.session() as session:
        modes = [
            await session.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "fullfsync")
        ]
    await opened.close()
    assert modes == ["wal", 2, 1] and run_sql(path, "SELECT name FROM facts") == [("whole",)]


async def test_writes_keep_their_order_and_one_that_fails_undoes_those_around_it(path):
    opened = Database(path)
    await opened.open()
    async with opened.session() as session:
        for number in range(50):
            await session.set_fact("last", number)
    with pytest.raises(sqlite3.IntegrityError):
        async with opened.session() as session:
            await session.many("INSERT INTO facts VALUES (?, 0)", [("before",), ("last",), ("after",)])
    async with opened.session() as session:
        await session.set_fact("next", 1)
        kept = await session.all("SELECT * FROM facts")
    await opened.close()
    assert kept == [("last", 49), ("next", 1)]


async def test_every_note_of_the_first_schema_becomes_the_reason_that_it_gave(tmp_path, caplog):
    async with upgraded("4e28255", tmp_path) as server:
        notes = run_sql(tmp_path / "games.db.schema-1", "SELECT id, note, day FROM games")
        tables = [await server.stored(game_id) for game_id, *_ in notes]
    for table, (_, note, day) in zip(tables, notes, strict=True):
        assert bool(note) == bool(table.closed_for or table.unrated)
        if table.results:
            assert note in result(table, news.scene_of(table, None))
        elif not day:  # whose words belong to a feature
            assert note == why_closed(table)
    assert {table.closed_for for table in tables} == {None, *Closed} - {
        Closed.VOIDED,
        Closed.UNTOUCHED,
        Closed.CUT_OFF,
        Closed.UNREACHED,
    }
    assert {table.unrated for table in tables} == {None, *Unrated} - {Unrated.BY_CHOICE, Unrated.PLAYED_OUT}


def test_a_disk_that_grants_no_write_ahead_log_is_refused(path, monkeypatch):
    """This file system layer has no shared memory, as a network disk may not."""
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda name, **how: connect(f"file:{name}?vfs=unix-dotfile", uri=True, **how)
    )
    with pytest.raises(DatabaseProblem, match="can't keep a write-ahead log"):
        startup.prepare(path)


def test_no_path_is_turned_into_an_address(path, monkeypatch):
    """SQLite refuses the address of a Windows share, file://server/share, but opens its path."""
    connect, opened = sqlite3.connect, []
    monkeypatch.setattr(sqlite3, "connect", lambda name, **how: opened.append(name) or connect(name, **how))
    for _ in range(2):
        startup.prepare(path)
        assert main(["backup", "copy.db"]) == 0
    assert main(["restore", "copy.db"]) == main(["verify"]) == 0
    assert len(opened) > 10 and not any(str(name).startswith("file:") for name in opened)


async def test_games_from_before_the_upgrade_are_warned_before_they_close(server):
    ann, _ = await ben_awaited(server, pace="none")

    def as_schema_6():
        server.sql("UPDATE seats SET since = since - ?, remind_at = NULL, ping_at = NULL", 200 * DAY)
        server.sql("UPDATE games SET act_at = NULL")
        today = server.database.rename(server.database.with_name("today.db"))
        with closing(sqlite3.connect(server.database)) as old:
            old.executescript("".join(script.read_text() for script in files.scripts()[:6]))
            old.executescript(
                f"PRAGMA user_version = 6; PRAGMA journal_mode = WAL; ATTACH '{today}' AS today"
            )
            for table in ("guilds", "members", "games", "seats", "moves"):
                sql = """SELECT name FROM pragma_table_info(?1, 'main')
                         INTERSECT SELECT name FROM pragma_table_info(?1, 'today')"""
                columns = ", ".join(name for (name,) in old.execute(sql, (table,)))
                old.executescript(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM today.{table}")

    await server.restart(meanwhile=as_schema_6)
    await server.wait(7 * DAY - HOUR)
    assert (
        "closes in 7 days" in server.told(ann)[-1]
        and "Go on with the stand-in" in (await server.panel(ann)).labels
    )
    await server.wait(2 * HOUR)
    assert not (await server.stored(1)).is_open
