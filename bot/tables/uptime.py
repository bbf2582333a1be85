"""The bot's own downtime, which is never charged to a player."""

from collections.abc import Callable

from bot.store.database import Database, Session

_PRECISION = 5  # seconds


class Uptime:
    """Keeps one running total. Each table takes its share when next touched, so a start costs nothing.

    After a crash the outage counts from the last note of life, which errs in the players' favour.
    """

    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock
        self._alive_at = 0.0
        self.downtime = 0.0
        self.is_up = False

    async def came_up(self) -> None:
        async with self._database.session() as session:
            if self.is_up:
                return
            now = self._clock()
            downtime = (await session.fact("downtime") or 0) + max(
                now - (await session.fact("alive") or now), 0
            )
            await session.set_fact("downtime", downtime)
            await session.set_fact("alive", now)
        self.downtime, self._alive_at, self.is_up = downtime, now, True

    async def load(self) -> None:
        async with self._database.session() as session:
            self.downtime = await session.fact("downtime") or 0

    async def went_down(self) -> None:
        if self.is_up:
            self.is_up = False
            now = self._clock()
            async with self._database.session() as session:
                await session.set_fact("alive", now)

    async def note_alive(self, session: Session) -> None:
        if self.is_up and (now := self._clock()) - self._alive_at >= _PRECISION:
            await session.set_fact("alive", now)
            self._alive_at = now
