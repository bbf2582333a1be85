"""Tables in and out of their rows."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Any, NamedTuple

from bot.store import invitations, results, servers
from bot.store.database import Row, Session, marks
from bot.tables.model import Closed, Dropped, Entry, MadeBy, Posting, Seat, Skip, Status, Table, Unrated, Wait
from bot.tables.origins import DailyDeal, LeagueGame, Origin
from bot.tables.pace import Pace
from bot.text import listed
from rules.computer import Level
from rules.planner import Plan

Values = dict[str, Any]  # by column

_KEPT_APART = ("id", "origin", "posting", "seats", "invitations", "log", "results", "replayed", "damage")
_TABLE = [field.name for field in fields(Table) if field.name not in _KEPT_APART]
_POSTING = [field.name for field in fields(Posting)]
_LISTS: dict[str, Any] = {"plans": Plan, "skipped": Skip, "dropped": Dropped}  # a seat's, kept as JSON
_SEAT = [field.name for field in fields(Seat) if field.name not in ("wait", *_LISTS)]
_ORIGIN = ["day", "league", "ends_at"]
_GAME_COLUMNS = [*_TABLE, *_ORIGIN, *_POSTING]
_SEAT_COLUMNS = [*_SEAT, *Wait._fields, *_LISTS]
_NOT_AWAITED = (None,) * len(Wait._fields)


def _values(table: Table) -> Values:
    own = {name: getattr(table, name) for name in _TABLE} | {"options": json.dumps(table.options)}
    own |= {name: getattr(table.origin, name, None) for name in _ORIGIN}
    return own | {name: getattr(table.posting, name) for name in _POSTING}


def _seat_rows(table: Table) -> list[Row]:
    rows = []
    for number, seat in enumerate(table.seats):
        is_open = table.is_open and seat.person is not None
        own = [getattr(seat, name) for name in _SEAT]
        lists = [json.dumps(getattr(seat, name)) for name in _LISTS]
        rows.append((table.id, number, is_open, *own, *(seat.wait or _NOT_AWAITED), *lists))
    return rows


@contextmanager
def _noting(damage: list[str], column: str) -> Iterator[None]:
    """One bad cell mustn't make a whole list of games unreadable."""
    try:
        yield
    except (ValueError, TypeError):
        damage.append(column)


def _seat(row: Row, damage: list[str]) -> Seat:
    stored = dict(zip(_SEAT_COLUMNS, row, strict=True))
    own: Values = {name: stored[name] for name in _SEAT}
    own |= {"level": own["level"] and Level(own["level"])}
    own |= {"cancels": bool(own["cancels"]), "goes_on": bool(own["goes_on"])}
    stored |= {"away": bool(stored["away"]), "is_uncalled": bool(stored["is_uncalled"])}
    wait = None if stored["since"] is None else Wait(*(stored[name] for name in Wait._fields))
    for name, kind in _LISTS.items():
        with _noting(damage, name):
            own[name] = tuple(kind(*each) for each in json.loads(stored[name]))
    return Seat(**own, wait=wait)


def _origin(stored: Values) -> Origin:
    if stored["day"]:
        return DailyDeal(stored["day"], ends_at=stored["ends_at"])
    return LeagueGame(stored["league"], ends_at=stored["ends_at"]) if stored["league"] else Origin()


def _table(game_id: int, row: Row, seats: Iterable[Row], moves: Sequence[Row]) -> Table:
    stored = dict(zip(_GAME_COLUMNS, row, strict=True))
    own: Values = {name: stored[name] for name in _TABLE}
    damage: list[str] = []
    own["options"] = {}
    with _noting(damage, "options"):
        own["options"] = {**json.loads(stored["options"])}
    own |= {
        "seats": tuple(_seat(each, damage) for each in seats),
        "hints": bool(own["hints"]),
        "invite_only": bool(own["invite_only"]),
        "shared": bool(own["shared"]),
        "pace": Pace(own["pace"]),
        "status": Status(own["status"]),
        "closed_for": own["closed_for"] and Closed(own["closed_for"]),
        "unrated": own["unrated"] and Unrated(own["unrated"]),
    }
    return Table(
        id=game_id,
        **own,
        origin=_origin(stored),
        posting=Posting(**{name: stored[name] for name in _POSTING}),
        damage=listed(dict.fromkeys(damage)),
        log=tuple(Entry(seat, move, MadeBy(by), seconds) for seat, move, by, seconds in moves),
    )


