"""The limits that keep inviting from being a way to pester."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.limits import INVITATIONS_BETWEEN, INVITATIONS_FROM, INVITATIONS_TO
from bot.play.model.seat import Answer, Invitation
from bot.text import escaped
from render.language import tr


class Unaccepted(NamedTuple):
    """An invitation of the past day that didn't end in a seat."""

    host: int | None
    user: int
    answer: Answer


def limit_reached(host: int | None, invitation: Invitation, recent: Sequence[Unaccepted]) -> str:
    """Which one, in words, or nothing."""
    name = escaped(invitation.name)
    between = [each.answer for each in recent if (each.host, each.user) == (host, invitation.user)]
    if Answer.DECLINED in between:
        return tr("{name} declined a game with you in the past day. They can still invite you.", name=name)
    if len(between) >= INVITATIONS_BETWEEN:
        return tr(
            "You've invited {name} {most} times in the past day without their joining, which is the limit.",
            name=name,
            most=INVITATIONS_BETWEEN,
        )
    if sum(each.host == host for each in recent) >= INVITATIONS_FROM:
        return tr(
            "You've sent {most} invitations in the past day that weren't accepted, which is the limit.",
            most=INVITATIONS_FROM,
        )
    if sum(each.user == invitation.user for each in recent) >= INVITATIONS_TO:
        return tr("{name} has had as many invitations as one day allows.", name=name)
    return ""
