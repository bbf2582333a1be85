"""Leagues in and out of their rows."""

import json
from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import groupby

from bot.store import servers
from bot.store.database import Session, marks
from bot.tables.leagues.model import Correction, Entrant, League, Listing, Stage
from bot.tables.leagues.standings import Fixture, Showing
from bot.tables.model import ANONYMOUS, Closed, Status
from bot.tables.pace import Pace

_COLUMNS = [field.name for field in fields(League) if field.name not in ("id", "entrants")]
_ENTRANT = ["user", "seed", "division", "has_withdrawn", "is_barred", "is_champion", "step"]


async def load(session: Session, league_id: int) -> League | None:
    if not (row := await session.one(f"SELECT {', '.join(_COLUMNS)} FROM leagues WHERE id = ?", league_id)):
        return None
    own = dict(zip(_COLUMNS, row, strict=True))
    own |= {"pace": Pace(own["pace"]), "stage": Stage(own["stage"]), "options": json.loads(own["options"])}
    own["correction"] = own["correction"] and Correction(own["correction"])
    entrants = await session.all(
        """SELECT entrants.user, coalesce(name, ?), coalesce(username, ''),
           seed, division, has_withdrawn, is_barred, is_champion, step
           FROM entrants LEFT JOIN named ON (named.user, named.guild) = (entrants.user, ?)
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
        league = replace(league, id=await session.next_id("leagues"))
        await session.write(f"INSERT INTO leagues (id, {columns}) VALUES (?, {holes})", league.id, *values)
    await session.write("DELETE FROM entrants WHERE league = ?", league.id)
    await session.many(
        f"INSERT INTO entrants (league, {', '.join(_ENTRANT)}) VALUES (?, {marks(len(_ENTRANT))})",
        ((league.id, *(getattr(each, name) for name in _ENTRANT)) for each in league.entrants),
    )
    return league


async def note_game_ended(session: Session, league_id: int, now: float) -> None:
    """Its standings have changed, and it may be over."""
    sql = """UPDATE leagues SET version = version + 1, act_at = ?,
             correction = iif(stage = 'finished', ?, NULL) WHERE id = ?"""
    await session.write(sql, now, Correction.VOIDED, league_id)


async def note_bar(session: Session, user: int, guild: int, is_barred: bool, now: float) -> None:
    """In each season that they have played in there."""
    theirs = (
        "SELECT league FROM entrants JOIN leagues ON id = league WHERE (user, guild) = (?1, ?2) AND division"
    )
    sql = f"UPDATE entrants SET is_barred = ?3 WHERE user = ?1 AND league IN ({theirs})"
    await session.write(sql, user, guild, is_barred)
    sql = f"""UPDATE leagues SET version = version + 1, act_at = ?3, correction = ?4
              WHERE stage = 'finished' AND id IN ({theirs})"""
    await session.write(sql, user, guild, now, Correction.BARRED if is_barred else Correction.READMITTED)


async def redraw(session: Session, league_id: int, now: float) -> None:
    await session.write("UPDATE leagues SET version = version + 1, post_at = ? WHERE id = ?", now, league_id)


async def entered_by(session: Session, user: int) -> list[int]:
    return [league for (league,) in await session.all("SELECT league FROM entrants WHERE user = ?", user)]


async def anonymise(session: Session, league_id: int, user: int, alias: int) -> list[int]:
    """Returns their games in it, which must follow in the same transaction."""
    await session.write("UPDATE entrants SET user = ? WHERE (league, user) = (?, ?)", alias, league_id, user)
    sql = "SELECT id FROM games CROSS JOIN seats ON game_id = id WHERE (league, user) = (?, ?)"
    return [game_id for (game_id,) in await session.all(sql, league_id, user)]


async def answer_alerts(session: Session, league_id: int, users: Iterable[int], now: float) -> None:
    sql = "UPDATE alerts SET answered = 1, due_at = ? WHERE (league, user) = (?, ?) AND NOT answered"
    await session.many(sql, ((now, league_id, user) for user in users))


async def fixtures(session: Session, league_id: int) -> list[Fixture]:
    rows = await session.all(
        """SELECT games.id, status, closed_for, coalesce(seats.user, alias),
           coalesce(place, 0), coalesce(score, 0), seats.resigned > 0, coalesce(took_part, 1), EXISTS (
               SELECT 1 FROM moves WHERE (game_id, seat) = (games.id, seats.seat)
               AND made_by IN ('player', 'plan')
           )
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


async def following(session: Session, league: League) -> League | None:
    sql = "SELECT min(id) FROM leagues WHERE (guild, game) = (?, ?) AND id > ?"
    league_id = await session.value(sql, league.guild, league.game, league.id)
    return await load(session, league_id) if league_id else None


async def most_wanted(session: Session, guild: int, game: str | None, near: float) -> int | None:
    """One that is being played, or starts by `near`, or else the latest to have finished."""
    league_id: int | None = await session.value(
        """SELECT id FROM leagues WHERE guild = ?1 AND (?2 IS NULL OR game = ?2)
           AND stage IN ('playing', 'sign-up', 'finished')
           ORDER BY starts_at > ?3, stage != 'playing', stage != 'sign-up', id DESC LIMIT 1""",
        guild,
        game,
        near,
    )
    return league_id


async def every(session: Session, guild: int) -> list[Listing]:
    """The latest first."""
    sql = """SELECT id, game, season FROM leagues
             WHERE guild = ? AND stage IN ('playing', 'sign-up', 'finished') ORDER BY id DESC"""
    return [Listing(*row) for row in await session.all(sql, guild)]
