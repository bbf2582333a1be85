"""One row for each seat of each finished game."""

from itertools import groupby

from bot.store.database import Session, marks
from bot.tables.model import Result, Table
from bot.tables.ratings import Finish, RatedGame
from bot.tables.results import Performance


async def insert(
    session: Session, table: Table, result: Result, performance: Performance, now: float
) -> None:
    values = {
        "game_id": table.id,
        "guild": table.guild,
        "game": table.game,
        "players": len(table.seats),
        "day": table.day,
        "ended_at": now,
        "user": table.seats[result.seat].user,
        **result._asdict(),
        **performance._asdict(),
    }
    del values["best_before"]  # it follows from the earlier rows
    await session.write(
        f"INSERT INTO results ({', '.join(values)}) VALUES ({marks(len(values))})", *values.values()
    )


async def of_game(session: Session, game_id: int) -> tuple[Result, ...]:
    sql = """SELECT seat, score, place, won, rating_before, rating_after, CASE WHEN players = 1 THEN (
                 SELECT max(score) FROM results
                 WHERE (user, guild, game, players) = (this.user, this.guild, this.game, 1)
                 AND won AND id < this.id
             ) END FROM results this WHERE game_id = ? ORDER BY seat"""
    return tuple(Result(*row) for row in await session.all(sql, game_id))


async def rated_meetings(session: Session, table: Table, pair: tuple[int, int], since: float) -> int:
    """How many rated games of this table's kind two people have had together in its server."""
    sql = """SELECT count(*) FROM results mine INDEXED BY results_by_user
             JOIN results theirs ON theirs.game_id = mine.game_id
             WHERE mine.user = ? AND theirs.user = ? AND mine.guild = ? AND mine.game = ?
             AND mine.ended_at > ? AND mine.rating_after IS NOT NULL"""
    count: int = await session.value(sql, *pair, table.guild, table.game, since)
    return count


async def rated_games(session: Session) -> list[RatedGame]:
    """In the order that they ended."""
    rows = await session.all(
        f"""SELECT game_id, guild, game, ended_at, {", ".join(Finish._fields)}
            FROM results WHERE rating_after IS NOT NULL ORDER BY id"""
    )
    return [
        RatedGame(guild, game, ended_at, [Finish(*row[4:]) for row in seats])
        for (_, guild, game, ended_at), seats in groupby(rows, lambda row: row[:4])
    ]
