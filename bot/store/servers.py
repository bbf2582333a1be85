"""What is kept of servers, and how it is removed."""

from collections.abc import Mapping

from bot.store.database import Session, marks
from bot.store.due_work import Due
from bot.tables.pace import Pace
from bot.tables.prefs import ServerPrefs

_PREFS = ", ".join(ServerPrefs._fields)


async def prefs(session: Session, guild: int) -> ServerPrefs:
    if not (row := await session.one(f"SELECT {_PREFS} FROM guilds WHERE id = ?", guild)):
        return ServerPrefs()
    stored = ServerPrefs(*row)
    pace = Pace(stored.pace or ServerPrefs().pace)
    return stored._replace(threads=bool(stored.threads), pace=pace, at_once=bool(stored.at_once))


async def add(session: Session, guild: int) -> None:
    await session.write("INSERT OR IGNORE INTO guilds (id) VALUES (?)", guild)


async def set_prefs(session: Session, guild: int, new: ServerPrefs) -> None:
    await add(session, guild)
    await session.write(f"UPDATE guilds SET ({_PREFS}) = ({marks(len(new))}) WHERE id = ?", *new, guild)


async def set_post_time(session: Session, guild: int, post: Due, at: float | None) -> None:
    _, column = post.value
    await session.write(f"UPDATE guilds SET {column} = ? WHERE id = ?", at, guild)


async def season(session: Session, guild: int) -> int:
    return await session.value("SELECT season FROM guilds WHERE id = ?", guild) or 1


async def set_season(session: Session, guild: int, number: int) -> None:
    await session.write("UPDATE guilds SET season = ? WHERE id = ?", number, guild)


async def ask_rerating(session: Session, guild: int, now: float) -> None:
    sql = "UPDATE guilds SET rerate_at = ?, corrections = corrections + 1 WHERE id = ?"
    await session.write(sql, now, guild)


async def corrections(session: Session, guild: int) -> int:
    """How often its ratings have been asked for again."""
    return await session.value("SELECT corrections FROM guilds WHERE id = ?", guild) or 0


async def note_rerated(session: Session, guild: int) -> None:
    await session.write("UPDATE guilds SET rerate_at = NULL WHERE id = ?", guild)


async def note_role_ping(session: Session, guild: int, role: int, now: float, unless_since: float) -> bool:
    """False, with nothing noted, if it was pinged since then or is no longer the server's choice."""
    sql = """UPDATE guilds SET role_pinged_at = ?
             WHERE id = ? AND lobby_role = ? AND coalesce(role_pinged_at, 0) <= ? RETURNING id"""
    return bool(await session.value(sql, now, guild, role, unless_since))


async def ids(session: Session) -> list[int]:
    return [guild for (guild,) in await session.all("SELECT id FROM guilds")]


async def purge_times(session: Session) -> dict[int, float | None]:
    return dict(await session.all("SELECT id, purge_at FROM guilds"))


async def set_purge_times(session: Session, times: Mapping[int, float | None], downtime: float) -> None:
    await session.many(
        "UPDATE guilds SET purge_at = ?, downtime = ? WHERE id = ?",
        ((at, downtime, guild) for guild, at in times.items()),
    )


async def credit(session: Session, guild: int, downtime: float) -> None:
    sql = "UPDATE guilds SET purge_at = purge_at + ?1 - downtime, downtime = ?1 WHERE id = ?2"
    await session.write(sql, downtime, guild)


async def purge_some(session: Session, guild: int, now: float) -> list[int]:
    """Delete a batch of a departed server's games, and after the last the rest of it. Returns their ids."""
    if not await session.value("SELECT purge_at <= ? FROM guilds WHERE id = ?", now, guild):
        return []
    sql = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild = ? LIMIT 100) RETURNING id"
    gone = [game_id for (game_id,) in await session.all(sql, guild)]
    if not gone:
        for table in ("standings", "members", "bars", "leagues"):
            await session.write(f"DELETE FROM {table} WHERE guild = ?", guild)
        await session.write("DELETE FROM guilds WHERE id = ?", guild)
    return gone
