"""Invitations in and out of their rows."""

from collections.abc import Iterable

from bot.store.database import Session, marks
from bot.tables.invitations import Unaccepted
from bot.tables.model import Answer, Invitation

_COLUMNS = ", ".join(Invitation._fields)


async def of_game(session: Session, game_id: int) -> tuple[Invitation, ...]:
    rows = await session.all(f"SELECT {_COLUMNS} FROM invitations WHERE game_id = ? ORDER BY rowid", game_id)
    return tuple(
        Invitation(user, name, sent_at, Answer(answer), bool(is_rematch), username)
        for user, name, sent_at, answer, is_rematch, username in rows
    )


async def replace_all(session: Session, game_id: int, invitations: Iterable[Invitation]) -> None:
    await session.write("DELETE FROM invitations WHERE game_id = ?", game_id)
    await session.many(
        f"INSERT INTO invitations (game_id, {_COLUMNS}) VALUES ({marks(1 + len(Invitation._fields))})",
        ((game_id, *each) for each in invitations),
    )


async def unaccepted(session: Session, host: int | None, user: int, since: float) -> list[Unaccepted]:
    """Those from this host, and those to this user."""
    rows = await session.all(
        """SELECT host, user, answer FROM invitations CROSS JOIN games ON games.id = game_id
           WHERE sent_at > ? AND answer != 'joined' AND (host = ? OR user = ?)""",
        since,
        host,
        user,
    )
    return [Unaccepted(host, user, Answer(answer)) for host, user, answer in rows]


async def awaiting(session: Session, user: int, guild: int | None = None) -> list[int]:
    """The lobbies that hold a seat for someone."""
    rows = await session.all(
        """SELECT game_id FROM invitations CROSS JOIN games ON games.id = game_id
           WHERE user = ?1 AND answer = 'awaited' AND status = 'lobby' AND (?2 IS NULL OR guild = ?2)
           ORDER BY game_id""",
        user,
        guild,
    )
    return [game_id for (game_id,) in rows]
