"""What is kept of people, and how it is removed."""

import json
from collections.abc import Collection
from dataclasses import astuple

from bot.store.database import Row, Session, marks
from bot.tables.model import ANONYMOUS
from bot.tables.prefs import Notify, Prefs

_PREFS = "zone, quiet_from, quiet_to, notify, away_until, text_only, zone_offered_at, invitations"
_GAMES = 40  # made anonymous in one transaction


def _prefs(row: Row) -> Prefs:
    zone, quiet_from, quiet_to, notify, away_until, text_only, zone_offered_at, invitations = row
    return Prefs(
        zone,
        quiet_from,
        quiet_to,
        notify=Notify(notify),
        away_until=away_until,
        text_only=bool(text_only),
        zone_offered_at=zone_offered_at,
        invitations=bool(invitations),
    )


async def prefs(session: Session, users: Collection[int]) -> dict[int, Prefs]:
    """The defaults, for anyone who has set none."""
    rows = await session.all(f"SELECT id, {_PREFS} FROM users WHERE id IN ({marks(len(users))})", *users)
    return dict.fromkeys(users, Prefs()) | {row[0]: _prefs(row[1:]) for row in rows}


async def set_prefs(session: Session, user: int, new: Prefs) -> None:
    await session.write(
        f"INSERT OR REPLACE INTO users (id, {_PREFS}) VALUES ({marks(9)})", user, *astuple(new)
    )


async def direct_channel(session: Session, user: int) -> int | None:
    channel: int | None = await session.value("SELECT channel FROM direct_channels WHERE user = ?", user)
    return channel


async def set_direct_channel(session: Session, user: int, channel: int) -> None:
    await session.write("INSERT OR REPLACE INTO direct_channels VALUES (?, ?)", user, channel)


async def blocked_by(session: Session, user: int) -> dict[int, str]:
    """The latest first, each with their username, or "" if they have been forgotten."""
    sql = """SELECT blocked, coalesce((SELECT max(username) FROM members WHERE user = blocked), '')
             FROM blocks WHERE user = ? ORDER BY rowid DESC"""
    return dict(await session.all(sql, user))


async def set_blocked(session: Session, user: int, other: int, is_now: bool) -> None:
    add, remove = (
        "INSERT OR IGNORE INTO blocks VALUES (?, ?)",
        "DELETE FROM blocks WHERE (user, blocked) = (?, ?)",
    )
    await session.write(add if is_now else remove, user, other)


async def everyone(session: Session) -> list[int]:
    sql = """SELECT id FROM users UNION SELECT user FROM members UNION SELECT user FROM invitations
             UNION SELECT user FROM blocks UNION SELECT user FROM direct_channels"""
    return [user for (user,) in await session.all(sql)]


async def rated_in(session: Session, user: int) -> list[int]:
    return [
        guild for (guild,) in await session.all("SELECT DISTINCT guild FROM standings WHERE user = ?", user)
    ]


async def some_games(session: Session, user: int) -> set[int]:
    """A few of those that name them."""
    sql = """SELECT game_id FROM seats WHERE user = ?1
             UNION ALL SELECT game_id FROM invitations WHERE user = ?1
             UNION ALL SELECT id FROM games WHERE host = ?1 LIMIT ?2"""
    return {game_id for (game_id,) in await session.all(sql, user, _GAMES)}


async def anonymise(session: Session, game_ids: Collection[int], user: int, alias: int) -> None:
    ids = json.dumps(list(game_ids))
    theirs = "user = ?1 AND game_id IN (SELECT value FROM json_each(?2))"
    await session.write(f"DELETE FROM invitations WHERE {theirs}", user, ids)
    # With +, SQLite goes by these games and not through all of theirs.
    await session.write(f"UPDATE results SET user = ?3 WHERE +{theirs}", user, ids, alias)
    sql = f"UPDATE seats SET user = NULL, alias = ?3, name = ?4, username = '' WHERE +{theirs}"
    await session.write(sql, user, ids, alias, ANONYMOUS)
    sql = "UPDATE games SET host = NULL WHERE +host = ?1 AND id IN (SELECT value FROM json_each(?2))"
    await session.write(sql, user, ids)


async def forget_alerts(session: Session, user: int, alias: int, now: float) -> None:
    """They are kept under the alias until their messages have been removed."""
    sql = "UPDATE alerts SET user = ?, answered = 1, due_at = ? WHERE user = ?"
    await session.write(sql, alias, now, user)


async def forget(session: Session, user: int, alias: int, now: float) -> None:
    """All but their games and leagues. A bar or a block of them outlasts this."""
    await forget_alerts(session, user, alias, now)
    # The alias may have been rated already. The rebuild that follows puts that right.
    await session.write("UPDATE OR REPLACE standings SET user = ? WHERE user = ?", alias, user)
    await session.write("DELETE FROM members WHERE user = ?", user)
    await session.write("DELETE FROM blocks WHERE user = ?", user)
    await session.write("DELETE FROM direct_channels WHERE user = ?", user)
    await session.write("DELETE FROM users WHERE id = ?", user)
