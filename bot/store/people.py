"""What is kept of people, and how it is removed."""

from collections.abc import Collection
from dataclasses import astuple

from bot.store.database import Row, Session, marks
from bot.tables.model import ANONYMOUS
from bot.tables.prefs import Notify, Prefs

_PREFS = "zone, quiet_from, quiet_to, notify, away_until, text_only, zone_offered_at"


def _prefs(row: Row) -> Prefs:
    zone, quiet_from, quiet_to, notify, away_until, text_only, zone_offered_at = row
    return Prefs(
        zone,
        quiet_from,
        quiet_to,
        notify=Notify(notify),
        away_until=away_until,
        text_only=bool(text_only),
        zone_offered_at=zone_offered_at,
    )


async def prefs(session: Session, users: Collection[int]) -> dict[int, Prefs]:
    """The defaults, for anyone who has set none."""
    rows = await session.all(f"SELECT id, {_PREFS} FROM users WHERE id IN ({marks(len(users))})", *users)
    return dict.fromkeys(users, Prefs()) | {row[0]: _prefs(row[1:]) for row in rows}


async def set_prefs(session: Session, user: int, new: Prefs) -> None:
    await session.write(
        f"INSERT OR REPLACE INTO users (id, {_PREFS}) VALUES ({marks(8)})", user, *astuple(new)
    )


async def direct_channel(session: Session, user: int) -> int | None:
    channel: int | None = await session.value("SELECT channel FROM direct_channels WHERE user = ?", user)
    return channel


async def set_direct_channel(session: Session, user: int, channel: int) -> None:
    await session.write("INSERT OR REPLACE INTO direct_channels VALUES (?, ?)", user, channel)


async def forget(session: Session, user: int, alias: int, now: float) -> None:
    """Their alerts are kept under the alias until the messages have been removed. A bar outlasts this."""
    sql = "UPDATE alerts SET user = ?, answered = 1, due_at = ? WHERE user = ?"
    await session.write(sql, alias, now, user)
    await session.write("DELETE FROM invitations WHERE user = ?", user)
    await session.write("UPDATE results SET user = ? WHERE user = ?", alias, user)
    await session.write("UPDATE entrants SET user = ? WHERE user = ?", alias, user)
    sql = "UPDATE seats SET user = NULL, alias = ?, name = ?, username = '' WHERE user = ?"
    await session.write(sql, alias, ANONYMOUS, user)
    await session.write("UPDATE games SET host = NULL WHERE host = ?", user)
    await session.write("UPDATE standings SET user = ? WHERE user = ?", alias, user)
    await session.write("DELETE FROM members WHERE user = ?", user)
    await session.write("DELETE FROM direct_channels WHERE user = ?", user)
    await session.write("DELETE FROM users WHERE id = ?", user)
