"""Alerts in and out of their rows."""

from collections.abc import Callable, Collection, Iterable

from bot.alerts.model import REQUESTS, Alert
from bot.chat.prefs import Notify
from bot.store.database import Due, Session, marks

ALERTS = Due("alerts", "due_at")
_COLUMNS = """subject, subject_id, user, topic, not_before, due_at, answered, means, batch, channel, message,
              failures, is_read, id"""


async def _where(session: Session, condition: str, *values: object) -> list[Alert]:
    rows = await session.all(f"SELECT {_COLUMNS} FROM alerts WHERE {condition} ORDER BY id", *values)
    found = (Alert(*row) for row in rows)
    return [each._replace(means=Notify(each.means) if each.means else None) for each in found]


async def about(session: Session, subject: str, subject_id: int) -> list[Alert]:
    return await _where(session, "(subject, subject_id) = (?, ?)", subject, subject_id)


async def of_owner(session: Session, alert_id: int | None) -> list[Alert]:
    """This alert, and every other for the same person."""
    return await _where(session, "user = (SELECT user FROM alerts WHERE id = ?)", alert_id)


async def save(session: Session, alerts: Iterable[Alert]) -> None:
    await session.many(f"INSERT OR REPLACE INTO alerts ({_COLUMNS}) VALUES ({marks(14)})", alerts)


async def delete(session: Session, alerts: Iterable[Alert]) -> None:
    await session.many("DELETE FROM alerts WHERE id = ?", ((alert.id,) for alert in alerts))


async def answer(
    session: Session, subject: str, subject_id: int, which: Callable[[Alert], bool], now: float
) -> None:
    open_ones = (each for each in await about(session, subject, subject_id) if not each.answered)
    if found := list(filter(which, open_ones)):
        await save(session, (each.as_answered(now) for each in found))
        session.wake(ALERTS)


async def answer_news(
    session: Session, subject: str, subject_id: int, users: Collection[int], now: float
) -> None:
    """They have seen what it is about."""
    await answer(
        session, subject, subject_id, lambda each: each.user in users and each.topic not in REQUESTS, now
    )


async def add(
    session: Session, subject: str, subject_id: int, users: Iterable[int], topic: str, at: float
) -> None:
    await save(session, (Alert(subject, subject_id, user, topic, at, due_at=at) for user in users))
    session.wake(ALERTS)


async def mark_read(session: Session, user: int) -> None:
    await session.write("UPDATE alerts SET is_read = 1 WHERE user = ? AND message AND NOT is_read", user)


async def is_first_direct(session: Session, user: int, batch: str | None) -> bool:
    """Whether a batch is, or would be, the first direct message to reach someone."""
    first = await session.value("SELECT first_batch FROM direct_channels WHERE user = ?", user)
    return first in (None, batch)


async def note_direct(session: Session, user: int, batch: str | None) -> None:
    sql = "UPDATE direct_channels SET first_batch = ? WHERE user = ? AND first_batch IS NULL"
    await session.write(sql, batch, user)


async def redraw(session: Session, subject: str, ids: Iterable[int], now: float) -> None:
    """Have the messages that stand about these edited."""
    sql = "UPDATE alerts SET due_at = ? WHERE message IS NOT NULL AND (subject, subject_id) = (?, ?)"
    await session.many(sql, ((now, subject, each) for each in ids))
    session.wake(ALERTS)


async def reconsider(session: Session, user: int, now: float) -> None:
    """New settings may let an alert go sooner."""
    await session.write("UPDATE alerts SET due_at = ? WHERE user = ? AND batch IS NULL", now, user)
    session.wake(ALERTS)


async def forget(session: Session, user: int, alias: int, now: float) -> None:
    """They are kept under the alias until their messages have been removed."""
    sql = "UPDATE alerts SET user = ?, answered = 1, due_at = ? WHERE user = ?"
    await session.write(sql, alias, now, user)
    session.wake(ALERTS)


async def purge(session: Session, subject: str, ids: Iterable[int]) -> None:
    sql = "DELETE FROM alerts WHERE (subject, subject_id) = (?, ?)"
    await session.many(sql, ((subject, each) for each in ids))
