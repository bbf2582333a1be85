"""The limits on opening games, joining them and inviting people, checked inside the transaction."""

from bot.limits import GAMES_PER_PERSON, GAMES_PER_SERVER, Refusal
from bot.store import games, invitations, members
from bot.store.database import Session
from bot.tables.invitations import Unaccepted, check_limits
from bot.tables.model import Table
from bot.tables.origins import DailyDeal
from bot.tables.pace import DAY
from bot.text import escaped


async def _check_person(session: Session, user: int) -> None:
    if len(await games.held_by(session, user)) >= GAMES_PER_PERSON:
        raise Refusal(f"You have {GAMES_PER_PERSON} open games, which is the limit. `/games` lists them.")


async def check_room(session: Session, table: Table) -> None:
    """For a new table."""
    assert table.host is not None
    if await games.count_in(session, table.guild) >= GAMES_PER_SERVER:
        raise Refusal(f"This server has {GAMES_PER_SERVER} open games, which is the limit.")
    await _check_person(session, table.host)
    origin = table.origin
    if isinstance(origin, DailyDeal) and await games.daily_of(session, table.host, table.game, origin.day):
        raise Refusal("You've already started today's deal. Run the command again to open it.")


async def enrol(session: Session, guild: int, user: int, member: members.Member) -> None:
    """For someone who is about to play in a server."""
    if await members.is_barred(session, user, guild):
        raise Refusal("A manager has barred you from games in this server.")
    await members.save(session, guild, user, member)


async def admit(session: Session, old: Table, new: Table, now: float) -> None:
    """For each person whom a change seats or invites."""
    for user, number in new.people.items():
        if user not in old.people:
            seat = new.seats[number]
            await enrol(session, new.guild, user, members.Member(seat.name, seat.username))
            if user != new.host and not new.origin.is_arranged:
                await _check_person(session, user)
    sent: list[Unaccepted] = []
    for user, invitation in new.invited.items():
        if user not in old.invited:
            if await members.is_barred(session, user, new.guild):
                raise Refusal(f"{escaped(invitation.name)} can't play in this server.")
            recent = await invitations.unaccepted(session, new.host, user, since=now - DAY)
            check_limits(new.host, invitation, [*recent, *sent])
            sent.append(Unaccepted(new.host, user, invitation.answer))
