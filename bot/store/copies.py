"""Knowing when the database has been replaced by a backup, or by any earlier copy of itself."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.store import files
from bot.store.files import beside

RESTORED = "restored"  # a fact, until the games have been made safe to go on with
_SET_FACT = "INSERT OR REPLACE INTO facts VALUES (?, ?)"


def _runs(connection: sqlite3.Connection) -> int:
    [(runs,)] = connection.execute("SELECT coalesce(max(value), 0) FROM facts WHERE name = 'runs'")
    return int(runs)


def runs_seen(path: Path) -> int:
    """The count that is kept beside the file, or 0."""
    with suppress(FileNotFoundError, ValueError):
        return int(beside(path, ".runs").read_bytes())
    return 0


def count_run(path: Path) -> None:
    """Count a start or stop in the file and beside it. A file that has missed one is an earlier copy."""
    seen = runs_seen(path)
    with closing(sqlite3.connect(path)) as connection:
        runs = _runs(connection)
        if runs < seen or (runs and not seen):
            mark_restored(connection)
        with connection:
            connection.execute(_SET_FACT, ("runs", runs := max(runs, seen) + 1))
        [(is_blocked, _, _)] = connection.execute("PRAGMA wal_checkpoint(FULL)")
    if not is_blocked:  # so that the file is never behind, even without its log
        beside(path, ".runs").write_text(str(runs))


def mark_restored(connection: sqlite3.Connection) -> None:
    connection.execute(_SET_FACT, (RESTORED, 1))


def _has_later_log(path: Path) -> bool:
    seen = runs_seen(path)
    with suppress(sqlite3.Error), files.read_only(path, with_log=False) as alone:
        if _runs(alone) < seen and beside(path, "-wal").exists():
            with files.read_only(path, with_log=True) as together:
                return _runs(together) > _runs(alone)
    return False


def drop_foreign_log(path: Path) -> None:
    """Before a database is opened. SQLite would write the log of the one that it replaced into a copy."""
    with files.explained(path):
        if files.is_copy(path) or _has_later_log(path):
            for suffix in ("-wal", "-shm"):
                beside(path, suffix).unlink(missing_ok=True)