async def load(session: Session, game_id: int) -> Table | None:
    """A table as stored, not yet replayed."""
    row = await session.one(f"SELECT {', '.join(_GAME_COLUMNS)} FROM games WHERE id = ?", game_id)
    if row is None:
        return None
    seats = await session.all(
        f"SELECT {', '.join(_SEAT_COLUMNS)} FROM seats WHERE game_id = ? ORDER BY seat", game_id
    )
    moves = await session.all(
        "SELECT seat, move, made_by, seconds FROM moves WHERE game_id = ? ORDER BY number", game_id
    )
    table = replace(
        _table(game_id, row, seats, moves), invitations=await invitations.of_game(session, game_id)
    )
    if table.status is Status.FINISHED:
        return replace(table, results=await results.of_game(session, game_id))
    return table


async def insert(session: Session, table: Table) -> Table:
    """Store a new table, and return it with its id."""
    table = replace(table, id=await session.next_id("games"))
    values = {"id": table.id, **_values(table)}
    sql = f"INSERT INTO games ({', '.join(values)}) VALUES ({marks(len(values))})"
    await session.write(sql, *values.values())
    await servers.add(session, table.guild)
    await update(session, replace(table, seats=(), invitations=(), log=()), table)
    return table


async def update(session: Session, old: Table, new: Table) -> None:
    """Write what differs. Moves are only ever added."""
    was = _values(old)
    if changes := {name: value for name, value in _values(new).items() if value != was[name]}:
        assignments = ", ".join(f"{name} = ?" for name in changes)
        await session.write(f"UPDATE games SET {assignments} WHERE id = ?", *changes.values(), new.id)
    if new.invitations != old.invitations:
        await invitations.replace_all(session, new.id, new.invitations)
    if len(new.seats) < len(old.seats):
        await session.write("DELETE FROM seats WHERE game_id = ? AND seat >= ?", new.id, len(new.seats))
    columns, unchanged = ["game_id", "seat", "open", *_SEAT_COLUMNS], _seat_rows(old)
    await session.many(
        f"INSERT OR REPLACE INTO seats ({', '.join(columns)}) VALUES ({marks(len(columns))})",
        (row for row in _seat_rows(new) if row not in unchanged),
    )
    await session.many(
        "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
        ((new.id, number, *entry) for number, entry in enumerate(new.log[len(old.log) :], len(old.log) + 1)),
    )


async def redraw_tables(session: Session, times: Mapping[int, float]) -> None:
    await session.many(
        "UPDATE games SET version = version + 1, post_at = iif(channel AND is_wanted, ?, NULL) WHERE id = ?",
        ((at, game_id) for game_id, at in times.items()),
    )


class OpenGame(NamedTuple):
    id: int
    waits_on_them: bool


async def open_for(session: Session, user: int, guild: int | None = None) -> list[OpenGame]:
    """A person's open games: those that wait on them first, by deadline."""
    rows = await session.all(
        """SELECT game_id, since IS NOT NULL AND move_at IS NULL AS mine
           FROM seats CROSS JOIN games ON games.id = game_id
           WHERE user = ?1 AND open = 1 AND (?2 IS NULL OR guild = ?2)
           ORDER BY mine DESC, deadline IS NULL, deadline, since, game_id""",
        user,
        guild,
    )
    return [OpenGame(game_id, bool(mine)) for game_id, mine in rows]


