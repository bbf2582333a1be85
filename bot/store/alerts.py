"""Alerts in and out of their rows."""

from collections.abc import Collection, Iterable

from bot.store.database import Row, Session, marks
from bot.tables.alerts import Alert, Topic
from bot.tables.prefs import Notify

_COLUMNS = ", ".join(Alert._fields)


def _alert(row: Row) -> Alert:
    alert = Alert(*row)
    means = Notify(alert.means) if alert.means else None
    return alert._replace(topic=Topic(alert.topic), means=means, answered=bool(alert.answered))


async def _where(session: Session, condition: str, *values: object) -> list[Alert]:
    rows = await session.all(f"SELECT {_COLUMNS} FROM alerts WHERE {condition} ORDER BY id", *values)
    return [_alert(row) for row in rows]


async def of_game(session: Session, game_id: int) -> list[Alert]:
    return await _where(session, "game_id = ?", game_id)


async def of_user(session: Session, user: int) -> list[Alert]:
    return await _where(session, "user = ?", user)


async def of_owner(session: Session, alert_id: int) -> list[Alert]:
    """This alert, and every other for the same person."""
    return await _where(session, "user = (SELECT user FROM alerts WHERE id = ?)", alert_id)


async def save(session: Session, alerts: Iterable[Alert]) -> None:
    await session.many(
        f"INSERT OR REPLACE INTO alerts ({_COLUMNS}) VALUES ({marks(len(Alert._fields))})", alerts
    )


async def delete(session: Session, alerts: Iterable[Alert]) -> None:
    await session.many("DELETE FROM alerts WHERE id = ?", ((alert.id,) for alert in alerts))


async def redraw(session: Session, game_ids: Collection[int], now: float) -> None:
    """Have the messages that stand about these games edited."""
    sql = f"UPDATE alerts SET due_at = ? WHERE message IS NOT NULL AND game_id IN ({marks(len(game_ids))})"
    await session.write(sql, now, *game_ids)


async def redraw_league(session: Session, league_id: int, now: float) -> None:
    await session.write(
        "UPDATE alerts SET due_at = ? WHERE message IS NOT NULL AND league = ?", now, league_id
    )
