"""A player's finished games."""

from typing import NamedTuple

from bot.limits import LAST_PAGE
from bot.play.model.origins import Origin, stored_origin
from bot.play.sql import results
from bot.store.database import Session

_PAGE = 10


class PastSeat(NamedTuple):
    is_own: bool
    is_partner: bool
    is_computer: bool
    name: str
    place: int
    resigned: bool


class Past(NamedTuple):
    game_id: int
    game: str
    ended_at: float
    score: int
    place: int
    won: bool
    origin: Origin
    seats: list[PastSeat]


async def _seats(session: Session, game_id: int, user: int) -> list[PastSeat]:
    """By their names of today, where those are known."""
    sql = """SELECT results.user, results.team, coalesce(named.name, seats.name), place, results.resigned
             FROM results JOIN seats USING (game_id, seat)
             LEFT JOIN named ON (named.user, named.guild) = (results.user, results.guild)
             WHERE game_id = ? ORDER BY seat"""
    rows = await session.all(sql, game_id)
    own_team = next(team for whose, team, *_ in rows if whose == user)
    return [PastSeat(whose == user, team == own_team, whose is None, *rest) for whose, team, *rest in rows]


async def history(session: Session, guild: int, user: int, asker: int, page: int) -> tuple[list[Past], bool]:
    """A page of them, and whether there is another: a server's, or with DIRECT those played anywhere."""
    sql = f"""SELECT origin, origin_key, game_id, game, ended_at, score, place, won FROM (
                  SELECT id AS at, game_id, ended_at, score, place, won FROM results
                  WHERE {results.whose(guild, with_direct=user == asker)}
                  ORDER BY ended_at DESC, id DESC LIMIT ?4 OFFSET ?5
              ) CROSS JOIN games ON id = game_id ORDER BY ended_at DESC, at DESC"""
    rows = await session.all(sql, user, guild, asker, _PAGE + 1, min(page, LAST_PAGE) * _PAGE)
    found = []
    for kind, key, *own in rows[:_PAGE]:
        found.append(Past._make([*own, stored_origin(kind, key), await _seats(session, own[0], user)]))
    return found, len(rows) > _PAGE
