"""One row for each seat of each finished game."""

from itertools import groupby
from typing import NamedTuple

from bot.store.database import Session, marks
from bot.tables.model import Result, Table, Unrated
from bot.tables.origins import DailyDeal
from bot.tables.ratings import Finish, RatedGame
from bot.tables.results import Performance


async def insert(
    session: Session, table: Table, result: Result, performance: Performance, now: float, season: int
) -> None:
    values = {
        "game_id": table.id,
        "guild": table.guild,
        "game": table.game,
        "players": len(table.seats),
        "people": sum(seat.owner is not None for seat in table.seats),
        "day": table.origin.day if isinstance(table.origin, DailyDeal) else None,
        "ended_at": now,
        "season": season,
        "user": table.seats[result.seat].owner,
        **result._asdict(),
        **performance._asdict(),
    }
    del values["best_before"]  # it follows from the earlier rows
    await session.write(
        f"INSERT INTO results ({', '.join(values)}) VALUES ({marks(len(values))})", *values.values()
    )


async def correct(session: Session, game_id: int, result: Result, performance: Performance) -> None:
    sql = """UPDATE results SET (score, place, took_part, best_play) = (?, ?, ?, ?)
             WHERE (game_id, seat) = (?, ?)"""
    await session.write(
        sql, result.score, result.place, result.took_part, performance.best_play, game_id, result.seat
    )


async def delete(session: Session, game_id: int) -> None:
    await session.write("DELETE FROM results WHERE game_id = ?", game_id)


async def of_game(session: Session, game_id: int) -> tuple[Result, ...]:
    sql = """SELECT seat, score, place, won, rating_before, rating_after, took_part,
             CASE WHEN players = 1 THEN (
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


Shown = tuple[int | None, int | None]  # a rating before and after; None in an unrated game
_ROWS = 120  # read at once


class Stored(NamedTuple):
    game_id: int
    game: RatedGame
    may_be_rated: bool  # nothing keeps it from being rated, unless other results do
    shown: dict[int, Shown]  # by row


async def next_games(session: Session, guild: int, after_row: int) -> list[Stored]:
    """A few of a server's games, in the order that they ended."""
    rows = await session.all(
        f"""SELECT game_id, players, results.game, ended_at, season,
            rating_after IS NOT NULL OR unrated IS 'same opponents',
            results.id, rating_before, rating_after, {", ".join(Finish._fields)}
            FROM results INDEXED BY results_in_order CROSS JOIN games ON games.id = game_id
            WHERE results.guild = ? AND results.id > ? ORDER BY results.id LIMIT ?""",
        guild,
        after_row,
        _ROWS,
    )
    found = []
    for (game_id, players, game, ended_at, season, may_be_rated), seats in groupby(rows, lambda row: row[:6]):
        finishes, shown = [], {}
        for row_id, before, after, *finish in (row[6:] for row in seats):
            finishes.append(Finish(*finish))
            shown[row_id] = before, after
        if len(finishes) == players:  # or else the rest of it comes next time
            found.append(
                Stored(game_id, RatedGame(guild, game, ended_at, season, finishes), may_be_rated, shown)
            )
    return found


async def set_ratings(session: Session, shown: dict[int, Shown]) -> None:
    await session.many(
        "UPDATE results SET (rating_before, rating_after) = (?, ?) WHERE id = ?",
        ((*ratings, row_id) for row_id, ratings in shown.items()),
    )


async def set_unrated(session: Session, game_id: int, why: Unrated | None) -> None:
    await session.write("UPDATE games SET unrated = ? WHERE id = ?", why, game_id)
