"""Tables in and out of their rows."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any

from bot.play.model import table as model
from bot.play.model.origins import stored_origin
from bot.play.model.pace import Pace
from bot.play.model.seat import Dropped, Look, Seat, Wait
from bot.play.model.table import Status, Table
from bot.play.sql import invitations, results, servers
from bot.store.database import Due, Row, Session, marks
from bot.text import listed
from rules.computer import Level
from rules.planner import Plan

ACT = Due("games", "act_at", is_deadline=True)
POST = Due("games", "post_at")

# In groups that change together, so that a move rewrites no index that it needn't.
_ORIGIN = "guild, origin, origin_key"
_STATE = "host, status, closed_for, unrated, invite_only, seed, computer_seed, is_suspended"
_TERMS = "game, revision, pace, options, hints, is_at_once_by_default"
_PROGRESS = """version, ends_at, created_at, touched_at, closes_at, nudged_at, act_at, post_at, downtime,
    channel, message, is_wanted, shown, shows_end, afresh, wants_thread, parent, signpost,
    old_channel, old_message, not_before, failures, paused_at, is_blocked"""
_GAME = f"{_ORIGIN}, {_STATE}, {_TERMS}, {_PROGRESS}"
_SEAT = """name, user, username, alias, level, team,
    resigned, misses, cancels, continued_at, holiday, goes_on, is_back,
    since, deadline, ping_at, remind_at, move_at, away, is_uncalled, plans, dropped, looks"""
_LISTS = {"plans": Plan, "dropped": Dropped, "looks": Look}  # a seat's last columns, in JSON
_NOT_AWAITED = (None,) * 7


def _groups(table: Table) -> dict[str, Row]:
    terms, deal = table.terms, table.deal
    state = table.host, table.status, table.closed_for, table.unrated, table.guests.invite_only
    return {
        _ORIGIN: (table.guild, table.origin.kind or None, table.origin.key),
        _STATE: (*state, deal.seed, deal.computer_seed, deal.is_suspended),
        _TERMS: (
            terms.game,
            terms.revision,
            terms.pace,
            json.dumps(terms.options),
            terms.hints,
            terms.is_at_once_by_default,
        ),
        _PROGRESS: (table.version, table.origin.ends_at, *table.times, *table.posting),
    }


def _seat_rows(table: Table) -> Iterator[Row]:
    for number, seat in enumerate(table.seats):
        key = table.id, number, table.is_open and bool(seat.person)
        who = seat.name, seat.user, seat.username, seat.alias, seat.level, seat.team
        standing = seat.resigned, seat.misses, seat.cancels, seat.continued_at
        away = seat.holiday, seat.goes_on, seat.is_back
        lists = map(json.dumps, (seat.plans, seat.dropped, seat.looks))
        yield *key, *who, *standing, *away, *(seat.wait or _NOT_AWAITED), *lists


@contextmanager
def _noting(damage: list[str], column: str) -> Iterator[None]:
    """One bad cell mustn't make a whole list of games unreadable."""
    try:
        yield
    except (ValueError, TypeError):
        damage.append(column)


def _seat(row: Row, damage: list[str]) -> Seat:
    seat, wait, lists = Seat(*row[:13]), row[13:20], dict[str, Any]()
    for (name, kind), text in zip(_LISTS.items(), row[20:], strict=True):
        with _noting(damage, name):
            lists[name] = tuple(kind(*each) for each in json.loads(text))
    level = Level(seat.level) if seat.level else None
    return replace(seat, level=level, wait=None if wait[0] is None else Wait(*wait), **lists)


