"""Making the file ready for use: creating or migrating it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import backups, files
from bot.store.files import DatabaseProblem, beside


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
                connection.execute("INSERT OR REPLACE INTO facts VALUES ('restored', 1)")
            _use_log(connection, path)
            if 0 < version < files.newest_version():
                backups.make(path, beside(path, f".schema-{version}"))
            for number, script in enumerate(files.scripts()[version:], version + 1):
                sql = script.read_text(encoding="utf-8")
                connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")


def _use_log(connection: sqlite3.Connection, path: Path) -> None:
    """Without one, backups would stop the bot, and the file would be taken for a backup."""
    [(granted,)] = connection.execute("PRAGMA journal_mode = WAL")
    if granted != "wal":
        raise DatabaseProblem(
            f"{path} is on a disk where SQLite can't keep a write-ahead log, as a network disk may be. "
            "Point DECKTET_DATABASE at a local disk."
        )


def check_nothing_is_lost(path: Path) -> None:
    """For a file that is missing or empty. A fresh start would push the good backups out."""
    if kept := backups.daily_ones(path):
        raise DatabaseProblem(
            f"{path} is missing or empty, but it has backups. Run `decktet restore {kept[-1]}`, "
            f"or to start afresh, delete {kept[-1].parent}."
        )
