"""What is kept of servers, and how it is removed."""

from collections.abc import Mapping

from bot.store.database import Session
from bot.tables.pace import Pace
from bot.tables.prefs import ServerPrefs


async def prefs(session: Session, guild: int) -> ServerPrefs:
    threads, pace = await session.one("SELECT threads, pace FROM guilds WHERE id = ?", guild) or (0, None)
    return ServerPrefs(bool(threads), Pace(pace)) if pace else ServerPrefs(bool(threads))


async def set_prefs(session: Session, guild: int, new: ServerPrefs) -> None:
    await session.write("INSERT OR REPLACE INTO guilds (id, threads, pace) VALUES (?, ?, ?)", guild, *new)


async def purge_times(session: Session) -> dict[int, float | None]:
    return dict(await session.all("SELECT id, purge_at FROM guilds"))


async def set_purge_times(session: Session, times: Mapping[int, float | None]) -> None:
    await session.many(
        "UPDATE guilds SET purge_at = ? WHERE id = ?", ((at, guild) for guild, at in times.items())
    )


async def purge_some(session: Session, guild: int, now: float) -> list[int]:
    """Delete a batch of a departed server's games, and after the last the rest of it. Returns their ids."""
    if not await session.value("SELECT purge_at <= ? FROM guilds WHERE id = ?", now, guild):
        return []
    sql = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild = ? LIMIT 100) RETURNING id"
    gone = [game_id for (game_id,) in await session.all(sql, guild)]
    if not gone:
        await session.write("DELETE FROM standings WHERE guild = ?", guild)
        await session.write("DELETE FROM members WHERE guild = ?", guild)
        await session.write("DELETE FROM guilds WHERE id = ?", guild)
    return gone
