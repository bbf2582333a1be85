"""Each day's deals, and the attempts at them."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from bot.alerts import post_sql
from bot.features.daily.model import DAILY, DayScore, day_of, featured
from bot.play.model.table import DIRECT, Table
from bot.store.database import Due, Row, Session

DAYS = Due("days", "due_at")
# An attempt made in server ?1, or by one of its members in a direct message.
_COUNTS_THERE = f"""origin = 'daily' AND guild IN (?1, {DIRECT})
    AND (guild = ?1 OR EXISTS (SELECT 1 FROM members WHERE (user, members.guild) = (host, ?1)))"""


class Day(NamedTuple):
    id: int
    game: str
    day: str
    seed: str
    computer_seed: str
    par: int | None  # the hard computer's margin


_DAY = "SELECT id, game, day, seed, computer_seed, par FROM days"


async def deal_on(session: Session, game: str, day: str, now: float) -> Day:
    """Drawn at random when it is first asked for, so that no source code can tell it."""
    if row := await session.one(f"{_DAY} WHERE (game, day) = (?, ?)", game, day):
        return Day(*row)
    sql = "INSERT INTO days (game, day, seed, computer_seed, due_at) VALUES (?, ?, ?, ?, ?)"
    await session.write(sql, game, day, secrets.token_hex(16), secrets.token_hex(16), now)
    session.wake(DAYS)
    return await deal_on(session, game, day, now)


async def deal(session: Session, day_id: int) -> Day:
    [row] = await session.all(f"{_DAY} WHERE id = ?", day_id)
    return Day(*row)


async def set_par(session: Session, day_id: int, par: int, ends_at: float | None) -> None:
    """With no end to come, the marks of spent attempts go."""
    await session.write("UPDATE days SET (par, due_at) = (?, ?) WHERE id = ?", par, ends_at, day_id)
    if not ends_at:
        await session.write("DELETE FROM spent WHERE day_id = ?", day_id)


def _mark(seed: str, user: int) -> str:
    return sha256(f"{seed} {user}".encode()).hexdigest()


async def note_spent(session: Session, user: int, day: str, ends: float) -> None:
    """Keep the fact of someone's attempts on a day, without their id, until it ends."""
    sql = """SELECT days.id, days.seed FROM games JOIN days USING (game)
             WHERE host = ? AND origin_key = day AND day = ?"""
    for day_id, seed in await session.all(sql, user, day):
        await session.write("INSERT OR IGNORE INTO spent VALUES (?, ?)", day_id, _mark(seed, user))
        await session.write("UPDATE days SET due_at = coalesce(due_at, ?) WHERE id = ?", ends, day_id)


async def is_spent(session: Session, of_deal: Day, user: int) -> bool:
    sql = "SELECT 1 FROM spent WHERE (day_id, mark) = (?, ?)"
    return await session.one(sql, of_deal.id, _mark(of_deal.seed, user)) is not None


async def attempt(session: Session, user: int, game: str, day: str) -> int | None:
    sql = "SELECT id FROM games WHERE (host, origin_key, game) = (?, ?, ?)"
    return await session.value(sql, user, day, game) or None


async def played_by(session: Session, user: int, until: float) -> list[float]:
    """When they began each deal that they finished, of any game in any server."""
    sql = """SELECT created_at FROM games WHERE host = ? AND origin_key > '' AND origin = 'daily'
             AND status = 'finished' AND created_at <= ?"""
    return await session.column(sql, user, until)


async def outages(session: Session) -> list[Row]:
    return await session.all("SELECT began, ended FROM outages")


async def still_playing(session: Session, user: int, game: str, guild: int | None = None) -> dict[str, int]:
    """By day, their attempts that are open: those that count in one server, or all."""
    sql = """SELECT origin_key, id FROM seats CROSS JOIN games ON id = game_id
             WHERE (user, open, game) = (?1, 1, ?2) AND origin = 'daily' AND (?3 IS NULL OR guild IN (?3, ?4))
             ORDER BY origin_key"""
    return dict(await session.all(sql, user, game, guild, DIRECT))


async def open_until(session: Session, guild: int, before_day: str, game: str = "") -> float | None:
    """When the last of a server's open attempts at earlier deals closes."""
    sql = f"""SELECT max(ends_at) FROM games INDEXED BY games_by_guild
             WHERE {_COUNTS_THERE} AND status = 'playing' AND origin_key < ?2 AND ?3 IN ('', game)"""
    return await session.value(sql, guild, before_day, game) or None


async def first_month(session: Session, guild: int) -> str | None:
    sql = f"""SELECT substr(origin_key, 1, 7) FROM games INDEXED BY games_by_origin
              WHERE guild = ?2 AND {_COUNTS_THERE} AND status = 'finished' ORDER BY origin_key LIMIT 1"""
    firsts = [await session.value(sql, guild, played_in) for played_in in (guild, DIRECT)]
    return min(filter(None, firsts), default=None)


async def scores(session: Session, guild: int, day: str, game: str) -> list[DayScore]:
    """Of one deal, the best first."""
    sql = f"""SELECT ?3, day, game_id, listed.user, name, username, score - coalesce((
                 SELECT max(score) FROM results WHERE game_id = games.id AND seat > 0
             ), 0) AS margin, won, players = 1, par
             FROM games CROSS JOIN results own ON (game_id, seat) = (games.id, 0)
             CROSS JOIN listed ON (listed.user, listed.guild) = (own.user, ?1)
             CROSS JOIN days ON (days.game, day) = (?3, ?2)
             WHERE games.guild IN (?1, {DIRECT}) AND (origin, origin_key, games.game) = ('daily', ?2, ?3)
             ORDER BY won DESC, margin DESC, own.id"""
    return [DayScore(*row) for row in await session.all(sql, guild, day, game)]


async def servers_of(session: Session, user: int) -> list[int]:
    return await session.column("SELECT guild FROM members WHERE user = ? AND NOT has_left", user)


async def busiest_servers(session: Session, user: int, day: str, game: str) -> list[int]:
    """Those where someone has played, by how many finished a deal there."""
    theirs = await session.column("SELECT guild FROM listed WHERE user = ?", user)
    counts = {guild: len(await scores(session, guild, day, game)) for guild in theirs}
    return sorted(theirs, key=lambda guild: -counts[guild])


async def dealt(session: Session, first: str, last: str, game: str) -> list[Row]:
    """The day and game of each deal in some days: of one game, or with "" of all."""
    sql = "SELECT day, game FROM days WHERE day BETWEEN ? AND ? AND ? IN ('', game) ORDER BY day, game"
    return await session.all(sql, first, last, game)


async def game_ended(session: Session, table: Table, now: float) -> Table:
    """The post says who has played, and yesterday's best."""
    if (day := day_of(table)) and table.game == featured(day):
        guilds = await servers_of(session, table.host or 0) if table.guild == DIRECT else [table.guild]
        await post_sql.refresh(session, guilds, DAILY, now)
    return table


async def forget(session: Session, user: int, _alias: int, now: float) -> None:
    await post_sql.refresh(session, await servers_of(session, user), DAILY, now)


async def is_first_without_post(session: Session, guild: int, game_id: int) -> bool:
    """Whether this is the first result to be shown in a server that has no post. It then stays so."""
    if DAILY in await post_sql.channels(session, guild):
        return False
    sql = "UPDATE guilds SET tipped_game = coalesce(tipped_game, ?1) WHERE id = ?2 RETURNING tipped_game = ?1"
    return bool(await session.value(sql, game_id, guild))
