"""Making the file ready for use: creating and migrating it, and noticing that it is a backup."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.store import backups, files
from bot.store.files import DatabaseProblem, beside

RESTORED = "restored"  # a fact, until the games have been made safe to go on with


def prepare(path: Path) -> None:
    """A database is backed up before it is migrated. Each step is one transaction."""
    files.check_sqlite()
    files.drop_foreign_log(path)
    with files.explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or not path.stat().st_size:
            check_nothing_is_lost(path)
            path.touch(0o600)  # it holds the seeds of running games
        is_copy = files.is_copy(path)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = files.version_of(connection, path)
            if is_copy and version:
                _set_fact(connection, RESTORED, 1)
            connection.execute("PRAGMA journal_mode = WAL")
            if 0 < version < files.newest_version():
                backups.make(path, beside(path, f".schema-{version}"))
            for number, script in enumerate(files.scripts()[version:], version + 1):
                sql = script.read_text(encoding="utf-8")
                connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
        count_run(path)


def check_nothing_is_lost(path: Path) -> None:
    """A fresh start would push the good backups out, one each day."""
    if kept := backups.daily_ones(path):
        raise DatabaseProblem(
            f"{path} is missing or empty, but it has backups. Run `decktet restore {kept[-1]}`, "
            f"or to start afresh, delete {kept[-1].parent}."
        )


def _set_fact(connection: sqlite3.Connection, name: str, value: int) -> None:
    connection.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))


def count_run(path: Path) -> None:
    """Count a start or stop in the file and beside it. A file that has missed one is an earlier copy."""
    witness, seen = beside(path, ".runs"), 0
    with suppress(FileNotFoundError, ValueError):
        seen = int(witness.read_bytes())
    with closing(sqlite3.connect(path)) as connection, connection:
        [(runs,)] = connection.execute("SELECT coalesce(max(value), 0) FROM facts WHERE name = 'runs'")
        if runs < seen:
            _set_fact(connection, RESTORED, 1)
        _set_fact(connection, "runs", runs := max(runs, seen) + 1)
    witness.write_text(str(runs))
