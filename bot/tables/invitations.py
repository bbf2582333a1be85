"""Inviting people, within limits that keep it from being a way to pester."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.limits import INVITATIONS_BETWEEN, INVITATIONS_FROM, INVITATIONS_TO, Refusal
from bot.tables import lobby
from bot.tables.model import Answer, Invitation, Table
from bot.text import escaped
from render.text import counted


class Unaccepted(NamedTuple):
    """An invitation of the past day that didn't end in a seat."""

    host: int | None
    user: int
    answer: Answer


def invite(table: Table, host: int, names: Mapping[int, str], now: float, is_rematch: bool = False) -> Table:
    """Hold a seat for each of these users, and close the lobby to others."""
    lobby.check_host(table, host)
    for user, name in names.items():
        if user in table.people:
            raise Refusal(f"{escaped(name)} is already seated.")
        if (earlier := lobby.invitation_of(table, user)) and earlier.sent_at:
            raise Refusal(f"{escaped(name)} has already been invited to this game.")
    if len(names) > (free := lobby.free_seats(table)):
        raise Refusal(f"This table has {counted(free, 'free seat')}, so nobody was invited.")
    for user, name in names.items():
        table = lobby.with_invitation(table, Invitation(user, name, now, is_rematch=is_rematch))
    return replace(table, invite_only=True)


def check_limits(host: int | None, invitation: Invitation, recent: Sequence[Unaccepted]) -> None:
    name = escaped(invitation.name)
    between = [each.answer for each in recent if (each.host, each.user) == (host, invitation.user)]
    if Answer.DECLINED in between:
        raise Refusal(f"{name} declined a game with you in the past day. They can still invite you.")
    if len(between) >= INVITATIONS_BETWEEN:
        raise Refusal(
            f"You've invited {name} {INVITATIONS_BETWEEN} times in the past day without their joining, "
            "which is the limit."
        )
    if sum(each.host == host for each in recent) >= INVITATIONS_FROM:
        raise Refusal(
            f"You've sent {INVITATIONS_FROM} invitations in the past day that weren't accepted, "
            "which is the limit."
        )
    if sum(each.user == invitation.user for each in recent) >= INVITATIONS_TO:
        raise Refusal(f"{name} has had as many invitations as one day allows.")
