"""Tables in and out of their rows."""

import json
from dataclasses import fields, replace
from typing import Any

from bot.store import people
from bot.store.database import Row, Session
from bot.tables.model import Entry, Posting, Result, Seat, Table, Wait
from bot.tables.prefs import Prefs
from rules.planner import Plan

_OWN = (
    *("guild", "host", "game", "revision", "options", "hints", "pace", "created_at", "status", "note"),
    *("version", "seed", "day", "nudged_at", "rematch", "downtime", "act_at", "post_at"),
)
_POSTING = tuple(field.name for field in fields(Posting))
_COLUMNS = (*_OWN, *_POSTING)
_SEAT = ("name", "user", "level", "team", "resigned", "misses", "cancels")
_SEAT_COLUMNS = ", ".join((*_SEAT, *Wait._fields, "plans"))
_NOT_AWAITED = (None,) * len(Wait._fields)


def marks(count: int) -> str:
    return ", ".join("?" * count)


def _values(table: Table) -> dict[str, Any]:
    own = {name: getattr(table, name) for name in _OWN} | {"options": json.dumps(table.options)}
    return own | {name: getattr(table.posting, name) for name in _POSTING}


def _seat_rows(table: Table) -> list[Row]:
    return [
        (
            *(table.id, number, table.is_open and seat.person is not None),
            *(getattr(seat, name) for name in _SEAT),
            *(seat.wait or _NOT_AWAITED),
            json.dumps(seat.plans),
        )
        for number, seat in enumerate(table.seats)
    ]


def _seat(row: Row) -> Seat:
    name, user, level, team, resigned, misses, cancels, *times, plans = row
    wait = None if times[0] is None else Wait(*times)
    made = tuple(Plan(*plan) for plan in json.loads(plans))
    return Seat(name, user, level, team, resigned, misses, bool(cancels), wait, made)


async def load(session: Session, game_id: int) -> tuple[Table, dict[int, Prefs]] | None:
    """A table as stored, not yet replayed, and its players' settings: all that a tap needs, in one trip."""
    found, seats, log, results, settings = await session.each(
        (f"SELECT {', '.join(_COLUMNS)} FROM games WHERE id = ?", game_id),
        (f"SELECT {_SEAT_COLUMNS} FROM seats WHERE game_id = ? ORDER BY seat", game_id),
        ("SELECT seat, move, made_by, seconds FROM moves WHERE game_id = ? ORDER BY number", game_id),
        (f"SELECT {', '.join(Result._fields)} FROM results WHERE game_id = ? ORDER BY seat", game_id),
        people.seated_prefs(game_id),
    )
    if not found:
        return None
    own = dict(zip(_OWN, found[0], strict=False))
    own |= {"options": json.loads(own["options"]), "hints": bool(own["hints"])}
    table = Table(
        id=game_id,
        posting=Posting(*found[0][len(_OWN) :]),
        seats=tuple(map(_seat, seats)),
        log=tuple(Entry(*entry) for entry in log),
        results=tuple(Result(*result) for result in results),
        **own,
    )
    return table, {user: Prefs(*row) if any(row) else Prefs() for user, *row in settings}


async def insert(session: Session, table: Table) -> Table:
    """Store a new table, and return it with its id."""
    sql = f"INSERT INTO games ({', '.join(_COLUMNS)}) VALUES ({marks(len(_COLUMNS))}) RETURNING id"
    table = replace(table, id=await session.value(sql, *_values(table).values()))
    session.write("INSERT OR IGNORE INTO guilds (id) VALUES (?)", table.guild)
    update(session, replace(table, seats=(), log=()), table)
    return table


def update(session: Session, old: Table, new: Table) -> None:
    """Write what differs. Moves are only ever added."""
    was = _values(old)
    if changes := {name: value for name, value in _values(new).items() if value != was[name]}:
        assignments = ", ".join(f"{name} = ?" for name in changes)
        session.write(f"UPDATE games SET {assignments} WHERE id = ?", *changes.values(), new.id)
    if len(new.seats) < len(old.seats):
        session.write("DELETE FROM seats WHERE game_id = ? AND seat >= ?", new.id, len(new.seats))
    unchanged = _seat_rows(old)
    session.many(
        f"INSERT OR REPLACE INTO seats (game_id, seat, open, {_SEAT_COLUMNS}) "
        f"VALUES ({marks(4 + len(_SEAT) + len(Wait._fields))})",
        (row for row in _seat_rows(new) if row not in unchanged),
    )
    session.many(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        ((new.id, number, *entry) for number, entry in enumerate(new.log[len(old.log) :], len(old.log) + 1)),
    )


async def open_for(session: Session, user: int, guild: int | None = None) -> list[tuple[int, bool]]:
    """A person's open games and whether each waits on them: those first, by deadline."""
    rows = await session.all(
        """SELECT game_id, since IS NOT NULL AND move_at IS NULL AS mine
           FROM seats CROSS JOIN games ON games.id = game_id
           WHERE user = ?1 AND open = 1 AND (?2 IS NULL OR guild = ?2)
           ORDER BY mine DESC, deadline IS NULL, deadline, game_id""",
        user,
        guild,
    )
    return [(game_id, bool(mine)) for game_id, mine in rows]


async def count_for(session: Session, user: int) -> int:
    """The open games that a person sits in, and the lobbies that they opened."""
    count: int = await session.value(
        """SELECT count(*) FROM (SELECT game_id FROM seats WHERE user = ?1 AND open = 1
           UNION SELECT id FROM games WHERE host = ?1 AND status = 'lobby')""",
        user,
    )
    return count


async def count_in(session: Session, guild: int) -> int:
    sql = "SELECT count(*) FROM games WHERE guild = ? AND status IN ('lobby', 'playing')"
    count: int = await session.value(sql, guild)
    return count


async def dealt(session: Session) -> list[int]:
    return [game_id for (game_id,) in await session.all("SELECT id FROM games WHERE seed != '' ORDER BY id")]


async def daily_of(session: Session, user: int, game: str, day: str) -> int | None:
    sql = "SELECT id FROM games WHERE (host, day, game) = (?, ?, ?)"
    game_id: int | None = await session.value(sql, user, day, game)
    return game_id
