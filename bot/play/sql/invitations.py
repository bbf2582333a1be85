"""Invitations and blocks, in and out of their rows."""

from collections.abc import Iterable

from bot.limits import BLOCKS, Refusal
from bot.play.model.pestering import Unaccepted
from bot.play.model.seat import Answer, Invitation
from bot.store.database import Session, marks
from render.language import tr

_COLUMNS = "user, name, sent_at, answer, is_rematch, username"


async def of_game(session: Session, game_id: int) -> tuple[Invitation, ...]:
    rows = await session.all(f"SELECT {_COLUMNS} FROM invitations WHERE game_id = ? ORDER BY rowid", game_id)
    return tuple(Invitation(user, name, at, Answer(answer), *rest) for user, name, at, answer, *rest in rows)


async def replace_all(session: Session, game_id: int, invitations: Iterable[Invitation]) -> None:
    await session.write("DELETE FROM invitations WHERE game_id = ?", game_id)
    sql = f"INSERT INTO invitations (game_id, {_COLUMNS}) VALUES ({marks(7)})"
    await session.many(sql, ((game_id, *each) for each in invitations))


async def unaccepted(session: Session, host: int | None, user: int, since: float) -> list[Unaccepted]:
    """Those from this host, and those to this user."""
    sql = """SELECT host, user, answer FROM invitations CROSS JOIN games ON games.id = game_id
             WHERE sent_at > ? AND answer != 'joined' AND (host = ? OR user = ?)"""
    rows = await session.all(sql, since, host, user)
    return [Unaccepted(by, to, Answer(answer)) for by, to, answer in rows]


async def blocked_by(session: Session, user: int) -> dict[int, str]:
    """The latest first, each with their username, or "" if they have been forgotten."""
    sql = """SELECT blocked, coalesce((SELECT max(username) FROM members WHERE user = blocked), '')
             FROM blocks WHERE user = ? ORDER BY rowid DESC"""
    return dict(await session.all(sql, user))


async def add_block(session: Session, user: int, other: int) -> None:
    if len(await blocked_by(session, user)) >= BLOCKS:
        raise Refusal(
            tr("You've blocked {most} people, the limit. `/settings` can stop all invitations.", most=BLOCKS)
        )
    await session.write("INSERT OR IGNORE INTO blocks VALUES (?, ?)", user, other)


async def lift_block(session: Session, user: int, other: int) -> None:
    await session.write("DELETE FROM blocks WHERE (user, blocked) = (?, ?)", user, other)
