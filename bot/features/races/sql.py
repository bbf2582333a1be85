"""Races in and out of their rows."""

from dataclasses import replace

from bot.alerts import sql as alerts
from bot.alerts.model import Topic
from bot.features.races.model import RACE, Race, Racer, race_of
from bot.play.model.table import Table
from bot.play.sql import invitations, servers
from bot.store.database import Due, Session, marks
from bot.text import ANONYMOUS

ACT = Due("races", "act_at", is_deadline=True)
POST = Due("races", "post_at")
_COLUMNS = """guild, channel, game, revision, hours, invite_only, seed, computer_seed, par, ends_at, downtime,
    is_over, rematch, version, message, shown, shows_end, failures, act_at, post_at"""
_NAMES = _COLUMNS.replace(",", " ").split()
_BETWEEN_EDITS = 10  # seconds, so that old results leave a channel's edits to the games being played


async def load(session: Session, race_id: int) -> Race | None:
    if not (row := await session.one(f"SELECT {_COLUMNS} FROM races WHERE id = ?", race_id)):
        return None
    sql = """SELECT racers.user, coalesce(name, ?), coalesce(username, ''), games.id, mark,
             status = 'playing',
             score - coalesce((SELECT max(score) FROM results WHERE game_id = games.id AND seat > 0), 0),
             coalesce(won, 0), ended_at
             FROM racers CROSS JOIN games ON games.id = racers.game_id
             LEFT JOIN results own ON (own.game_id, seat) = (games.id, 0)
             LEFT JOIN named ON (named.user, named.guild) = (racers.user, games.guild)
             WHERE race = ? ORDER BY racers.id"""
    racers = tuple(Racer(*each) for each in await session.all(sql, ANONYMOUS, race_id))
    invited = await invitations.of_game(session, racers[0].game_id) if racers else ()
    return Race(id=race_id, **dict(zip(_NAMES, row, strict=True)), racers=racers, invitations=invited)


async def save(session: Session, race: Race) -> Race:
    """Its own row. Returns it with its id."""
    values = [getattr(race, name) for name in _NAMES]
    if race.id:
        await session.write(f"UPDATE races SET ({_COLUMNS}) = ({marks(20)}) WHERE id = ?", *values, race.id)
    else:
        await servers.add(session, race.guild)
        race = replace(race, id=await session.next_id("races"))
        await session.write(f"INSERT INTO races (id, {_COLUMNS}) VALUES ({marks(21)})", race.id, *values)
    session.wake(ACT, POST)
    return race


async def add_racer(session: Session, race: Race, user: int, game_id: int) -> None:
    sql = "INSERT INTO racers (race, user, game_id, mark) VALUES (?, ?, ?, ?)"
    await session.write(sql, race.id, user, game_id, race.mark_of(user))


async def set_places(session: Session, race: Race) -> None:
    """From now on, others can look its attempts up."""
    places = ((race.place(each) if race.is_contest else None, each.game_id) for each in race.racers)
    await session.many("UPDATE racers SET mark = NULL, place = ? WHERE game_id = ?", places)
    sql = "UPDATE games SET shared = 1 WHERE id IN (SELECT game_id FROM racers WHERE race = ?)"
    await session.write(sql, race.id)


async def game_ended(session: Session, table: Table, now: float) -> Table:
    """Its race may be over."""
    if race_id := race_of(table):
        sql = "UPDATE races SET version = version + 1, act_at = ? WHERE id = ?"
        await session.write(sql, now, race_id)
        await alerts.answer(session, RACE, race_id, lambda each: each.user == table.host, now)
        session.wake(ACT)
    return table


async def _redraw(session: Session, race_ids: list[int], now: float) -> None:
    times = ((now + turn * _BETWEEN_EDITS, each) for turn, each in enumerate(race_ids))
    await session.many("UPDATE races SET version = version + 1, post_at = ? WHERE id = ?", times)
    await alerts.redraw(session, RACE, race_ids, now)
    session.wake(POST)


async def redraw_for(session: Session, guild: int, user: int, now: float) -> None:
    sql = """SELECT race FROM races CROSS JOIN racers ON race = races.id
             WHERE (guild, is_over, user) = (?, 0, ?)"""
    await _redraw(session, await session.column(sql, guild, user), now)


async def after_outage(session: Session, now: float) -> None:
    """Deadlines have moved, and reminders go with them."""
    await _redraw(session, await session.column("SELECT id FROM races WHERE act_at IS NOT NULL"), now)
    lost = now - (await session.fact("alive") or now)
    sql = """UPDATE alerts SET not_before = not_before + ?1, due_at = not_before + ?1
             WHERE (subject, topic) = (?2, ?3) AND batch IS NULL AND NOT answered"""
    await session.write(sql, lost, RACE, Topic.REMINDER)


async def forget(session: Session, user: int, alias: int, now: float) -> None:
    theirs = await session.column("UPDATE racers SET user = ? WHERE user = ? RETURNING race", alias, user)
    await _redraw(session, sorted(theirs, reverse=True), now)


async def purge(session: Session, guild: int) -> None:
    await alerts.purge(
        session, RACE, await session.column("DELETE FROM races WHERE guild = ? RETURNING id", guild)
    )


async def open_in(session: Session, guild: int) -> list[int]:
    return await session.column("SELECT id FROM races WHERE (guild, is_over) = (?, 0) ORDER BY id", guild)


async def inviting(session: Session, user: int, guild: int | None) -> list[int]:
    sql = """SELECT race FROM invitations CROSS JOIN racers USING (game_id)
             CROSS JOIN races ON races.id = race
             WHERE invitations.user = ?1 AND answer = 'awaited' AND NOT is_over
             AND (?2 IS NULL OR guild = ?2)"""
    return await session.column(sql, user, guild)


async def record(session: Session, guild: int, user: int) -> list[tuple[str, int, int]]:
    """Each game, with how many races of it they have won and been in."""
    sql = """SELECT game, sum(place = 1), count(*) FROM racers CROSS JOIN races ON races.id = race
             WHERE (user, guild) = (?, ?) AND place GROUP BY game"""
    return await session.all(sql, user, guild)


async def head_to_head(session: Session, guild: int, user: int, other: int) -> list[int]:
    """How often the first came ahead, level and behind."""
    sql = """SELECT total(mine.place < theirs.place), total(mine.place = theirs.place),
             total(mine.place > theirs.place)
             FROM racers mine CROSS JOIN racers theirs USING (race) CROSS JOIN races ON races.id = race
             WHERE (mine.user, theirs.user, guild) = (?, ?, ?)"""
    [counts] = await session.all(sql, user, other, guild)
    return [*map(int, counts)]


async def contests(session: Session, guild: int, since: float, until: float) -> int:
    sql = """SELECT count(*) FROM races WHERE (guild, is_over) = (?, 1) AND ends_at >= ? AND ends_at < ?
             AND EXISTS (SELECT 1 FROM racers WHERE race = races.id AND place)"""
    return int(await session.value(sql, guild, since, until))