async def load(session: Session, game_id: int) -> Table | None:
    """A table as stored, not yet replayed."""
    if not (row := await session.one(f"SELECT {_GAME} FROM games WHERE id = ?", game_id)):
        return None
    guild, kind, key, host, status, closed_for, unrated, invite_only = row[:8]
    seed, computer_seed, is_suspended, game, revision, pace, options, hints, by_default = row[8:17]
    version, ends_at = row[17:19]
    terms, damage = model.Terms(game, revision, Pace(pace), {}, bool(hints), bool(by_default)), list[str]()
    with _noting(damage, "options"):
        terms = terms._replace(options={**json.loads(options)})
    sql = f"SELECT {_SEAT} FROM seats WHERE game_id = ? ORDER BY seat"
    seats = tuple(_seat(each, damage) for each in await session.all(sql, game_id))
    sql = "SELECT seat, move, made_by, seconds FROM moves WHERE game_id = ? ORDER BY number"
    moves = await session.all(sql, game_id)
    log = tuple(model.Entry(seat, move, model.MadeBy(by), took) for seat, move, by, took in moves)
    return Table(
        id=game_id,
        guild=guild,
        host=host,
        origin=stored_origin(kind, key, ends_at),
        status=Status(status),
        closed_for=closed_for and model.Closed(closed_for),
        unrated=unrated and model.Unrated(unrated),
        version=version,
        terms=terms,
        times=model.Times(*row[19:26]),
        posting=model.Posting(*row[26:]),
        guests=model.Guests(await invitations.of_game(session, game_id), bool(invite_only)),
        deal=model.Deal(seed, computer_seed, is_suspended, log, damage=listed(dict.fromkeys(damage))),
        seats=seats,
        results=await results.of_game(session, game_id) if status == Status.FINISHED else (),
    )


async def insert(session: Session, table: Table) -> Table:
    """Store a table with no seats, guests or moves, and return it with its id."""
    table = replace(table, id=await session.next_id("games"))
    values = [table.id, *chain.from_iterable(_groups(table).values())]
    await session.write(f"INSERT INTO games (id, {_GAME}) VALUES ({marks(len(values))})", *values)
    if table.guild != model.DIRECT:
        await servers.add(session, table.guild)
    return table


async def update(session: Session, old: Table, new: Table) -> None:
    """Write what differs. Moves are only ever added."""
    was, unchanged = _groups(old), list(_seat_rows(old))
    for columns, values in _groups(new).items():
        if values != was[columns]:
            sql = f"UPDATE games SET ({columns}) = ({marks(len(values))}) WHERE id = ?"
            await session.write(sql, *values, new.id)
    if new.guests.invitations != old.guests.invitations:
        await invitations.replace_all(session, new.id, new.guests.invitations)
    if len(new.seats) < len(old.seats):
        await session.write("DELETE FROM seats WHERE game_id = ? AND seat >= ?", new.id, len(new.seats))
    sql = f"INSERT OR REPLACE INTO seats (game_id, seat, open, {_SEAT}) VALUES ({marks(26)})"
    await session.many(sql, (row for row in _seat_rows(new) if row not in unchanged))
    added = enumerate(new.log[len(old.log) :], len(old.log) + 1)
    sql = "INSERT INTO moves (game_id, number, seat, move, made_by, seconds) VALUES (?, ?, ?, ?, ?, ?)"
    await session.many(sql, ((new.id, number, *entry) for number, entry in added))


async def redraw_tables(session: Session, times: Mapping[int, float]) -> None:
    sql = """UPDATE games SET version = version + 1, post_at = iif(channel AND is_wanted, ?, post_at)
             WHERE id = ?"""
    await session.many(sql, ((at, game_id) for game_id, at in times.items()))
    session.wake(POST)


async def open_rematch(session: Session, game_id: int) -> int | None:
    sql = """SELECT id FROM games WHERE id = (SELECT rematch FROM games WHERE id = ?)
             AND status IN ('lobby', 'playing')"""
    return await session.value(sql, game_id) or None


async def set_rematch(session: Session, game_id: int, rematch: int) -> None:
    await session.write("UPDATE games SET rematch = ? WHERE id = ?", rematch, game_id)


async def is_shared(session: Session, game_id: int) -> bool:
    return bool(await session.value("SELECT shared FROM games WHERE id = ?", game_id))


async def set_shared(session: Session, game_id: int, is_now: bool) -> bool:
    """False if it was so already."""
    sql = "UPDATE games SET shared = ?1 WHERE id = ?2 AND shared != ?1 RETURNING id"
    return bool(await session.value(sql, is_now, game_id))
