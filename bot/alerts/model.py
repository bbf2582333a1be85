"""An alert's way to its owner and out again: when it is next due, by which means, and after a fault."""

from enum import StrEnum
from math import inf
from typing import NamedTuple

from bot.alerts.retry import Fault
from bot.chat.prefs import Notify
from bot.times import DAY

GAME = "game"  # a kind of subject
_NEWS_STANDS = 30 * DAY  # unless it is looked at sooner


class Topic(StrEnum):
    """A game's, in the order that a message tells them. The values are stored. Any other topic is news."""

    NUDGE = "nudge"
    REMINDER = "reminder"
    TURN = "turn"
    INVITED = "invited"
    READY = "ready"  # to the host of a complete lobby that can't start itself
    OPEN_LOBBY = "open lobby"  # to a role
    HELD = "held"  # the stand-in keeps the seat
    # The rest are news.
    ENDED = "ended"
    CLOSING = "closing"  # it has been abandoned
    SUSPENDED = "suspended"
    MISSING = "missing"  # another player
    CANCEL_ASKED = "cancel asked"
    HOLIDAY = "holiday"
    STOOD_IN = "stood in"
    COMPUTER_SEATED = "computer seated"
    STARTED = "started"
    DECLINED = "declined"
    REMOVED = "removed"


CALLS = (Topic.NUDGE, Topic.REMINDER, Topic.TURN)  # to make a move
# These stand until they are acted on. A look at the game answers any other.
REQUESTS = (*CALLS, Topic.INVITED, Topic.READY, Topic.OPEN_LOBBY, Topic.HELD)


class Alert(NamedTuple):
    subject: str  # its kind: GAME, or a feature's
    subject_id: int
    user: int  # or a role
    topic: str
    not_before: float
    due_at: float | None = None  # when it next needs the bot
    answered: bool = False  # all that is left is to take it out of its message
    means: Notify | None = None  # None: as its owner chooses
    batch: str | None = None  # shared by the alerts of one message, from before that is sent
    channel: int | None = None
    message: int | None = None
    failures: int = 0
    is_read: bool = False  # its owner has tapped on something since its message was sent
    id: int | None = None  # until it is stored

    @property
    def lapses_at(self) -> float | None:
        return None if self.topic in REQUESTS else self.not_before + _NEWS_STANDS

    def is_due(self, now: float) -> bool:
        return self.due_at is not None and self.due_at <= now

    def is_over(self, now: float) -> bool:
        return self.answered or (self.lapses_at or inf) <= now

    def as_answered(self, now: float) -> "Alert":
        return self._replace(answered=True, due_at=now)

    def to_send_by(self, means: Notify | None, at: float) -> "Alert":
        return self._replace(batch=None, means=means, channel=None, message=None, due_at=at, is_read=False)

    def replaces(self, old: "Alert") -> bool:
        """Whether, now that it has been sent, it says all that an earlier one did."""
        is_same = self.topic == old.topic or (self.topic in CALLS and old.topic in CALLS)
        is_same_subject = (self.subject, self.subject_id) == (old.subject, old.subject_id)
        return (is_same or old.topic == Topic.STARTED) and is_same_subject and old.message is not None


def around_automod(alert: Alert, fault: Fault, now: float) -> Alert | None:
    """AutoMod doesn't read direct messages. None if that way has been tried, or isn't open."""
    if not fault.is_blocked or alert.message or alert.failures or alert.topic == Topic.OPEN_LOBBY:
        return None
    return alert._replace(failures=1).to_send_by(Notify.DM, now)


def failed(alert: Alert, fault: Fault, can_move: bool, now: float) -> Alert | None:
    """None if it is given up. `can_move` says whether its owner could have it posted somewhere else."""
    failures, retry_at = alert.failures, fault.retry_at(alert.failures, now)
    alert = alert._replace(failures=failures + 1, due_at=retry_at)
    if not fault.is_lasting:  # it may have arrived all the same, so the same message is tried again
        return alert
    if alert.message:
        return None if alert.answered and fault.is_final(failures) else alert
    if alert.is_over(now):
        return None
    if alert.means is not Notify.MENTION:
        return alert.to_send_by(Notify.MENTION, now)
    if can_move:
        return alert.to_send_by(None, retry_at)
    return alert.to_send_by(Notify.DM, retry_at if failures else now)
