"""Seasons, each person's row on each ladder, the ratings that results show, and the boards."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.features.ratings.model import OPPONENTS, START, Finish, Ladder, RatedGame, Standing, Standings
from bot.features.ratings.periods import season_period
from bot.limits import LAST_PAGE, Refusal
from bot.play.model.table import Table, Unrated
from bot.play.sql import servers
from bot.store.database import Due, Row, Session, marks
from render.language import tr

RERATE = Due("guilds", "rerate_at")
Shown = tuple[int | None, int | None]  # a rating before and after; None in an unrated game
_COLUMNS = "guild, game, period, user, rating, games, wins, best, met"
_FINISH = "user, team, place, took_part, resigned, won, score"
PAGE = 12  # rows of a board
_ROWS = 120  # of results, read at once


async def season(session: Session, guild: int) -> int:
    return await session.value("SELECT season FROM guilds WHERE id = ?", guild) or 1


async def end_season(session: Session, guild: int, number: int) -> None:
    """`number` is the season that the manager was asked about, so that a double tap ends one."""
    if await season(session, guild) != number:
        raise Refusal(tr("Season {number} has already ended.", number=number))
    await servers.add(session, guild)
    await session.write("UPDATE guilds SET season = season + 1 WHERE id = ?", guild)


async def ask_rerating(session: Session, guild: int, now: float) -> None:
    sql = "UPDATE guilds SET rerate_at = ?, corrections = corrections + 1 WHERE id = ?"
    await session.write(sql, now, guild)
    session.wake(RERATE)


async def corrections(session: Session, guild: int) -> int:
    """How often its ratings have been asked for again."""
    return await session.value("SELECT corrections FROM guilds WHERE id = ?", guild) or 0


async def note_rerated(session: Session, guild: int) -> None:
    await session.write("UPDATE guilds SET rerate_at = NULL WHERE id = ?", guild)


async def guilds(session: Session) -> list[int]:
    return await session.column("SELECT id FROM guilds")


def _standings(rows: Iterable[Row]) -> Standings:
    return {
        (Ladder(guild, game, period), user): Standing(rating, games, wins, best, tuple(json.loads(met)))
        for guild, game, period, user, rating, games, wins, best, met in rows
    }


async def load(session: Session, ladders: Iterable[Ladder], users: Sequence[int]) -> Standings:
    sql = f"""SELECT {_COLUMNS} FROM standings
              WHERE (guild, game, period) = (?, ?, ?) AND user IN ({marks(len(users))})"""
    return _standings([row for ladder in ladders for row in await session.all(sql, *ladder, *users)])


async def next_rows(session: Session, after: tuple[Ladder, int], count: int) -> Standings:
    """Of one server, in the order of their keys."""
    ladder, user = after
    sql = f"""SELECT {_COLUMNS} FROM standings WHERE guild = ? AND (game, period, user) > (?, ?, ?)
              ORDER BY game, period, user LIMIT ?"""
    return _standings(await session.all(sql, *ladder, user, count))


async def current(session: Session, guild: int, game: str, users: Sequence[int]) -> dict[int, int]:
    """This season's ratings, of those who have one."""
    ladder = Ladder(guild, game, season_period(await season(session, guild)))
    return {user: each.rating for (_, user), each in (await load(session, [ladder], users)).items()}


async def save(session: Session, standings: Standings) -> None:
    sql = f"INSERT OR REPLACE INTO standings ({_COLUMNS}, is_contender) VALUES ({marks(10)})"
    rows = (
        (*ladder, user, row.rating, row.games, row.wins, row.best, json.dumps(row.met), row.is_contender)
        for (ladder, user), row in standings.items()
    )
    await session.many(sql, rows)


async def delete(session: Session, keys: Iterable[tuple[Ladder, int]]) -> None:
    sql = "DELETE FROM standings WHERE (guild, game, period, user) = (?, ?, ?, ?)"
    await session.many(sql, ((*ladder, user) for ladder, user in keys))


async def forget(session: Session, user: int, alias: int, now: float) -> None:
    """Others' rows list whom they have met, and the alias may have been rated: a rebuild puts both right."""
    for guild in await session.column("SELECT DISTINCT guild FROM standings WHERE user = ?", user):
        await ask_rerating(session, guild, now)
    await session.write("UPDATE OR REPLACE standings SET user = ? WHERE user = ?", alias, user)


async def purge(session: Session, guild: int) -> None:
    await session.write("DELETE FROM standings WHERE guild = ?", guild)


