"""A week's games between people. A private game is never in the post."""

from bot.features.weekly.model import Showing
from bot.store.database import Session
from bot.times import WEEK


async def showings(session: Session, guild: int, monday: float) -> list[Showing]:
    sql = """SELECT game_id, game, seat, team, score, place, took_part AND NOT resigned, best_play,
             coalesce(rating_after - rating_before, 0), results.user, name
             FROM results INDEXED BY results_by_week LEFT JOIN listed USING (user, guild)
             WHERE guild = ? AND people > 1 AND ended_at >= ? AND ended_at < ? ORDER BY game_id, seat"""
    return [Showing(*row) for row in await session.all(sql, guild, monday, monday + WEEK)]


async def under_way(session: Session, guild: int, since: float) -> int:
    """Those whose latest move was made since then, and not by the stand-in."""
    sql = """SELECT count(*) FROM games WHERE (guild, status) = (?, 'playing') AND touched_at >= ?
             AND (SELECT count(user) FROM seats WHERE game_id = id) > 1
             AND (SELECT made_by FROM moves WHERE game_id = id AND made_by != 'forced' ORDER BY number DESC)
             IN ('player', 'plan')"""
    return int(await session.value(sql, guild, since))
