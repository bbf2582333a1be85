"""A ladder, as a board shows it."""

from typing import NamedTuple

from bot.features.ratings.model import OPPONENTS, START, Ladder
from bot.limits import LAST_PAGE
from bot.store.database import Session

PAGE = 12


class Ranked(NamedTuple):
    rank: int
    user: int
    name: str
    username: str
    rating: int
    games: int
    wins: int
    best: int | None
    is_contender: bool
    opponents: int  # counted only as far as the top places need


class Leaderboard(NamedTuple):
    rows: list[Ranked]
    own: Ranked | None
    has_more: bool
    is_small: bool  # the server has too few players for anyone to meet enough opponents

    def is_provisional(self, row: Ranked) -> bool:
        return row.opponents < OPPONENTS and not self.is_small

    def has_honours(self, row: Ranked) -> bool:
        """Whether a top place would count as one."""
        return row.rating > START and not self.is_provisional(row)


_LISTED = "FROM standings CROSS JOIN listed USING (user, guild) WHERE (guild, game, period) = (?, ?, ?)"
_ROWS = f"""SELECT 0, user, name, username, rating, games, wins, best, is_contender, json_array_length(met)
            {_LISTED}"""
_IN_ORDER = "ORDER BY is_contender DESC, rating DESC, user"


async def _row_of(session: Session, ladder: Ladder, user: int) -> Ranked | None:
    if not (found := await session.one(f"{_ROWS} AND user = ?", *ladder, user)):
        return None
    row, sql = Ranked(*found), f"SELECT count(*) {_LISTED} AND (is_contender, rating) > (?, ?)"
    return row._replace(rank=1 + await session.value(sql, *ladder, row.is_contender, row.rating))


async def page(session: Session, ladder: Ladder, number: int, asker: int) -> Leaderboard:
    """Equal rows share a rank, also across pages."""
    first, rows = min(number, LAST_PAGE) * PAGE, list[Ranked]()
    found = await session.all(f"{_ROWS} {_IN_ORDER} LIMIT ? OFFSET ?", *ladder, PAGE + 1, first)
    for position, row in enumerate((Ranked(*each) for each in found[:PAGE]), first + 1):
        if not rows:
            sql = f"SELECT count(*) {_LISTED} AND (is_contender, rating) = (?, ?) AND user < ?"
            tied_before = await session.value(sql, *ladder, row.is_contender, row.rating, row.user)
            rows.append(row._replace(rank=position - tied_before))
        elif (row.is_contender, row.rating) == (rows[-1].is_contender, rows[-1].rating):
            rows.append(row._replace(rank=rows[-1].rank))
        else:
            rows.append(row._replace(rank=position))
    club = await session.all(f"SELECT 1 {_LISTED} LIMIT ?", *Ladder(ladder.guild), OPPONENTS + 1)
    return Leaderboard(
        rows,
        own=next((row for row in rows if row.user == asker), None) or await _row_of(session, ladder, asker),
        has_more=len(found) > PAGE,
        is_small=len(club) <= OPPONENTS,
    )


async def first_month(session: Session, guild: int) -> str | None:
    sql = "SELECT min(period) FROM standings WHERE (guild, game) = (?, '') AND period > ''"
    return await session.value(sql, guild) or None
