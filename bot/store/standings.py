"""Each person's row on each ladder."""

import json
from collections.abc import Iterable, Sequence

from bot.store.database import Row, Session, marks
from bot.tables.ratings import Ladder, Standing, Standings

_COLUMNS = ", ".join((*Ladder._fields, "user", *Standing._fields))
_SELECT = f"SELECT {_COLUMNS} FROM standings"


def _standings(rows: Iterable[Row]) -> Standings:
    return {
        (Ladder(guild, game, period), user): Standing(rating, games, wins, best, tuple(json.loads(met)))
        for guild, game, period, user, rating, games, wins, best, met in rows
    }


async def load(session: Session, ladders: Iterable[Ladder], users: Sequence[int]) -> Standings:
    sql = f"{_SELECT} WHERE (guild, game, period) = (?, ?, ?) AND user IN ({marks(len(users))})"
    return _standings([row for ladder in ladders for row in await session.all(sql, *ladder, *users)])


async def next_rows(session: Session, after: tuple[Ladder, int], count: int) -> Standings:
    """Of one server, in the order of their keys."""
    ladder, user = after
    sql = f"""{_SELECT} WHERE guild = ? AND (game, period, user) > (?, ?, ?)
              ORDER BY game, period, user LIMIT ?"""
    return _standings(await session.all(sql, *ladder, user, count))


async def save(session: Session, standings: Standings) -> None:
    await session.many(
        f"INSERT OR REPLACE INTO standings ({_COLUMNS}, is_contender) VALUES ({marks(10)})",
        (
            (
                *ladder,
                user,
                each.rating,
                each.games,
                each.wins,
                each.best,
                json.dumps(each.met),
                each.is_contender,
            )
            for (ladder, user), each in standings.items()
        ),
    )


async def delete(session: Session, keys: Iterable[tuple[Ladder, int]]) -> None:
    await session.many(
        "DELETE FROM standings WHERE (guild, game, period, user) = (?, ?, ?, ?)",
        ((*ladder, user) for ladder, user in keys),
    )
