"""The database as a file: opening it, checking it, copying it and locking it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

MIGRATIONS = Path(__file__).parent / "migrations"
OLDEST_SQLITE = (3, 35)  # for RETURNING
PARTIAL = ".partial"  # ends the name of a copy until it is whole
RESTORE = "Stop the bot, and run `decktet restore FILE` with your latest backup."
_HEADER = b"SQLite format 3\0"
_JOURNAL_BYTE, _WITHOUT_WAL = 18, b"\1"


class DatabaseProblem(Exception):
    """The database can't be used. The message tells the operator what to do."""


def scripts() -> list[Path]:
    return sorted(MIGRATIONS.glob("*.sql"))


def newest_version() -> int:
    return len(scripts())


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseProblem(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install a newer Python or SQLite."
        )


def is_damage(error: BaseException) -> bool:
    primary_code = getattr(error, "sqlite_errorcode", 0) % 256
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _damaged(path: Path, how: object) -> DatabaseProblem:
    return DatabaseProblem(f"{path} is damaged, or is no database: {' '.join(str(how).split())}. {RESTORE}")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a database into a DatabaseProblem."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if is_damage(error):
            raise _damaged(path, error) from error
        raise DatabaseProblem(
            f"Can't use the database {path}: {error}. Check DECKTET_DATABASE, the folder's permissions and "
            "the free disk space."
        ) from error


def real_path(path: Path) -> Path:
    """Unlike Path.resolve, it never raises."""
    return Path(os.path.realpath(path))


def beside(path: Path, suffix: str) -> Path:
    return Path(f"{real_path(path)}{suffix}")


def is_copy(path: Path) -> bool:
    """A database in use keeps a write-ahead log, and a backup doesn't.

    Not for a file that this process has open: closing it here would drop SQLite's locks.
    """
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(_JOURNAL_BYTE).startswith(_HEADER) and file.read(1) == _WITHOUT_WAL


def drop_foreign_log(path: Path) -> None:
    """Before a database is opened. SQLite would write the log of the one that it replaced into a backup."""
    with explained(path):
        if is_copy(path):
            for suffix in ("-wal", "-shm"):
                beside(path, suffix).unlink(missing_ok=True)


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 if it is empty."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if names and not (version and {"facts", "games", "moves"} <= names):
        raise DatabaseProblem(f"{path} belongs to another program. Choose a different file.")
    if version > newest_version():
        raise DatabaseProblem(
            f"{path} was written by a newer release (schema {version}; this one knows {newest_version()}). "
            "Upgrade decktet-bot, or restore a backup made by this release."
        )
    return version


def inspect(path: Path, quickly: bool = False) -> int:
    """Check an existing database without changing it, and return its schema version."""
    with explained(path):
        if not path.is_file():
            raise DatabaseProblem(f"There is no database at {path}.")
        with closing(sqlite3.connect(path)) as connection:
            if not (version := version_of(connection, path)):
                raise DatabaseProblem(f"{path} is empty. If it had games in it: {RESTORE}")
            [(verdict,)] = connection.execute(f"PRAGMA {'quick' if quickly else 'integrity'}_check(1)")
    if verdict != "ok":
        raise _damaged(path, verdict.splitlines()[-1])
    return version


@contextmanager
def checked_copy(path: Path, folder: Path) -> Iterator[Path]:
    """A consistent copy in one file, also while the bot runs. It is deleted unless it has been renamed."""
    inspect(path)
    # Only its owner can read it, which suits the seeds of running games.
    with NamedTemporaryFile(dir=folder, suffix=PARTIAL, delete=False) as file:
        copy = Path(file.name)
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("VACUUM INTO ?", (str(copy),))
        with copy.open("rb+") as written:
            os.fsync(written.fileno())
        inspect(copy)
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def claim(path: Path) -> sqlite3.Connection:
    """Keep other processes off a database until the result is closed or this process dies."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite's own file lock works on every system.
        lock = sqlite3.connect(beside(path, ".lock"), timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise DatabaseProblem(f"Another decktet process is using {path}. Stop it first.") from error
            raise
    return lock
