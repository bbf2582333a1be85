"""Leagues in and out of their rows."""

import json
from dataclasses import fields, replace
from itertools import groupby

from bot.store import servers
from bot.store.database import Session, marks
from bot.tables.leagues.model import Entrant, League, Listing, Stage
from bot.tables.leagues.standings import Fixture, Showing
from bot.tables.model import ANONYMOUS, Closed, Status
from bot.tables.pace import Pace

_COLUMNS = [field.name for field in fields(League) if field.name not in ("id", "entrants")]


async def load(session: Session, league_id: int) -> League | None:
    if not (row := await session.one(f"SELECT {', '.join(_COLUMNS)} FROM leagues WHERE id = ?", league_id)):
        return None
    own = dict(zip(_COLUMNS, row, strict=True))
    own |= {"pace": Pace(own["pace"]), "stage": Stage(own["stage"]), "options": json.loads(own["options"])}
    entrants = await session.all(
        """SELECT entrants.user, coalesce(name, ?), coalesce(username, ''),
           seed, division, has_withdrawn, is_champion
           FROM entrants LEFT JOIN members ON (members.user, members.guild) = (entrants.user, ?)
           WHERE league = ? ORDER BY entrants.rowid""",
        ANONYMOUS,
        own["guild"],
        league_id,
    )
    return League(id=league_id, **own, entrants=tuple(Entrant(*each) for each in entrants))


async def save(session: Session, league: League) -> League:
    """Returns it with its id."""
    values = [json.dumps(league.options) if name == "options" else getattr(league, name) for name in _COLUMNS]
    columns, holes = ", ".join(_COLUMNS), marks(len(values))
    if league.id:
        await session.write(f"UPDATE leagues SET ({columns}) = ({holes}) WHERE id = ?", *values, league.id)
    else:
        await servers.add(session, league.guild)
        sql = f"INSERT INTO leagues ({columns}) VALUES ({holes}) RETURNING id"
        league = replace(league, id=await session.value(sql, *values))
    await session.write("DELETE FROM entrants WHERE league = ?", league.id)
    await session.many(
        f"INSERT INTO entrants VALUES ({marks(6)})",
        (
            (league.id, each.user, each.seed, each.division, each.has_withdrawn, each.is_champion)
            for each in league.entrants
        ),
    )
    return league


async def note_game_ended(session: Session, league_id: int, now: float) -> None:
    """Its standings have changed, and it may be over."""
    sql = "UPDATE leagues SET version = version + 1, act_at = ? WHERE id = ?"
    await session.write(sql, now, league_id)


async def fixtures(session: Session, league_id: int) -> list[Fixture]:
    rows = await session.all(
        """SELECT games.id, status, closed_for, coalesce(seats.user, alias),
           coalesce(place, 0), coalesce(score, 0), seats.resigned > 0, coalesce(took_part, 1)
           FROM games JOIN seats ON game_id = games.id LEFT JOIN results USING (game_id, seat)
           WHERE league = ? ORDER BY games.id, seat""",
        league_id,
    )
    return [
        Fixture(game_id, Status(status), why and Closed(why), [Showing(*row[3:]) for row in seats])
        for (game_id, status, why), seats in groupby(rows, lambda row: row[:3])
    ]


async def open_one(session: Session, guild: int, game: str) -> int | None:
    sql = "SELECT id FROM leagues WHERE (guild, game) = (?, ?) AND stage IN ('sign-up', 'playing')"
    league_id: int | None = await session.value(sql, guild, game)
    return league_id


async def open_for(session: Session, user: int, guild: int | None) -> list[int]:
    rows = await session.all(
        """SELECT id FROM entrants CROSS JOIN leagues ON id = league
           WHERE user = ?1 AND (?2 IS NULL OR guild = ?2) AND stage IN ('sign-up', 'playing')""",
        user,
        guild,
    )
    return [league_id for (league_id,) in rows]


async def last_season(session: Session, guild: int, game: str) -> int:
    sql = "SELECT max(season) FROM leagues WHERE (guild, game) = (?, ?) AND stage = 'finished'"
    return await session.value(sql, guild, game) or 0


async def recent(session: Session, guild: int, count: int) -> list[Listing]:
    """Those being played, then sign-ups, then the latest to finish."""
    rows = await session.all(
        """SELECT id, game, season, starts_at FROM leagues
           WHERE guild = ? AND stage IN ('playing', 'sign-up', 'finished')
           ORDER BY stage != 'playing', stage != 'sign-up', id DESC LIMIT ?""",
        guild,
        count,
    )
    return [Listing(*row) for row in rows]
