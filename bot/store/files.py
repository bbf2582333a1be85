"""The database as a file: migrations, backups, checks and the lock."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = Path(__file__).parent / "migrations"


class DatabaseProblem(Exception):
    """The database can't be used. The message tells the operator what to do."""


def _scripts() -> list[Path]:
    return sorted(MIGRATIONS.glob("*.sql"))


def newest_version() -> int:
    return len(_scripts())


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > newest_version():
        raise DatabaseProblem(
            f"{path} was written by a newer release (schema {version}; this one knows {newest_version()}). "
            "Upgrade decktet-bot, or restore a backup made by this release."
        )
    if version == 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise DatabaseProblem(f"{path} belongs to another program. Set DECKTET_DATABASE to a different file.")
    return version


def _unusable(path: Path, error: Exception) -> DatabaseProblem:
    return DatabaseProblem(
        f"Can't use the database {path}: {error}. Check DECKTET_DATABASE, the folder's permissions and the "
        "free disk space; if the file is damaged, restore a backup."
    )


def migrate(path: Path) -> None:
    """Create the database or bring it up to date, backing it up first. Each step is one transaction."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds the seeds of running games
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = _version(connection, path)
            connection.execute("PRAGMA journal_mode = WAL")
            if 0 < version < newest_version():
                backup(path, path.with_name(f"{path.name}.schema-{version}"))
            for number, script in enumerate(_scripts()[version:], version + 1):
                sql = script.read_text(encoding="utf-8")
                connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
    except (sqlite3.Error, OSError) as error:
        raise _unusable(path, error) from error


def _existing(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise DatabaseProblem(f"There is no database at {path}. Check DECKTET_DATABASE.")
    return sqlite3.connect(path)


def backup(path: Path, copy: Path) -> None:
    """A consistent copy in one file, also while the bot runs. It appears whole or not at all."""
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        with closing(_existing(path)) as connection:
            partial.unlink(missing_ok=True)
            partial.touch(0o600)
            connection.execute("VACUUM INTO ?", (str(partial),))
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(copy)
    except (sqlite3.Error, OSError) as error:
        raise DatabaseProblem(f"Can't back {path} up to {copy}: {error}.") from error
    finally:
        if partial.is_file():
            partial.unlink()


def inspect(path: Path) -> int:
    """Check an existing database without changing it, and return its schema version."""
    try:
        with closing(_existing(path)) as connection:
            version = _version(connection, path)
            if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            return version
    except sqlite3.Error as error:
        raise _unusable(path, error) from error


def claim(path: Path) -> sqlite3.Connection:
    """Keep other processes off a database until the result is closed or this process dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite's own file lock works on every system.
        lock = sqlite3.connect(f"{path.resolve()}.lock", timeout=0, isolation_level=None)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise DatabaseProblem(f"Another decktet process is using {path}. Stop it first.") from error
        raise _unusable(path, error) from error
    return lock
