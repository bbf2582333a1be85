"""Making the file ready for use: creating or migrating it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import backups, copies, files
from bot.store.files import DatabaseProblem, beside


def prepare(path: Path) -> None:
    """A database is backed up before it is migrated. Each step is one transaction."""
    files.check_sqlite()
    copies.drop_foreign_log(path)
    with files.explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or not path.stat().st_size:
            check_nothing_is_lost(path)
            path.touch(0o600)  # it holds the seeds of running games
        is_copy = files.is_copy(path)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = files.version_of(connection, path)
            if is_copy and version:
                copies.mark_restored(connection)
            connection.execute("PRAGMA journal_mode = WAL")
            if 0 < version < files.newest_version():
                backups.make(path, beside(path, f".schema-{version}"))
            for number, script in enumerate(files.scripts()[version:], version + 1):
                sql = script.read_text(encoding="utf-8")
                connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
        copies.count_run(path)


def check_nothing_is_lost(path: Path) -> None:
    """For a file that is missing or empty. A fresh start would push the good backups out."""
    if kept := backups.daily_ones(path):
        raise DatabaseProblem(
            f"{path} is missing or empty, but it has backups. Run `decktet restore {kept[-1]}`, "
            f"or to start afresh, delete {kept[-1].parent}."
        )
    if path.exists() and copies.runs_seen(path):
        raise DatabaseProblem(f"{path} has been emptied. {files.RESTORE} To start afresh, delete it.")
