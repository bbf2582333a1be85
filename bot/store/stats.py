"""Stats and history. What is shown to people stays inside one server."""

from statistics import median
from typing import NamedTuple

from bot.store import servers
from bot.store.database import Session
from bot.tables.periods import season_period

PAGE = 10
_RECENT = 100  # games behind the rating chart and the usual time


class Tally(NamedTuple):
    game: str
    solitaire: bool
    versus: str | None  # the strongest computer opposed
    games: int
    wins: int
    best: int | None  # of the scores that they made themselves; in a solitaire, of the deals won
    best_play: int


class Stats(NamedTuple):
    tallies: list[Tally]
    ratings: dict[str, int]  # by game, this season
    chart: dict[str, list[int]]  # by game, oldest first
    seconds: float | None
    head_to_head: tuple[int, int, int]  # the asker ahead, level, behind
    titles: list[tuple[str, int]]  # the game and season of each league that they won


class Past(NamedTuple):
    game_id: int
    game: str
    day: str | None
    ended_at: float
    players: int
    score: int
    place: int
    won: bool
    is_league: bool
    seats: list["PastSeat"]


class PastSeat(NamedTuple):
    is_own: bool
    is_partner: bool
    name: str
    place: int
    resigned: bool


async def stats(session: Session, guild: int, user: int, asker: int) -> Stats:
    tallies = await session.all(
        """SELECT game, players = 1, versus, count(*), sum(won),
           max(CASE WHEN (won OR players > 1) AND took_part AND NOT resigned THEN score END), max(best_play)
           FROM results WHERE (user, guild) = (?, ?) GROUP BY game, players, versus""",
        user,
        guild,
    )
    season = await servers.season(session, guild)
    ratings = await session.all(
        """SELECT game, rating FROM standings INDEXED BY standings_by_user
           WHERE (user, guild, period) = (?, ?, ?)""",
        user,
        guild,
        season_period(season),
    )
    titles = await session.all(
        """SELECT game, season FROM entrants CROSS JOIN leagues ON leagues.id = league
           WHERE (user, guild) = (?, ?) AND is_champion ORDER BY league""",
        user,
        guild,
    )
    recent = (
        "FROM results WHERE (user, guild) = (?, ?) AND {} IS NOT NULL ORDER BY ended_at DESC, id DESC LIMIT ?"
    )
    chart: dict[str, list[int]] = {}
    sql = f"SELECT game, season, rating_before, rating_after {recent.format('rating_after')}"
    for game, of_season, before, after in reversed(await session.all(sql, user, guild, _RECENT)):
        if of_season == season:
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
        ratings=dict(ratings),
        chart=chart,
        seconds=median(seconds for (seconds,) in times) if times else None,
        head_to_head=(int(ahead), int(level), int(behind)),
        titles=[(game, number) for game, number in titles],
    )


async def has_finished(session: Session, user: int, game: str) -> bool:
    """Whether someone has seen a game of this kind through, in any server."""
    sql = """SELECT 1 FROM results WHERE user = ? AND game = ? AND NOT resigned LIMIT 1"""
    return await session.one(sql, user, game) is not None


async def _seats(session: Session, game_id: int, user: int) -> list[PastSeat]:
    """By their names of today, where those are known."""
    rows = await session.all(
        """SELECT results.user, results.team, coalesce(named.name, seats.name), place, results.resigned
           FROM results JOIN seats USING (game_id, seat)
           LEFT JOIN named ON (named.user, named.guild) = (results.user, results.guild)
           WHERE game_id = ? ORDER BY seat""",
        game_id,
    )
    own_team = next(team for whose, team, *_ in rows if whose == user)
    return [PastSeat(whose == user, team == own_team, *rest) for whose, team, *rest in rows]


async def history(session: Session, guild: int, user: int, page: int) -> tuple[list[Past], bool]:
    rows = await session.all(
        """SELECT game_id, game, day, ended_at, players, score, place, won,
           (SELECT league IS NOT NULL FROM games WHERE id = game_id)
           FROM results WHERE (user, guild) = (?, ?) ORDER BY ended_at DESC, id DESC LIMIT ? OFFSET ?""",
        user,
        guild,
        PAGE + 1,
        page * PAGE,
    )
    games = [Past._make([*row, await _seats(session, row[0], user)]) for row in rows[:PAGE]]
    return games, len(rows) > PAGE
