"""The bot's own downtime, which is never charged to a player."""

import asyncio

from bot.store.database import Database, Session
from bot.times import LONG_OUTAGE, Clock

PULSE = 10  # seconds
_FROZEN = 3 * PULSE


class Uptime:
    """Keeps one running total. Whatever has a deadline takes its share when next touched.

    An outage counts from the last sign of life, which errs in the players' favour.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._noted_at = 0.0
        self._pulsed_at: float | None = None
        self._stalled_at: float | None = None  # since when the bot has been running but of no use
        self._counting = asyncio.Lock()
        self.downtime = 0.0
        self.is_up = False

    async def load(self) -> None:
        self.downtime = await self._database.run(Session.fact, "downtime") or 0

    async def came_up(self) -> None:
        if not self.is_up:
            self.stalled(await self._database.run(Session.fact, "alive") or self._clock())
            self.is_up = True
            await self.catch_up()

    async def went_down(self) -> None:
        self._check_pulse()
        if self.is_up:
            self.is_up = False
            self.stalled(self._clock())
            await self._database.run(Session.set_fact, "alive", self._stalled_at)

    def stalled(self, since: float) -> None:
        self._stalled_at = min(self._stalled_at or since, since)

    def _check_pulse(self) -> None:
        if self._pulsed_at and self._clock() - self._pulsed_at > _FROZEN:  # the machine slept
            self.stalled(self._pulsed_at)
            self._pulsed_at = self._clock()

    async def catch_up(self) -> bool:
        """Count a stall that may be over, and say whether there was one. Raises while writes still fail."""
        self._check_pulse()
        if not (self.is_up and self._stalled_at):
            return False
        async with self._counting:
            if since := self._stalled_at:
                now = self._clock()
                downtime = self.downtime + max(now - since, 0)
                async with self._database.session() as session:
                    await session.set_fact("downtime", downtime)
                    await session.set_fact("alive", now)
                    if now - since >= LONG_OUTAGE:
                        await session.write("INSERT INTO outages VALUES (?, ?)", since, now)
                self.downtime, self._stalled_at = downtime, None
        return True

    async def pulse(self) -> bool:
        """Call every PULSE seconds. True after a stall."""
        self._check_pulse()
        self._pulsed_at = self._clock()
        was_stalled = await self.catch_up()
        await self._database.run(self.note_alive)
        return was_stalled

    async def note_alive(self, session: Session) -> None:
        if self.is_up and not self._stalled_at and (now := self._clock()) - self._noted_at >= PULSE / 2:
            await session.set_fact("alive", now)
            self._noted_at = now
