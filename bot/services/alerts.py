"""Raising and answering alerts, in the transaction of the change that causes it."""

from collections.abc import Sequence

from cachetools import LRUCache

from bot.store import alerts, servers
from bot.store.database import Session
from bot.tables import delivery
from bot.tables.alerts import REPEATABLE, Raised, raised
from bot.tables.model import Moment, Table


class AlertService:
    def __init__(self) -> None:
        self._last: LRUCache[int, dict[Raised, float]] = LRUCache(5_000)  # by game, to space repeats out

    async def update(
        self, session: Session, old: Table, new: Table, calls: Sequence[Raised], moment: Moment
    ) -> bool:
        """True if any alert was written."""
        if new.is_solo:  # nobody is kept waiting, so they hear only that it is being closed
            if not (old.closes_at or new.closes_at):
                return False
            calls = []
        if not (calls or delivery.concerns_alerts(old, new)):
            return False
        role = None
        if old.invite_only and not new.invite_only:  # a new table is stored as a change to a closed lobby
            role = (await servers.prefs(session, new.guild)).lobby_role
        wanted, last = [*calls, *raised(old, new, moment, role)], self._last.get(new.id, {})
        written = delivery.updated(await alerts.of_game(session, new.id), wanted, last, old, new, moment)
        await alerts.save(session, written)
        for alert in written:
            if alert.id is None and alert.topic in REPEATABLE:
                self._last.setdefault(new.id, {})[alert.user, alert.topic] = alert.not_before
        return bool(written)
