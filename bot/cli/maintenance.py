"""`decktet backup`, `verify` and `rerate`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli import config
from bot.cli.config import Problem
from bot.services.results import rebuild_standings, upgrade_results
from bot.store import files, games
from bot.store.database import Database, Session
from bot.tables.model import Table
from render.text import counted
from rules import BadRecord


def backup(args: Namespace) -> int:
    source = config.load().database
    if args.file.resolve() in [
        Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", ".lock")
    ]:
        raise Problem(f"{args.file} is part of the database itself. Choose another name for the backup.")
    files.backup(source, args.file)
    print(f"Backed {source} up to {args.file}.")
    return 0


@asynccontextmanager
async def _session(path: Path) -> AsyncIterator[Session]:
    opened = Database(path)
    await opened.open()
    try:
        async with opened.session() as session:
            yield session
    finally:
        await opened.close()


def _fault(table: Table) -> str:
    try:
        scores = table.record().replay().stopped().scores
    except BadRecord as error:
        # The error quotes a move, which is a secret while a game may still be rescued.
        if table.is_open and error.move_number:
            return f"move {error.move_number} doesn't replay"
        return str(error)
    stored = tuple(result.score for result in table.results)
    return f"it replays to {scores}, but its result says {stored}" if stored and stored != scores else ""


async def _verify(path: Path) -> int:
    faults = 0
    async with _session(path) as session:
        await upgrade_results(session)
        ids = await games.dealt(session)
        for done, game_id in enumerate(ids, 1):
            table = await games.load(session, game_id)
            if fault := table and _fault(table):
                faults += 1
                print(f"Game {game_id}: {fault}")
            if done % 200 == 0 or done == len(ids):
                print(f"{done:,} of {len(ids):,}", end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)
    print(f"Replayed {counted(len(ids), 'game')}: {faults or 'none'} failed.")
    return 1 if faults else 0


def verify(_: Namespace) -> int:
    source = config.load().database
    files.inspect(source)
    # On a copy, which holds still while the bot plays on, and can be migrated without harm.
    with TemporaryDirectory() as folder:
        files.backup(source, copy := Path(folder) / "copy.db")
        return asyncio.run(_verify(copy))


async def _rerate(path: Path) -> int:
    async with _session(path) as session:
        await upgrade_results(session)
        return await rebuild_standings(session)


def rerate(_: Namespace) -> int:
    path = config.load().database
    files.inspect(path)
    with closing(files.claim(path)):
        print(f"Rebuilt the ratings: {counted(asyncio.run(_rerate(path)), 'row')} changed.")
    return 0