async def enter(session: Session, game_id: int, season: int) -> dict[int, Finish]:
    """Put a result in a season. Returns its seats in order, by row."""
    await session.write("UPDATE results SET season = ? WHERE game_id = ?", season, game_id)
    rows = await session.all(f"SELECT id, {_FINISH} FROM results WHERE game_id = ? ORDER BY seat", game_id)
    return {row_id: Finish(*finish) for row_id, *finish in rows}


async def rated_meetings(session: Session, table: Table, pair: tuple[int, int], since: float) -> int:
    """How many rated games of this table's kind two people have had together in its server."""
    sql = """SELECT count(*) FROM results mine INDEXED BY results_by_user
             JOIN results theirs ON theirs.game_id = mine.game_id
             WHERE mine.user = ? AND theirs.user = ? AND mine.guild = ? AND mine.game = ?
             AND mine.ended_at > ? AND mine.rating_after IS NOT NULL"""
    return int(await session.value(sql, *pair, table.guild, table.game, since))


class Stored(NamedTuple):
    game_id: int
    game: RatedGame
    may_be_rated: bool  # nothing keeps it from being rated, unless other results do
    shown: dict[int, Shown]  # by row


async def next_games(session: Session, guild: int, after_row: int) -> list[Stored]:
    """A few of a server's games, in the order that they ended."""
    sql = f"""SELECT game_id, players, results.game, ended_at, season,
              rating_after IS NOT NULL OR unrated IS 'same opponents',
              results.id, rating_before, rating_after, {_FINISH}
              FROM results INDEXED BY results_in_order CROSS JOIN games ON games.id = game_id
              WHERE results.guild = ? AND results.id > ? ORDER BY results.id LIMIT ?"""
    rows, found = await session.all(sql, guild, after_row, _ROWS), []
    for (game_id, players, game, ended_at, season, may_be_rated), seats in groupby(rows, lambda row: row[:6]):
        finishes, shown = [], {}
        for row_id, before, after, *finish in (row[6:] for row in seats):
            finishes.append(Finish(*finish))
            shown[row_id] = before, after
        if len(finishes) == players:  # or else the rest of it comes next time
            rated = RatedGame(guild, game, ended_at, season, finishes)
            found.append(Stored(game_id, rated, may_be_rated, shown))
    return found


async def set_ratings(session: Session, shown: Mapping[int, Shown]) -> None:
    sql = "UPDATE results SET (rating_before, rating_after) = (?, ?) WHERE id = ?"
    await session.many(sql, ((*ratings, row_id) for row_id, ratings in shown.items()))


async def set_unrated(session: Session, game_id: int, why: Unrated | None) -> None:
    await session.write("UPDATE games SET unrated = ? WHERE id = ?", why, game_id)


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
_RANKED = f"""SELECT 0, user, name, username, rating, games, wins, best, is_contender, json_array_length(met)
            {_LISTED}"""
_IN_ORDER = "ORDER BY is_contender DESC, rating DESC, user"


async def _row_of(session: Session, ladder: Ladder, user: int) -> Ranked | None:
    if not (found := await session.one(f"{_RANKED} AND user = ?", *ladder, user)):
        return None
    row, sql = Ranked(*found), f"SELECT count(*) {_LISTED} AND (is_contender, rating) > (?, ?)"
    return row._replace(rank=1 + await session.value(sql, *ladder, row.is_contender, row.rating))


async def leaderboard(session: Session, ladder: Ladder, number: int, asker: int) -> Leaderboard:
    """Equal rows share a rank, also across pages."""
    first, rows = min(number, LAST_PAGE) * PAGE, list[Ranked]()
    found = await session.all(f"{_RANKED} {_IN_ORDER} LIMIT ? OFFSET ?", *ladder, PAGE + 1, first)
    ranks: dict[tuple[bool, int], int] = {}  # by standing
    for position, row in enumerate(map(Ranked._make, found[:PAGE]), first + 1):
        standing = row.is_contender, row.rating
        if not rows:  # its equals may begin on an earlier page
            sql = f"SELECT count(*) {_LISTED} AND (is_contender, rating) = (?, ?) AND user < ?"
            ranks[standing] = position - await session.value(sql, *ladder, *standing, row.user)
        rows.append(row._replace(rank=ranks.setdefault(standing, position)))
    club = await session.all(f"SELECT 1 {_LISTED} LIMIT ?", *Ladder(ladder.guild), OPPONENTS + 1)
    own = next((row for row in rows if row.user == asker), None) or await _row_of(session, ladder, asker)
    return Leaderboard(rows, own, has_more=len(found) > PAGE, is_small=len(club) <= OPPONENTS)


async def first_month(session: Session, guild: int) -> str | None:
    sql = "SELECT min(period) FROM standings WHERE (guild, game) = (?, '') AND period > ''"
    return await session.value(sql, guild) or None