async def lobbies(session: Session, user: int, guild: int | None) -> list[int]:
    """The lobbies that need no invitation, in one server or else in each where this person has played."""
    rows = await session.all(
        """SELECT id FROM games WHERE status = 'lobby' AND NOT invite_only AND guild IN (
               SELECT ?2 UNION SELECT guild FROM members WHERE user = ?1 AND ?2 IS NULL
           ) ORDER BY id DESC""",
        user,
        guild,
    )
    return [game_id for (game_id,) in rows]


async def held_by(session: Session, user: int) -> list[int]:
    """The open games that a person sits in, and the lobbies that they opened."""
    rows = await session.all(
        """SELECT game_id FROM seats WHERE user = ?1 AND open = 1
           UNION SELECT id FROM games WHERE host = ?1 AND status = 'lobby'""",
        user,
    )
    return [game_id for (game_id,) in rows]


async def naming(session: Session, user: int, guild: int | None = None) -> list[int]:
    """The open games that a person sits in, has resigned from, hosts or is invited to."""
    rows = await session.all(
        """SELECT id FROM games WHERE status IN ('lobby', 'playing') AND (?2 IS NULL OR guild = ?2)
           AND id IN (
               SELECT game_id FROM seats WHERE user = ?1 AND (open OR resigned)
               UNION SELECT game_id FROM invitations WHERE user = ?1 AND answer = 'awaited'
               UNION SELECT id FROM games WHERE host = ?1 AND status = 'lobby'
           )""",
        user,
        guild,
    )
    return [game_id for (game_id,) in rows]


async def open_in_channel(session: Session, guild: int, channel: int) -> list[int]:
    """Or in a thread that the bot made there."""
    sql = "SELECT id FROM games WHERE guild = ? AND status IN ('lobby', 'playing') AND ? IN (channel, parent)"
    return [game_id for (game_id,) in await session.all(sql, guild, channel)]


async def count_in(session: Session, guild: int) -> int:
    sql = "SELECT count(*) FROM games WHERE guild = ? AND status IN ('lobby', 'playing')"
    count: int = await session.value(sql, guild)
    return count


async def idle_in(session: Session, guild: int) -> list[tuple[int, float]]:
    """A server's open games and when each was last moved in, the earliest first. Daily deals end unaided."""
    rows = await session.all(
        """SELECT id, coalesce(touched_at, created_at) AS idle_since
           FROM games WHERE guild = ? AND status IN ('lobby', 'playing') AND day IS NULL
           ORDER BY idle_since, id""",
        guild,
    )
    return [(game_id, since) for game_id, since in rows]


async def finished_between_people(session: Session, guild: int, count: int, skip: int) -> list[int]:
    """The latest to have been opened first."""
    rows = await session.all(
        """SELECT game_id FROM results WHERE guild = ? AND people > 1 AND seat = 0
           ORDER BY game_id DESC LIMIT ? OFFSET ?""",
        guild,
        count,
        skip,
    )
    return [game_id for (game_id,) in rows]


async def dealt_or_open(session: Session) -> list[int]:
    rows = await session.all("SELECT id FROM games WHERE seed != '' OR status = 'lobby' ORDER BY id")
    return [game_id for (game_id,) in rows]


async def finished_with_absentee(session: Session) -> list[int]:
    """Those in which someone resigned, or a computer moved for a person."""
    sql = """SELECT DISTINCT game_id FROM results WHERE user IS NOT NULL AND (resigned OR EXISTS (
                 SELECT 1 FROM moves WHERE (game_id, seat) = (results.game_id, results.seat)
                 AND made_by IN ('stand-in', 'computer')
             ))"""
    return [game_id for (game_id,) in await session.all(sql)]


async def daily_of(session: Session, user: int, game: str, day: str) -> int | None:
    sql = "SELECT id FROM games WHERE (host, day, game) = (?, ?, ?)"
    game_id: int | None = await session.value(sql, user, day, game)
    return game_id
