"""The connection and its transactions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import aiosqlite

from bot.store import ids, startup
from bot.store.files import DatabaseProblem

Row = tuple[Any, ...]
P = ParamSpec("P")
T = TypeVar("T")
_FEW = 8  # rows


class Due(NamedTuple):
    """A kind of work still to do: the column that says when a row next needs the bot."""

    table: str
    column: str
    is_deadline: bool = False  # then it waits while some people can't tap


def marks(count: int) -> str:
    """Placeholders for this many values."""
    return ", ".join("?" * count)


class Session:
    """The connection, while its lock is held.

    Each wait for its thread costs a turn of the event loop, for which every other session waits too. So
    writes are held back, and sent together before the next read or the commit.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._unsent: list[tuple[str, Sequence[object]]] = []
        self.woken: set[Due] = set()

    def wake(self, *kinds: Due) -> None:
        """Times have been written, which the scheduler is to look at after the commit."""
        self.woken.update(kinds)

    async def write(self, sql: str, *values: object) -> None:
        self._unsent.append((sql, values))

    async def many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        if len(rows := list(rows)) <= _FEW:
            self._unsent += [(sql, row) for row in rows]
            return
        await self.flush()
        cursor = await self._connection.executemany(sql, rows)
        # Left to the garbage collector, it would reset its statement while a later write is using it.
        await cursor.close()

    async def flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if len(unsent) == 1:
            await self._connection.execute_fetchall(*unsent[0])
        elif unsent:
            # They run in order, and all must have ended before a rollback.
            writes = (self._connection.execute_fetchall(*each) for each in unsent)
            for outcome in await asyncio.gather(*writes, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome

    async def all(self, sql: str, *values: object) -> list[Row]:
        await self.flush()
        return [tuple(row) for row in await self._connection.execute_fetchall(sql, values)]

    async def one(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.all(sql, *values)), None)

    async def value(self, sql: str, *values: object) -> Any:
        row = await self.one(sql, *values)
        return row[0] if row else None

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [value for (value,) in await self.all(sql, *values)]

    async def next_id(self, table: str) -> int:
        return ids.after(await self.value("SELECT seq FROM sqlite_sequence WHERE name = ?", table) or 0)

    async def fact(self, name: str) -> Any:
        return await self.value("SELECT value FROM facts WHERE name = ?", name)

    async def set_fact(self, name: str, value: object) -> None:
        await self.write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        # Tasks that share a connection share its transaction, so only one may be using it.
        self._lock = asyncio.Lock()
        self.wake: Callable[[Due], None] = lambda _: None  # the scheduler's

    async def open(self) -> None:
        await asyncio.to_thread(startup.prepare, self.path)
        self._connection = await aiosqlite.connect(self.path)
        # On macOS, only fullfsync has the disk itself keep a commit.
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
            await self._connection.execute_fetchall(f"PRAGMA {pragma}")

    async def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.close()

    async def empty_log(self) -> bool:
        """Until then the write-ahead log holds what has been deleted. False if a reader is in the way."""
        async with self.session() as session:
            patience = await session.value("PRAGMA busy_timeout")
            await session.all("PRAGMA busy_timeout = 0")  # or every tap would wait too
            try:
                return not await session.value("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await session.all(f"PRAGMA busy_timeout = {patience}")

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        """Whatever is written inside is committed whole, or not at all. Never await Discord inside."""
        async with self._lock:
            if (connection := self._connection) is None:
                raise DatabaseProblem("the database is closed")
            try:
                yield (session := Session(connection))
                await session.flush()
                if connection.in_transaction:
                    await connection.commit()
            except BaseException as error:
                # Also after a cancellation, whose statement may still be running.
                if self._connection and (connection.in_transaction or not isinstance(error, Exception)):
                    await connection.rollback()
                raise
        for kind in session.woken:
            self.wake(kind)

    async def run(
        self, query: Callable[Concatenate[Session, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """In a session of its own."""
        async with self.session() as session:
            return await query(session, *args, **kwargs)
