"""Each person's row on each ladder."""

from collections.abc import Iterable, Sequence

from bot.store.database import Row, Session, marks
from bot.tables.ratings import Ladder, Standing, Standings

_COLUMNS = (*Ladder._fields, "user", *Standing._fields)
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM standings"


def _standings(rows: Iterable[Row]) -> Standings:
    return {(Ladder(guild, game, month), user): Standing(*rest) for guild, game, month, user, *rest in rows}


async def load(session: Session, ladders: Iterable[Ladder], users: Sequence[int]) -> Standings:
    sql = f"{_SELECT} WHERE (guild, game, month) = (?, ?, ?) AND user IN ({marks(len(users))})"
    return _standings([row for ladder in ladders for row in await session.all(sql, *ladder, *users)])


async def load_all(session: Session) -> Standings:
    return _standings(await session.all(_SELECT))


async def save(session: Session, standings: Standings) -> None:
    await session.many(
        f"INSERT OR REPLACE INTO standings ({', '.join(_COLUMNS)}) VALUES ({marks(len(_COLUMNS))})",
        ((*ladder, user, *standing) for (ladder, user), standing in standings.items()),
    )


async def replace_all(session: Session, standings: Standings) -> None:
    await session.write("DELETE FROM standings")
    await save(session, standings)
