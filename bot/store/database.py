"""The connection, its transactions and the migrations."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite

MIGRATIONS = Path(__file__).parent / "migrations"
Row = tuple[Any, ...]
Query = tuple[str, *tuple[object, ...]]  # SQL and its values


class DatabaseProblem(Exception):
    """The database can't be used. The message tells the operator what to do."""


class Session:
    """The connection, while its lock is held.

    Each trip to the database's thread keeps everyone else waiting for a turn of the event loop. So writes
    are saved up, and travel with the next read or with the commit.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._writes: list[tuple[str, list[Sequence[object]]]] = []

    async def _trip(self, queries: Sequence[Query], commit: bool = False) -> list[list[Row]]:
        writes, self._writes = self._writes, []
        raw = self._connection._conn  # aiosqlite has no public way to send several statements at once

        def run() -> list[list[Row]]:
            for sql, rows in writes:
                raw.executemany(sql, rows)
            found = [raw.execute(sql, values).fetchall() for sql, *values in queries]
            if commit:
                raw.commit()
            return found

        found: list[list[Row]] = await self._connection._execute(run)  # type: ignore[no-untyped-call]
        return found

    async def commit(self) -> None:
        if self._writes or self._connection.in_transaction:
            await self._trip([], commit=True)

    def write(self, sql: str, *values: object) -> None:
        self.many(sql, [values])

    def many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        if rows := list(rows):
            self._writes.append((sql, rows))

    async def each(self, *queries: Query) -> list[list[Row]]:
        return await self._trip(queries)

    async def all(self, sql: str, *values: object) -> list[Row]:
        return (await self.each((sql, *values)))[0]

    async def one(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.all(sql, *values)), None)

    async def value(self, sql: str, *values: object) -> Any:
        row = await self.one(sql, *values)
        return row[0] if row else None

    async def fact(self, name: str) -> Any:
        return await self.value("SELECT value FROM facts WHERE name = ?", name)

    def set_fact(self, name: str, value: object) -> None:
        self.write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        # Tasks that share a connection share its transaction, so only one may be using it.
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        self._connection = await aiosqlite.connect(self.path)
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            await self._connection.execute_fetchall(f"PRAGMA {pragma}")

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.close()

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        """Whatever is written inside is committed whole, or not at all. Never await Discord inside."""
        async with self._lock:
            if (connection := self._connection) is None:
                raise DatabaseProblem("the database is closed")
            try:
                yield (session := Session(connection))
                await session.commit()
            except BaseException as error:
                # Also after a cancellation, whose statement may still be running.
                if self._connection and (connection.in_transaction or not isinstance(error, Exception)):
                    await connection.rollback()
                raise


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
