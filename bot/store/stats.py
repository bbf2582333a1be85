"""Leaderboards, stats and history. What is shown to people stays inside one server."""

from statistics import median
from typing import NamedTuple

from bot.store.database import Session
from bot.tables.ratings import ALL, Ladder

PAGE = 10
_RECENT = 100  # games behind the rating chart and the usual time


class Ranked(NamedTuple):
    rank: int
    user: int
    name: str
    rating: int
    games: int
    wins: int
    best: int


class Leaderboard(NamedTuple):
    rows: list[Ranked]
    own: Ranked | None
    has_more: bool


class Tally(NamedTuple):
    game: str
    solitaire: bool
    versus: str | None  # the strongest computer opposed
    games: int
    wins: int
    best: int | None  # in a solitaire, of the deals won
    best_play: int


class Stats(NamedTuple):
    tallies: list[Tally]
    ratings: dict[str, tuple[int, int]]  # by game: rating and rated games
    chart: dict[str, list[int]]  # by game, oldest first
    seconds: float | None
    head_to_head: tuple[int, int, int]  # the asker ahead, level, behind


class Past(NamedTuple):
    game_id: int
    game: str
    day: str | None
    ended_at: float
    players: int
    score: int
    place: int
    won: bool


_RANKED = """SELECT user, name, rating, games, wins, best
             FROM standings CROSS JOIN members USING (user, guild) WHERE (guild, game, month) = (?, ?, ?)"""


async def leaderboard(session: Session, ladder: Ladder, page: int, user: int) -> Leaderboard:
    first = page * PAGE
    rows = await session.all(
        f"{_RANKED} ORDER BY rating DESC, user LIMIT ? OFFSET ?", *ladder, PAGE + 1, first
    )
    ranked = [Ranked(rank, *row) for rank, row in enumerate(rows[:PAGE], first + 1)]
    own = None
    if row := await session.one(f"{_RANKED} AND user = ?", *ladder, user):
        ahead = await session.value(
            """SELECT count(*) FROM standings WHERE (guild, game, month) = (?1, ?2, ?3)
               AND rating >= ?4 AND (rating > ?4 OR user < ?5)""",
            *ladder,
            row[2],
            user,
        )
        own = Ranked(ahead + 1, *row)
    return Leaderboard(ranked, own, len(rows) > PAGE)


async def stats(session: Session, guild: int, user: int, asker: int) -> Stats:
    tallies = await session.all(
        """SELECT game, players = 1, versus, count(*), sum(won),
           max(CASE WHEN won OR players > 1 THEN score END), max(best_play)
           FROM results WHERE (user, guild) = (?, ?) GROUP BY game, players, versus""",
        user,
        guild,
    )
    ratings = await session.all(
        """SELECT game, rating, games FROM standings INDEXED BY standings_by_user
           WHERE (user, guild, month) = (?, ?, ?)""",
        user,
        guild,
        ALL,
    )
    recent = (
        "FROM results WHERE (user, guild) = (?, ?) AND {} IS NOT NULL ORDER BY ended_at DESC, id DESC LIMIT ?"
    )
    chart: dict[str, list[int]] = {}
    sql = f"SELECT game, rating_before, rating_after {recent.format('rating_after')}"
    for game, before, after in reversed(await session.all(sql, user, guild, _RECENT)):
        chart.setdefault(game, [before]).append(after)
    times = await session.all(f"SELECT seconds {recent.format('seconds')}", user, guild, _RECENT)
    ahead, level, behind = await session.one(
        """SELECT total(mine.place < theirs.place), total(mine.place = theirs.place),
           total(mine.place > theirs.place)
           FROM results mine INDEXED BY results_met CROSS JOIN results theirs INDEXED BY results_met
           ON (theirs.user, theirs.guild, theirs.game_id) = (?3, ?2, mine.game_id)
           WHERE (mine.user, mine.guild) = (?1, ?2) AND mine.team != theirs.team AND ?1 != ?3""",
        asker,
        guild,
        user,
    ) or (0, 0, 0)
    return Stats(
        tallies=[Tally(*row) for row in tallies],
        ratings={game: (rating, games) for game, rating, games in ratings},
        chart=chart,
        seconds=median(seconds for (seconds,) in times) if times else None,
        head_to_head=(int(ahead), int(level), int(behind)),
    )


async def has_finished(session: Session, user: int, game: str) -> bool:
    """Whether someone has seen a game of this kind through, in any server."""
    sql = """SELECT 1 FROM results CROSS JOIN seats USING (game_id, seat)
             WHERE results.user = ? AND game = ? AND NOT resigned LIMIT 1"""
    return await session.one(sql, user, game) is not None


async def history(session: Session, guild: int, user: int, page: int) -> tuple[list[Past], bool]:
    rows = await session.all(
        f"""SELECT {", ".join(Past._fields)} FROM results WHERE (user, guild) = (?, ?)
            ORDER BY ended_at DESC, id DESC LIMIT ? OFFSET ?""",
        user,
        guild,
        PAGE + 1,
        page * PAGE,
    )
    return [Past(*row) for row in rows[:PAGE]], len(rows) > PAGE
