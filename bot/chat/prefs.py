"""A person's settings, and what those mean for time."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.times import MINUTE

_DIGEST_MINUTE = 9 * 60
_SITTING = 15 * MINUTE


class Notify(StrEnum):
    USUAL = "usual"  # by direct message, except in a live game and to someone who has joined no game
    MENTION = "mention"
    DM = "dm"
    DIGEST = "digest"


class Confirm(StrEnum):
    """Which moves are previewed before they are made."""

    COSTLY = "costly"
    ALWAYS = "always"
    NEVER = "never"


class Prefs(NamedTuple):
    zone: str | None = None
    quiet_from: int | None = None  # minutes after local midnight
    quiet_to: int | None = None
    notify: Notify = Notify.USUAL
    away_until: float | None = None
    text_only: bool = False
    zone_offered_at: float | None = None  # when a panel first offered to set the zone
    invitations: bool = True
    confirm: Confirm = Confirm.COSTLY
    plan_offers: bool = True
    language: str | None = None  # None: their app's
    app_language: str | None = None  # at their last tap

    @property
    def tz(self) -> ZoneInfo:
        return ZoneInfo(self.zone or "UTC")

    def date_at(self, moment: float) -> date:
        return datetime.fromtimestamp(moment, self.tz).date()

    def moment_of(self, day: date, minute: int = 0) -> float:
        # Going by the wall clock of each day is what keeps daylight saving right.
        return datetime.combine(day, time(*divmod(minute, 60)), self.tz).timestamp()

    def is_away(self, now: float) -> bool:
        return self.away_until is not None and now < self.away_until

    def with_holiday_of(self, old: "Prefs") -> "Prefs":
        """After a change of zone, it ends as the same day begins."""
        return self._replace(away_until=old.away_until and self.moment_of(old.date_at(old.away_until)))

    def offers_zone(self, now: float) -> bool:
        """For one sitting only."""
        return not self.zone and (self.zone_offered_at is None or now < self.zone_offered_at + _SITTING)

    def _nights(self, start: float) -> Iterator[tuple[float, float]]:
        """Each spell of quiet hours that ends after `start`."""
        if not self.zone or self.quiet_from is None or self.quiet_to is None:
            return
        day = self.date_at(start) - timedelta(1)
        while True:
            ends_on = day + timedelta(1) if self.quiet_to < self.quiet_from else day
            end = self.moment_of(ends_on, self.quiet_to)
            if end > start:
                yield min(self.moment_of(day, self.quiet_from), end), end
            day += timedelta(1)

    def after(self, start: float, seconds: float = 0) -> float:
        """When this many waking seconds have passed. Never in quiet hours."""
        for begins, ends in self._nights(start):
            if start + seconds < begins:
                break
            start, seconds = ends, seconds - max(begins - start, 0)
        return start + seconds

    def is_quiet(self, now: float) -> bool:
        return self.after(now) > now

    def next_digest(self, now: float) -> float | None:
        if self.notify is not Notify.DIGEST:
            return None
        days = (self.date_at(now) + timedelta(ahead) for ahead in range(-1, 3))
        return next(at for day in days if (at := self.after(self.moment_of(day, _DIGEST_MINUTE))) > now)
