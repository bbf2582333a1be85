"""Inviting people, within limits that keep it from being a way to pester."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.limits import INVITATIONS_BETWEEN, INVITATIONS_FROM, INVITATIONS_TO, Refusal
from bot.play.model import lobby
from bot.play.model.table import Answer, Invitation, Table
from bot.text import escaped
from render.text import counted


class Unaccepted(NamedTuple):
    """An invitation of the past day that didn't end in a seat."""

    host: int | None
    user: int
    answer: Answer


def invite(table: Table, host: int, guests: Sequence[Invitation]) -> Table:
    """Hold a seat for each of them, and close the lobby to others."""
    lobby.check_host(table, host)
    for guest in guests:
        if guest.user in table.people:
            raise Refusal(f"{escaped(guest.name)} is already seated.")
        if (earlier := lobby.invitation_of(table, guest.user)) and earlier.sent_at:
            raise Refusal(f"{escaped(guest.name)} has already been invited to this game.")
    if len(guests) > (free := lobby.free_seats(table)):
        raise Refusal(f"This table has {counted(free, 'free seat')}, so nobody was invited.")
    for guest in guests:
        table = lobby.with_invitation(table, guest)
    return table.edit_guests(invite_only=True)


def limit_reached(host: int | None, invitation: Invitation, recent: Sequence[Unaccepted]) -> str:
    """In words, or ""."""
    name = escaped(invitation.name)
    between = [each.answer for each in recent if (each.host, each.user) == (host, invitation.user)]
    if Answer.DECLINED in between:
        return f"{name} declined a game with you in the past day. They can still invite you."
    if len(between) >= INVITATIONS_BETWEEN:
        return (
            f"You've invited {name} {INVITATIONS_BETWEEN} times in the past day without their joining, "
            "which is the limit."
        )
    if sum(each.host == host for each in recent) >= INVITATIONS_FROM:
        return (
            f"You've sent {INVITATIONS_FROM} invitations in the past day that weren't accepted, "
            "which is the limit."
        )
    if sum(each.user == invitation.user for each in recent) >= INVITATIONS_TO:
        return f"{name} has had as many invitations as one day allows."
    return ""
