"""What a start must put right: after a restore, and for games that didn't replay."""

from random import SystemRandom

from bot.store.copies import RESTORED
from bot.store.database import Session

# How many ids were given out after the backup isn't known, nor how often it has been restored before.
_ID_GAP = range(100_000, 900_000)
_RENUMBERING = range(1_000, 99_000)


async def after_restore(session: Session, now: float) -> bool:
    """Make the buttons posted since a backup harmless, and show everyone where their games stand."""
    if not await session.fact(RESTORED):
        return False
    rng = SystemRandom()
    for table in ("games", "leagues", "alerts"):
        last = await session.value("DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", table) or 0
        await session.write("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last + rng.choice(_ID_GAP))
    await session.write(
        """UPDATE games SET version = version + 1, act_at = ?, renumbered = ?,
           restored_moves = (SELECT count(*) FROM moves WHERE game_id = id)
           WHERE status IN ('lobby', 'playing')""",
        now,
        rng.choice(_RENUMBERING),
    )
    await session.write("UPDATE seats SET ping_at = ? WHERE open AND since IS NOT NULL AND NOT away", now)
    sql = "UPDATE leagues SET version = version + 1, post_at = ? WHERE stage IN ('sign-up', 'playing')"
    await session.write(sql, now)
    await session.set_fact(RESTORED, 0)
    return True


async def retry_suspended(session: Session, now: float) -> None:
    """This release may replay what the last could not."""
    await session.write("UPDATE games SET act_at = ? WHERE is_suspended AND status = 'playing'", now)
