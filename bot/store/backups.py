"""Making backups, keeping the daily ones, and putting one back."""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from bot.limits import DAILY_BACKUPS
from bot.store import files
from bot.store.files import DatabaseProblem, beside, real_path

_OWN_FILES = ("", "-wal", "-shm", ".lock", ".forgotten", ".blocked")  # after the database's name


def _games_in(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])


def _is_backup(path: Path) -> bool:
    if files.is_copy(path):
        with suppress(sqlite3.Error, DatabaseProblem), closing(sqlite3.connect(path)) as connection:
            return files.version_of(connection, path) > 0
    return False


def _check_apart(path: Path, other: Path) -> None:
    if real_path(other) in [beside(path, suffix) for suffix in _OWN_FILES]:
        raise DatabaseProblem(f"{other} is part of the database itself. A backup needs a name of its own.")


def make(path: Path, target: Path) -> None:
    """It appears whole and checked, or not at all, and replaces nothing but another backup."""
    _check_apart(path, target)
    try:
        if target.is_dir():
            raise DatabaseProblem(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
        if target.exists() and not _is_backup(target):
            problem = f"{target} isn't one of my backups, so I won't replace it. Choose another name."
            raise DatabaseProblem(problem)
        real = real_path(target)
        with files.checked_copy(path, real.parent) as copy:
            if real.exists() and not _games_in(copy) and _games_in(real):
                raise DatabaseProblem(f"{path} has no games and {target} has, so I won't replace it.")
            copy.replace(real)
    except (sqlite3.Error, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise DatabaseProblem(f"Can't back {path} up to {target}: {why}.") from error


def daily_ones(path: Path) -> list[Path]:
    """The oldest first."""
    return sorted(beside(path, ".backups").glob("????-??-??.db"))


def make_daily(path: Path, day: str) -> None:
    """Unless that day has one. The oldest goes only once a newer one has passed its check."""
    with files.explained(path):
        folder = beside(path, ".backups")
        folder.mkdir(0o700, exist_ok=True)
        for cut_short in folder.glob(f"*{files.PARTIAL}"):
            cut_short.unlink()
        if not (today := folder / f"{day}.db").exists():
            make(path, today)
        for old in [each for each in daily_ones(path) if each != today][: 1 - DAILY_BACKUPS]:
            old.unlink()


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in a claimed database's place. Returns where the one that was there has been kept."""
    _check_apart(path, backup)
    files.drop_foreign_log(path)
    with files.explained(path), files.checked_copy(backup, real_path(path).parent) as copy:
        owner, kept = (path if path.exists() else copy.parent).stat(), None
        with suppress(PermissionError, AttributeError):  # only root can, and not on Windows
            os.chown(copy, owner.st_uid, owner.st_gid)
        if path.is_file():
            names = (beside(path, f".replaced-{number}") for number in count(1))
            kept = next(name for name in names if not name.exists())
            real_path(path).rename(kept)
            with suppress(FileNotFoundError):
                beside(path, "-wal").rename(f"{kept}-wal")
        copy.replace(real_path(path))
    return kept
