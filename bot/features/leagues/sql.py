"""Leagues in and out of their rows."""

import json
from dataclasses import replace
from itertools import groupby

from bot.alerts import sql as alerts
from bot.features.leagues.model import LEAGUE, SIGN_UP, Correction, Entrant, League, Listing, Stage, league_of
from bot.features.leagues.standings import Fixture, Showing
from bot.play.model.pace import Pace
from bot.play.model.table import Closed, MadeBy, Status, Table
from bot.play.sql import members, servers
from bot.store.database import Due, Session, marks
from bot.text import ANONYMOUS

ACT = Due("leagues", "act_at", is_deadline=True)
POST = Due("leagues", "post_at")
_COLUMNS = """guild, game, players, pace, options, repeats, season, stage, starts_at, ends_at,
    downtime, correction, version, channel, message, shown, is_announced, failures, act_at, post_at"""
_NAMES = _COLUMNS.replace(",", " ").split()
_ENTRANT = "seed, division, has_withdrawn, is_barred, is_champion, step"
_ITS_GAMES = "origin = 'league' AND (games.guild, origin_key) = (?, ?)"


async def load(session: Session, league_id: int) -> League | None:
    if not (row := await session.one(f"SELECT {_COLUMNS} FROM leagues WHERE id = ?", league_id)):
        return None
    own = dict(zip(_NAMES, row, strict=True))
    own |= {"pace": Pace(own["pace"]), "stage": Stage(own["stage"]), "options": json.loads(own["options"])}
    own["correction"] = own["correction"] and Correction(own["correction"])
    sql = f"""SELECT entrants.user, coalesce(name, ?), coalesce(username, ''), {_ENTRANT}
              FROM entrants LEFT JOIN named ON (named.user, named.guild) = (entrants.user, ?)
              WHERE league = ? ORDER BY entrants.rowid"""
    entrants = await session.all(sql, ANONYMOUS, own["guild"], league_id)
    return League(id=league_id, **own, entrants=tuple(Entrant(*each) for each in entrants))


async def save(session: Session, league: League) -> League:
    """Returns it with its id."""
    values = [json.dumps(league.options) if name == "options" else getattr(league, name) for name in _NAMES]
    if league.id:
        sql = f"UPDATE leagues SET ({_COLUMNS}) = ({marks(20)}) WHERE id = ?"
        await session.write(sql, *values, league.id)
    else:
        await servers.add(session, league.guild)
        league = replace(league, id=await session.next_id("leagues"))
        await session.write(f"INSERT INTO leagues (id, {_COLUMNS}) VALUES ({marks(21)})", league.id, *values)
    await session.write("DELETE FROM entrants WHERE league = ?", league.id)
    sql = f"INSERT INTO entrants (league, user, {_ENTRANT}) VALUES ({marks(8)})"
    await session.many(sql, ((league.id, user, *rest) for user, _, _, *rest in league.entrants))
    session.wake(ACT, POST)
    return league


async def game_ended(session: Session, table: Table, now: float) -> Table:
    """Its league's standings have changed, and it may be over."""
    if league_id := league_of(table):
        sql = """UPDATE leagues SET version = version + 1, act_at = ?,
                 correction = iif(stage = 'finished', ?, NULL) WHERE id = ?"""
        await session.write(sql, now, Correction.VOIDED, league_id)
        session.wake(ACT)
    return table


async def moved(session: Session, old: Table, new: Table, now: float) -> None:
    """Whoever makes their first move knows that the season has started."""
    if league_id := league_of(new):
        before = {entry.seat for entry in old.log if entry.by is MadeBy.PLAYER}
        after = {entry.seat for entry in new.log if entry.by is MadeBy.PLAYER}
        if users := [new.seats[seat].user or 0 for seat in after - before]:
            await alerts.answer_news(session, LEAGUE, league_id, users, now)


async def note_bar(session: Session, guild: int, user: int, now: float) -> None:
    """In each season that they have played in there."""
    is_barred = await members.is_barred(session, user, guild)
    theirs = """SELECT league FROM entrants JOIN leagues ON id = league
                WHERE (user, guild) = (?1, ?2) AND division"""
    sql = f"UPDATE entrants SET is_barred = ?3 WHERE user = ?1 AND league IN ({theirs})"
    await session.write(sql, user, guild, is_barred)
    sql = f"""UPDATE leagues SET version = version + 1, act_at = ?3, correction = ?4
              WHERE stage = 'finished' AND id IN ({theirs})"""
    await session.write(sql, user, guild, now, Correction.BARRED if is_barred else Correction.READMITTED)
    session.wake(ACT)


async def redraw(session: Session, league_id: int, now: float) -> None:
    await session.write("UPDATE leagues SET version = version + 1, post_at = ? WHERE id = ?", now, league_id)
    await alerts.redraw(session, LEAGUE, [league_id], now)
    session.wake(POST)


