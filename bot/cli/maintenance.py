"""`decktet backup`, `restore`, `verify` and `rerate`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli import config
from bot.features.ratings.rebuild import rebuild_standings
from bot.play.sql import finding, games
from bot.store import backups, files
from bot.store.database import Database, Session
from rules import BadRecord


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def _database() -> Path:
    path = config.load().database
    files.drop_foreign_log(path)
    return path


def backup(args: Namespace) -> int:
    backups.make(path := _database(), args.file)
    print(f"Backed {path} up to {args.file}.")
    return 0


def restore(args: Namespace) -> int:
    with closing(files.claim(path := config.load().database)):
        kept = backups.restore(path, args.file)
    print(f"Restored {path} from {args.file}. Start the bot, and it will redraw the tables.")
    print("Any game that ended after that backup is open again, and its players may have seen its cards.")
    if kept:
        print(f"The database that was there is now {kept}. Delete it once all is well.")
    return 0


async def _run(path: Path, work: Callable[[Session], Awaitable[int]]) -> int:
    database = Database(path)
    await database.open()
    try:
        return await database.run(work)
    finally:
        await database.close()


async def _fault(session: Session, game_id: int) -> str:
    try:
        table = await games.load(session, game_id)
    except ValueError as error:  # such as an unknown pace
        return f"what is stored of it can't be read: {error}"
    assert table
    if table.deal.damage:
        return f"its stored {table.deal.damage} can't be read"
    if not table.is_dealt:
        return ""
    try:
        position = table.record().replay()
    except BadRecord as error:
        # The error quotes a move, which is a secret while a game may still be rescued.
        if table.is_open and error.move_number:
            return f"move {error.move_number} doesn't replay"
        return str(error)
    scores, stored = position.stopped().scores, tuple(result.score for result in table.results)
    is_right = stored in ((), scores, position.scores)  # under schema 1, a resignation left points unpaid
    return "" if is_right else f"it replays to {scores}, but its result says {stored}"


async def _verify(session: Session) -> int:
    ids, faults = await finding.dealt_or_open(session), 0
    for done, game_id in enumerate(ids, 1):
        if fault := await _fault(session, game_id):
            faults += 1
            print(f"Game {game_id}: {fault}")
        if done % 200 == 0 or done == len(ids):
            print(f"{done:,} of {len(ids):,}", end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)
    print(f"Replayed {_counted(len(ids), 'game')}: {faults or 'none'} failed.")
    return 1 if faults else 0


def verify(_: Namespace) -> int:
    path = _database()
    # On a copy, which holds still while the bot plays on, and can be migrated without harm.
    with TemporaryDirectory() as aside, files.explained(path), files.checked_copy(path, Path(aside)) as copy:
        return asyncio.run(_run(copy, _verify))


def rerate(_: Namespace) -> int:
    files.inspect(path := _database())
    with closing(files.claim(path)), files.explained(path):
        print(f"Rebuilt the ratings: {_counted(asyncio.run(_run(path, rebuild_standings)), 'row')} changed.")
    return 0
