"""The limits on opening games, joining them and inviting people, checked inside the transaction."""

from collections.abc import Sequence
from dataclasses import replace

from bot.limits import GAMES_PER_PERSON, GAMES_PER_SERVER, Refusal
from bot.store import departures, games, invitations, members, people
from bot.store.database import Session
from bot.tables.invitations import Unaccepted, limit_reached
from bot.tables.model import Invitation, Table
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
    if await departures.is_being_forgotten(session, user):
        raise Refusal("I'm still erasing what I held about you. Try again in a moment.")
    await members.save(session, guild, user, member)


async def why_not_invited(
    session: Session, table: Table, guest: Invitation, sent: Sequence[Unaccepted] = ()
) -> str:
    """Or "". A block reads the same as taking no invitations at all."""
    user, name = guest.user, escaped(guest.name)
    if await members.is_barred(session, user, table.guild):
        return f"{name} can't play in this server."
    takes_them = (await people.prefs(session, [user]))[user].invitations
    is_blocked = table.host in await people.blocked_by(session, user)
    if not takes_them or is_blocked or await departures.is_being_forgotten(session, user):
        return f"{name} can't be invited just now."
    recent = await invitations.unaccepted(session, table.host, user, since=(guest.sent_at or 0) - DAY)
    return limit_reached(table.host, guest, [*recent, *sent])


async def admit(session: Session, old: Table, new: Table) -> Table:
    """For each person whom a change seats or invites. A namesake is seated with their username."""
    for user, number in new.people.items():
        if user not in old.people:
            seat = new.seats[number]
            await enrol(session, new.guild, user, member := members.Member(seat.name, seat.username))
            name = await members.shown_name(session, new.guild, user, member)
            new = new.with_seat(number, replace(seat, name=name))
            if user != new.host:
                await _check_person(session, user)
    sent: list[Unaccepted] = []
    for user, invitation in new.invited.items():
        if user not in old.invited:
            if reason := await why_not_invited(session, new, invitation, sent):
                raise Refusal(reason)
            sent.append(Unaccepted(new.host, user, invitation.answer))
    return new
