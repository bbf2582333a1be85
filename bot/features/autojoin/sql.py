"""Standing challenges in and out of their rows."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.alerts import sql as alerts
from bot.features.autojoin.model import AUTOJOIN, GAP, Autojoin, Pause
from bot.play.model.seat import MISSES
from bot.play.model.table import Table
from bot.store.database import Due, Session, marks

MATCH = Due("guilds", "match_at", is_deadline=True)
_COLUMNS = "user, guild, game, channel, games, tapped_at, seated_at, unanswered, paused_for, id"
_WITH_PEOPLE = "status = 'playing' AND channel IS NOT NULL AND origin IS NOT 'alone'"


async def _where(session: Session, condition: str, *values: object) -> list[Autojoin]:
    rows = await session.all(
        f"SELECT {_COLUMNS} FROM autojoins WHERE {condition} ORDER BY seated_at, id", *values
    )
    found = (Autojoin(*row) for row in rows)
    return [each._replace(paused_for=each.paused_for and Pause(each.paused_for)) for each in found]


async def load(session: Session, row: int | None) -> Autojoin | None:
    return next(iter(await _where(session, "id = ?", row)), None)


async def of_person(session: Session, user: int, guild: int | None) -> list[Autojoin]:
    return await _where(session, "user = ?1 AND (?2 IS NULL OR guild = ?2)", user, guild)


async def watched_in(session: Session, guild: int) -> list[Autojoin]:
    """Those that are running or waiting out a holiday, whoever has waited longest first."""
    return await _where(session, "guild = ? AND (paused_for IS NULL OR paused_for = ?)", guild, Pause.HOLIDAY)


async def save(session: Session, rows: Iterable[Autojoin]) -> None:
    await session.many(f"INSERT OR REPLACE INTO autojoins ({_COLUMNS}) VALUES ({marks(10)})", rows)


async def delete(session: Session, rows: Sequence[Autojoin], now: float) -> None:
    await answer_alerts(session, rows, now)
    await session.many("DELETE FROM autojoins WHERE id = ?", ((each.id,) for each in rows))


async def paused_with(session: Session, own: Autojoin) -> list[Autojoin]:
    """Those that one alert tells of, with this one."""
    return await _where(session, "(user, guild, paused_for) = (?, ?, ?)", own.user, own.guild, own.paused_for)


async def delete_game(session: Session, guild: int, user: int, game: str, now: float) -> None:
    """Its alert passes to any other that was paused with it."""
    for own in await _where(session, "(user, guild, game) = (?, ?, ?)", user, guild, game):
        for other in [each for each in await paused_with(session, own) if each != own][:1]:
            sql = "UPDATE alerts SET subject_id = ? WHERE (subject, subject_id) = (?, ?)"
            await session.write(sql, other.id, AUTOJOIN, own.id)
            await alerts.redraw(session, AUTOJOIN, [other.id or 0], now)
        await delete(session, [own], now)


async def answer_alerts(session: Session, rows: Iterable[Autojoin], now: float) -> None:
    for each in rows:
        await alerts.answer_news(session, AUTOJOIN, each.id or 0, [each.user], now)


async def pause(session: Session, rows: Sequence[Autojoin], why: Pause, now: float) -> None:
    """One person's, in one server. They are told once, however many there are."""
    if fresh := [
        each for each in rows if each.paused_for in (None, Pause.HOLIDAY) and each.paused_for != why
    ]:
        await answer_alerts(session, fresh, now)
        await save(session, (each._replace(paused_for=why) for each in fresh))
        await alerts.add(session, AUTOJOIN, fresh[0].id or 0, [fresh[0].user], why, now)


async def look_by(session: Session, guild: int, at: float) -> None:
    await session.write(
        "UPDATE guilds SET match_at = min(coalesce(match_at, ?1), ?1) WHERE id = ?2", at, guild
    )
    session.wake(MATCH)


async def look_next(session: Session, guild: int, at: float) -> None:
    """Or never, once nothing there is watched."""
    next_at = at if await watched_in(session, guild) else None
    await session.write("UPDATE guilds SET match_at = ? WHERE id = ?", next_at, guild)


async def note_tap(session: Session, user: int, now: float) -> None:
    await session.write("UPDATE autojoins SET (tapped_at, unanswered) = (?, 0) WHERE user = ?", now, user)


async def moved(session: Session, old: Table, new: Table, now: float) -> None:
    for was, seat in zip(old.seats, new.seats, strict=False):
        if seat.user and was.misses < MISSES <= seat.misses:
            await pause(session, await of_person(session, seat.user, new.guild), Pause.SEAT_LOST, now)


async def after_outage(session: Session, now: float) -> None:
    """People may have moved on meanwhile, so each gets one new game at most until they have tapped."""
    await session.write("UPDATE autojoins SET unanswered = max(unanswered, games - 1)")
    await session.write("UPDATE guilds SET match_at = max(match_at, ?) WHERE match_at IS NOT NULL", now + GAP)


async def playing(session: Session, guild: int) -> Counter[tuple[int, str]]:
    """By user and game, their running games with other people, however those began."""
    sql = f"""SELECT user, game FROM games INDEXED BY games_by_guild CROSS JOIN seats ON game_id = id
              WHERE guild = ? AND {_WITH_PEOPLE} AND open"""
    return Counter(await session.all(sql, guild))


async def opponents(session: Session, guild: int, user: int, since: float) -> Counter[int]:
    """How often each has been at their table lately, or is now."""
    sql = """SELECT user FROM seats WHERE game_id IN (
                 SELECT game_id FROM results WHERE (user, guild) = (?1, ?2) AND ended_at > ?3
                 UNION SELECT game_id FROM seats WHERE (user, open) = (?1, 1)
             )"""
    return Counter(await session.column(sql, user, guild, since))


async def blocks(session: Session, user: int) -> set[int]:
    """Whom they block, and who blocks them."""
    sql = "SELECT blocked FROM blocks WHERE user = ?1 UNION SELECT user FROM blocks WHERE blocked = ?1"
    return {*await session.column(sql, user)}


async def purge(session: Session, guild: int) -> None:
    gone = await session.column("DELETE FROM autojoins WHERE guild = ? RETURNING id", guild)
    await alerts.purge(session, AUTOJOIN, gone)
