"""What a start must put right."""

from bot.store.database import Session
from bot.times import LONG_OUTAGE

_BETWEEN_EDITS = 5  # seconds, in one channel: Discord allows few edits of old messages


async def redraw_if_behind(session: Session, now: float) -> bool:
    """After a long outage, what is posted has the wrong deadlines. After a restore, it may show lost moves.

    A folder that has been rolled back can't be told from an outage, and needn't be.
    """
    if not await session.fact("restored") and now - (await session.fact("alive") or now) < LONG_OUTAGE:
        return False
    sql = """UPDATE games SET version = version + 1,
             post_at = iif(channel AND is_wanted, ? + turn * ?, post_at)
             FROM (
                 SELECT id, row_number() OVER (PARTITION BY channel ORDER BY touched_at DESC) - 1 AS turn
                 FROM games WHERE status IN ('lobby', 'playing')
             ) queue WHERE games.id = queue.id"""
    await session.write(sql, now, _BETWEEN_EDITS)
    sql = """UPDATE alerts SET due_at = ? + turn * ? FROM (
                 SELECT alerts.id, dense_rank() OVER (PARTITION BY alerts.channel ORDER BY batch) - 1 AS turn
                 FROM alerts JOIN games ON (subject, subject_id) = ('game', games.id)
                 WHERE alerts.message IS NOT NULL AND status IN ('lobby', 'playing')
             ) queue WHERE alerts.id = queue.id"""
    await session.write(sql, now, _BETWEEN_EDITS)
    await session.set_fact("restored", 0)
    return True


async def retry_suspended(session: Session, now: float) -> None:
    """This release may replay what the last could not."""
    await session.write("UPDATE games SET act_at = ? WHERE is_suspended AND status = 'playing'", now)
