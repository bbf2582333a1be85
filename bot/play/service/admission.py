"""The limits on opening games, joining them and inviting people, checked inside the transaction."""

from collections.abc import Sequence

from bot.chat.people import People
from bot.limits import GAMES_PER_PERSON, GAMES_PER_SERVER, Refusal
from bot.play.model.pestering import Unaccepted, limit_reached
from bot.play.model.seat import Invitation
from bot.play.model.table import DIRECT, Table
from bot.play.sql import departures, finding, invitations, members
from bot.store.database import Session
from bot.text import escaped
from bot.times import DAY
from render.language import tr


async def _check_person(session: Session, user: int) -> None:
    if len(await finding.held_by(session, user)) >= GAMES_PER_PERSON:
        raise Refusal(
            tr("You have {most} open games, which is the limit. `/games` lists them.", most=GAMES_PER_PERSON)
        )


async def check_room(session: Session, table: Table, host: int) -> None:
    """For a new table. Private games take none of a server's room."""
    if not table.origin.is_private and await finding.count_public(session, table.guild) >= GAMES_PER_SERVER:
        raise Refusal(tr("This server has {most} open games, which is the limit.", most=GAMES_PER_SERVER))
    await _check_person(session, host)


async def enrol(session: Session, guild: int, user: int, member: members.Member) -> None:
    """For someone who is about to play in a server."""
    if await members.is_barred(session, user, guild):
        raise Refusal(tr("A manager has barred you from games in this server."))
    if await departures.is_being_forgotten(session, user):
        raise Refusal(tr("I'm still erasing what I held about you. Try again in a moment."))
    if guild != DIRECT:
        await members.save(session, guild, user, member)


async def why_not_invited(
    session: Session, people: People, table: Table, guest: Invitation, sent: Sequence[Unaccepted] = ()
) -> str:
    """Or "". A block reads the same as taking no invitations at all."""
    user, name = guest.user, escaped(guest.name)
    if await members.is_barred(session, user, table.guild):
        return tr("{name} can't play in this server.", name=name)
    takes_them = (await people.prefs(user, session)).invitations
    is_blocked = table.host in await invitations.blocked_by(session, user)
    if not takes_them or is_blocked or await departures.is_being_forgotten(session, user):
        return tr("{name} can't be invited just now.", name=name)
    recent = await invitations.unaccepted(session, table.host, user, since=(guest.sent_at or 0) - DAY)
    return limit_reached(table.host, guest, [*recent, *sent])


async def admit(session: Session, people: People, old: Table, new: Table) -> Table:
    """For each person whom a change seats or invites. A namesake is seated with their username."""
    for user, number in new.people.items():
        if user not in old.people:
            seat = new.seats[number]
            await enrol(session, new.guild, user, member := members.Member(seat.name, seat.username))
            name = await members.shown_name(session, new.guild, user, member)
            new = new.edit_seat(number, name=name)
            if user != new.host:
                await _check_person(session, user)
    sent: list[Unaccepted] = []
    for user, invitation in new.invited.items():
        if user not in old.invited:
            if reason := await why_not_invited(session, people, new, invitation, sent):
                raise Refusal(reason)
            sent.append(Unaccepted(new.host, user, invitation.answer))
    return new
