"""Sorting a person's due alerts: which wait, and which message each of the others goes into."""

import secrets
from collections.abc import Sequence
from typing import Protocol

from cachetools import LRUCache
from discord.utils import snowflake_time

from bot.alerts.model import REQUESTS, Alert, Topic
from bot.chat.prefs import Notify, Prefs
from bot.times import HOUR, MINUTE

# These buzz even someone who has an alert standing.
_INSISTENT = (Topic.NUDGE, Topic.REMINDER, Topic.CLOSING, Topic.OPEN_LOBBY)
_NEWS_COVERS = HOUR  # after which nobody can be expected to come back for news alone
_AFTER_REMINDERS = (Topic.STOOD_IN, Topic.HELD)
_IN_FLIGHT = 2  # seconds to wait for a message that is being sent, so as to be edited into it


class Subject(Protocol):
    """What an alert is about, as it stands."""

    @property
    def guild(self) -> int: ...

    @property
    def channel(self) -> int | None:
        """Where its mentions go."""

    @property
    def can_move(self) -> bool:
        """Whether its players can have it posted somewhere else."""

    @property
    def between_calls(self) -> float:
        """How long after one call to move another may buzz. With 0 it is urgent, and all of its alerts do."""

    def free_at(self, user: int) -> float | None:
        """From when someone may be told of it. None until it is ready."""

    def is_played_by(self, user: int) -> bool: ...


class Attention:
    """When each person last tapped, and was last buzzed. Losing it at a restart costs one early call."""

    def __init__(self) -> None:
        self._tapped: LRUCache[int, float] = LRUCache(10_000)
        self._called: LRUCache[int, float] = LRUCache(10_000)
        self._has_read: LRUCache[int, bool] = LRUCache(10_000)

    def tapped(self, user: int, now: float) -> bool:
        """Returns whether an alert may have been sent since their last tap."""
        has_read = self._has_read.get(user, False)
        self._tapped[user], self._has_read[user] = now, True
        return not has_read

    def buzzed(self, alert: Alert, now: float) -> None:
        self._has_read[alert.user] = False
        if alert.topic == Topic.TURN:
            self._called[alert.user] = now

    def may_call_at(self, user: int, apart: float) -> float:
        """Not while they are busy with their other games, nor after each move of a quick exchange."""
        return max(self._tapped.get(user, 0) + MINUTE, self._called.get(user, 0) + apart) if apart else 0


class Batches:
    """One pass over one person's alerts."""

    def __init__(self, own: Sequence[Alert], prefs: Prefs, attention: Attention, now: float) -> None:
        self._own, self._prefs, self._attention, self._now = own, prefs, attention, now
        self._names: dict[int | None, str] = {}  # of new batches, by channel

    def sorted(self, alert: Alert, subject: Subject, means: Notify) -> Alert:
        """Put off, or with its batch. Give it calls to move last, so that they can share another's buzz."""
        if (at := self._send_at(alert, subject, means)) != self._now:
            return alert._replace(due_at=at)
        placed = alert._replace(means=means, channel=subject.channel if means is Notify.MENTION else None)
        if subject.between_calls and (standing := _to_edit_into(placed, self._own, self._now)):
            return placed._replace(batch=standing.batch)
        if subject.between_calls and any(_is_in_flight(each) for each in self._own):
            return alert._replace(due_at=self._now + _IN_FLIGHT)
        if alert.topic == Topic.TURN and means is not Notify.DIGEST and placed.channel not in self._names:
            at = self._attention.may_call_at(alert.user, subject.between_calls)
            if at > self._now:
                return alert._replace(due_at=at)
        return placed._replace(batch=self._names.setdefault(placed.channel, secrets.token_hex(8)))

    def _send_at(self, alert: Alert, subject: Subject, means: Notify) -> float | None:
        """None until its subject is ready."""
        if (free_at := subject.free_at(alert.user)) is None:
            return None
        start = max(alert.not_before, free_at)
        if means is Notify.DIGEST:
            start = self._prefs.next_digest(alert.not_before) or start
        return self._prefs.after(max(start, self._now))


def _is_in_flight(alert: Alert) -> bool:
    return bool(alert.batch) and not (alert.message or alert.failures)


def _to_edit_into(alert: Alert, own: Sequence[Alert], now: float) -> Alert | None:
    """An unread alert whose message can take this one, which has its means and channel, without a buzz."""
    if alert.topic in _INSISTENT or alert.means is Notify.DIGEST:
        return None
    for each in reversed(own):
        is_same_place = each.means is alert.means and alert.channel in (None, each.channel)
        if is_same_place and each.message and not (each.is_read or each.failures or each.is_over(now)):
            is_stale = (
                each.topic == Topic.STARTED or now - snowflake_time(each.message).timestamp() > _NEWS_COVERS
            )
            if each.topic in REQUESTS or alert.topic not in REQUESTS or not is_stale:
                return each
    return None


def is_silent(sending: Sequence[tuple[Alert, Subject]], own: Sequence[Alert]) -> bool:
    """Whether a new message says nothing worth a buzz, or its owner has had one in this absence."""
    for alert, subject in sending:
        if alert.topic in _INSISTENT or alert.means is Notify.DIGEST or not subject.between_calls:
            return False
    topics = {alert.topic for alert, _ in sending}
    unread = (each for each in own if each.message and not (each.is_read or each.answered))
    was_called = any(each.topic in REQUESTS for each in unread) or not topics.isdisjoint(_AFTER_REMINDERS)
    return was_called or topics <= {Topic.STARTED}
