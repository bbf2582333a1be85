"""One row for each seat of each finished game."""

from bot.play.model.origins import ORIGINS
from bot.play.model.results import performance, places
from bot.play.model.table import DIRECT, Result, Table
from bot.store.database import Session, marks


def whose(guild: int, with_direct: bool = False) -> str:
    """The condition for user ?1's results in server ?2, as user ?3 may see them. With DIRECT, in any."""
    if guild == DIRECT:
        return "user = ?1 AND guild >= ?2 AND user = ?3"
    where = f"guild IN (?2, {DIRECT})" if with_direct else "guild = ?2"
    unshared = ", ".join(f"'{kind}'" for kind, each in ORIGINS.items() if each.is_own_until_shared)
    return f"""user = ?1 AND {where} AND (user = ?3 OR (versus IS NULL AND players > 1) OR (
                   SELECT shared OR coalesce(origin, '') NOT IN ({unshared}) FROM games
                   WHERE games.id = game_id
               ))"""


async def insert(session: Session, table: Table, now: float) -> None:
    sql = f"""INSERT INTO results (game_id, guild, game, players, people, ended_at, user,
              seat, score, place, won, took_part, team, resigned, best_play, seconds, versus)
              VALUES ({marks(17)})"""
    people = sum(seat.owner is not None for seat in table.seats)
    game = table.id, table.guild, table.game, len(table.seats), people, now
    for seat, result in zip(table.seats, places(table), strict=True):
        own = seat.owner, result.seat, result.score, result.place, result.won, result.took_part
        await session.write(sql, *game, *own, *performance(table, result.seat))


async def of_game(session: Session, game_id: int) -> tuple[Result, ...]:
    sql = """SELECT seat, score, place, won, rating_before, rating_after, took_part,
             CASE WHEN players = 1 THEN (
                 SELECT max(score) FROM results
                 WHERE (user, guild, game, players) = (this.user, this.guild, this.game, 1)
                 AND won AND id < this.id
             ) END FROM results this WHERE game_id = ? ORDER BY seat"""
    return tuple(Result(*row) for row in await session.all(sql, game_id))


async def has_finished(session: Session, user: int, game: str) -> bool:
    """Whether someone has seen a game of this kind through, in any server."""
    sql = """SELECT 1 FROM results WHERE user = ? AND game = ? AND NOT resigned LIMIT 1"""
    return await session.one(sql, user, game) is not None


async def delete(session: Session, game_id: int) -> None:
    await session.write("DELETE FROM results WHERE game_id = ?", game_id)
