"""Forgetting someone outside the database: in the copies beside it, and in any that is restored later."""

import glob
import os
import secrets
import sqlite3
from collections.abc import Collection, Iterable
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from bot.store import backups, files
from bot.text import ANONYMOUS


def _digest(user: int) -> str:
    return sha256(str(user).encode()).hexdigest()


def note(path: Path, user: int) -> str:
    """Add a mark to the list beside the database. Each is new, since a person can come back and go again."""
    mark = f"{_digest(user)}-{secrets.token_hex(4)}"
    with files.beside(path, ".forgotten").open("a", encoding="ascii") as file:
        print(f"\n{mark}", end="", file=file, flush=True)
        os.fsync(file.fileno())
    return mark


def marks(path: Path) -> list[str]:
    listed = files.beside(path, ".forgotten")
    return listed.read_text(encoding="ascii", errors="replace").split() if listed.exists() else []


def users_of(wanted: Collection[str], users: Iterable[int]) -> dict[str, int]:
    """By mark, those of these users who have one."""
    by_digest = {_digest(user): user for user in users}
    return {mark: user for mark in wanted if (user := by_digest.get(mark.partition("-")[0]))}


def copies_of(path: Path) -> list[Path]:
    """All that the bot itself has made and keeps."""
    real = files.real_path(path)
    kept = (real.parent.glob(f"{glob.escape(real.name)}.{kind}-*[0-9]") for kind in ("schema", "replaced"))
    return [*backups.daily_ones(path), *(copy for some in kept for copy in some)]


def erase_from(copy: Path, user: int) -> None:
    """Their names and settings, whatever its schema. The rest goes if it is ever restored."""
    with files.explained(copy), closing(sqlite3.connect(copy)) as connection:
        with connection:
            for table in ("seats", "members", "invitations"):
                columns = {row[1] for row in connection.execute(f"PRAGMA table_info({table})")}
                for column, blank in ("name", ANONYMOUS), ("username", ""):
                    if column in columns:
                        connection.execute(f"UPDATE {table} SET {column} = ? WHERE user = ?", (blank, user))
            connection.execute("DELETE FROM users WHERE id = ?", (user,))
        if connection.total_changes:
            connection.execute("VACUUM")  # or the old words would lie in the file's free space