async def redraw_for(session: Session, guild: int, user: int, now: float) -> None:
    for league_id in await open_for(session, user, guild):
        await redraw(session, league_id, now)


async def redraw_open(session: Session, now: float) -> None:
    sql = "UPDATE leagues SET version = version + 1, post_at = ? WHERE stage IN ('sign-up', 'playing')"
    await session.write(sql, now)


async def purge(session: Session, guild: int) -> None:
    deleted = await session.column("DELETE FROM leagues WHERE guild = ? RETURNING id", guild)
    await alerts.purge(session, LEAGUE, deleted)


async def entered_by(session: Session, user: int) -> list[int]:
    return await session.column("SELECT league FROM entrants WHERE user = ?", user)


async def anonymise(session: Session, league: League, user: int, alias: int) -> list[int]:
    """Returns their games in it, which must follow in the same transaction."""
    await session.write("UPDATE entrants SET user = ? WHERE (league, user) = (?, ?)", alias, league.id, user)
    sql = f"SELECT id FROM games CROSS JOIN seats ON game_id = id WHERE {_ITS_GAMES} AND user = ?"
    return await session.column(sql, league.guild, league.id, user)


async def fixtures(session: Session, league: League) -> list[Fixture]:
    sql = f"""SELECT games.id, status, closed_for, coalesce(seats.user, alias),
              coalesce(place, 0), coalesce(score, 0), seats.resigned > 0, coalesce(took_part, 1), EXISTS (
                  SELECT 1 FROM moves WHERE (game_id, seat) = (games.id, seats.seat)
                  AND made_by IN ('player', 'plan')
              )
              FROM games CROSS JOIN seats ON game_id = games.id LEFT JOIN results USING (game_id, seat)
              WHERE {_ITS_GAMES} ORDER BY games.id, seat"""
    rows = await session.all(sql, league.guild, league.id)
    return [
        Fixture(game_id, Status(status), why and Closed(why), [Showing(*row[3:]) for row in seats])
        for (game_id, status, why), seats in groupby(rows, lambda row: row[:3])
    ]


async def open_one(session: Session, guild: int, game: str) -> int | None:
    sql = "SELECT id FROM leagues WHERE (guild, game) = (?, ?) AND stage IN ('sign-up', 'playing')"
    return await session.value(sql, guild, game) or None


async def open_for(session: Session, user: int, guild: int | None) -> list[int]:
    sql = """SELECT id FROM entrants CROSS JOIN leagues ON id = league
             WHERE user = ?1 AND (?2 IS NULL OR guild = ?2) AND stage IN ('sign-up', 'playing')"""
    return await session.column(sql, user, guild)


async def last_season(session: Session, guild: int, game: str) -> int:
    sql = "SELECT max(season) FROM leagues WHERE (guild, game) = (?, ?) AND stage = 'finished'"
    return await session.value(sql, guild, game) or 0


async def following(session: Session, league: League) -> League | None:
    sql = "SELECT min(id) FROM leagues WHERE (guild, game) = (?, ?) AND id > ?"
    league_id = await session.value(sql, league.guild, league.game, league.id)
    return await load(session, league_id) if league_id else None


async def most_wanted(session: Session, guild: int, game: str | None, now: float) -> int | None:
    """One that is being played or is near. Until then, the last one's standings are what people want."""
    sql = """SELECT id FROM leagues WHERE guild = ?1 AND (?2 IS NULL OR game = ?2)
             AND stage IN ('playing', 'sign-up', 'finished')
             ORDER BY starts_at > ?3, stage != 'playing', stage != 'sign-up', id DESC LIMIT 1"""
    return await session.value(sql, guild, game, now + SIGN_UP) or None


async def every(session: Session, guild: int) -> list[Listing]:
    """The latest first."""
    sql = """SELECT id, game, season FROM leagues
             WHERE guild = ? AND stage IN ('playing', 'sign-up', 'finished') ORDER BY id DESC"""
    return [Listing(*row) for row in await session.all(sql, guild)]


async def titles(session: Session, guild: int, user: int) -> dict[str, list[int]]:
    """By game, the seasons that they won."""
    sql = """SELECT game, season FROM entrants CROSS JOIN leagues ON leagues.id = league
             WHERE (user, guild) = (?, ?) AND is_champion ORDER BY game, league"""
    by_game = groupby(await session.all(sql, user, guild), lambda row: row[0])
    return {game: [season for _, season in rows] for game, rows in by_game}


async def last_result_at(session: Session, league: League) -> float:
    sql = f"SELECT max(ended_at) FROM games CROSS JOIN results ON game_id = games.id WHERE {_ITS_GAMES}"
    return await session.value(sql, league.guild, league.id) or 0
