"""The alerts that are on their way out, or standing in a message. No row goes until its message has."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.limits import ROLE_PING_EVERY
from bot.services.leagues import LeagueService
from bot.services.scheduler import Scheduler
from bot.services.tables import TableService
from bot.store import alerts, servers
from bot.store.database import Session
from bot.store.due_work import Due
from bot.tables import clocks, delivery, posting
from bot.tables.alerts import CALLS, REQUESTS, Alert, Topic
from bot.tables.leagues.season import Season, empty_table
from bot.tables.model import Moment, Table
from bot.tables.prefs import Notify

MayPingRole = Callable[[int], bool]  # given a channel


class Batch(NamedTuple):
    """The alerts of one message, as they were when it was drawn up."""

    alerts: list[Alert]
    standing: list[tuple[Alert, Table, Moment]]  # those that it should show
    seasons: dict[int, Season]  # by league, for those that are about one


def _is_due(alert: Alert, now: float) -> bool:
    return alert.due_at is not None and alert.due_at <= now


class Outbox:
    def __init__(self, tables: TableService, leagues: LeagueService, scheduler: Scheduler) -> None:
        self._tables, self._session, self._clock = tables, tables.database.session, tables.clock
        self._leagues, self._scheduler = leagues, scheduler
        tables.alert_listeners.append(self.wake)

    def wake(self) -> None:
        self._scheduler.wake(Due.ALERT)

    async def looked(self, game_id: int, user: int) -> None:
        """Someone has seen a game, which answers its news."""
        async with self._session() as session:
            own = [each for each in await alerts.of_game(session, game_id) if each.user == user]
            news = [each for each in own if each.topic not in REQUESTS and not each.answered]
            await alerts.save(session, (delivery.answered(each, self._clock()) for each in news))
        if news:
            self.wake()

    async def reconsider(self, user: int) -> None:
        """New settings may let an alert go sooner."""
        async with self._session() as session:
            held = [each for each in await alerts.of_user(session, user) if not each.batch]
            await alerts.save(session, (each._replace(due_at=self._clock()) for each in held))
        self.wake()

    async def batch_of(self, alert_id: int, may_ping_role: MayPingRole) -> str | None:
        """The message that a due alert belongs to. Everything else that is due for its owner is sorted too.

        A batch is stored before it is sent, so that after a fault the same message is tried again.
        """
        async with self._session() as session:
            own, now = await alerts.of_owner(session, alert_id), self._clock()
        batches = {each.batch for each in own if each.batch and _is_due(each, now)}
        wanted = (each for each in own if _is_due(each, now) or each.batch in batches)
        await self._tables.load(each.game_id for each in wanted if each.game_id)
        async with self._session() as session:
            own, now = await alerts.of_owner(session, alert_id), self._clock()
            loose = [each for each in own if not each.batch and _is_due(each, now)]
            sorted_out = await self._sort(session, loose, now, may_ping_role)
        return next((each.batch for each in (*sorted_out, *own) if each.id == alert_id), None)

    async def _about(self, session: Session, alert: Alert) -> tuple[Table, Moment]:
        """A league's alert goes the way that its games' would."""
        if alert.league:
            table = empty_table((await self._leagues.stored(session, alert.league)).league)
        else:
            table = await self._tables.stored(session, alert.game_id or 0)
        return table, await self._tables.moment(table, session)

    async def _sort(
        self, session: Session, loose: Sequence[Alert], now: float, may_ping_role: MayPingRole
    ) -> list[Alert]:
        """Drop each, put it off, or give it to the one message for its channel or for direct messages."""
        kept, dropped = [], []
        batches: dict[int | None, str] = {}
        for alert in loose:
            table, moment = await self._about(session, alert)
            prefs = await self._tables.prefs(alert.user, session)
            means = delivery.means_for(alert, table, prefs)
            at = delivery.send_at(alert, table, prefs, replace(moment, now=now))
            channel = table.posting.channel if means is Notify.MENTION else None
            if delivery.is_over(alert, now) or (means is Notify.MENTION and not channel):
                dropped.append(alert)
            elif at != now:
                kept.append(alert._replace(due_at=at))
            elif alert.topic is Topic.OPEN_LOBBY and not (
                may_ping_role(channel or 0)
                and await servers.note_role_ping(
                    session, table.guild, alert.user, now, unless_since=now - ROLE_PING_EVERY
                )
            ):
                dropped.append(alert)
            else:
                batch = batches.setdefault(channel, secrets.token_hex(8))
                kept.append(alert._replace(batch=batch, means=means, channel=channel))
        await alerts.delete(session, dropped)
        await alerts.save(session, kept)
        return kept

    async def draw_up(self, alert_id: int, name: str) -> Batch | None:
        """An alert's batch, if it is still in that one and still due."""
        async with self._session() as session:
            own, now = await alerts.of_owner(session, alert_id), self._clock()
            due = next(
                (each for each in own if each.id == alert_id and each.batch == name and _is_due(each, now)),
                None,
            )
            if not due:
                return None
            batch = Batch([each for each in own if each.batch == due.batch], [], {})
            for alert in batch.alerts:
                if not delivery.is_over(alert, now):
                    batch.standing.append((alert, *await self._about(session, alert)))
                    if alert.league:
                        batch.seasons[alert.league] = await self._leagues.stored(session, alert.league)
            morning = (await self._tables.prefs(due.user, session)).after(now)
            if batch.standing and not due.message and morning > now:  # a retry has slipped into quiet hours
                await alerts.save(session, (each._replace(due_at=morning) for each in batch.alerts))
                return None
        return batch

    async def _latest(self, session: Session, batch: Batch) -> tuple[list[Alert], list[Alert]]:
        """A batch's alerts as they are now, and their owner's others."""
        first = batch.alerts[0]
        own = await alerts.of_owner(session, first.id or 0)
        latest = [each for each in own if each.batch == first.batch]
        return latest, [each for each in own if each not in latest]

    async def sent(self, batch: Batch, channel: int, message: int) -> None:
        """An earlier attempt may be what arrived, so whatever has been answered is still to be taken out."""
        user = batch.alerts[0].user
        for _, table, _ in batch.standing:
            if clocks.is_uncalled(table, user):
                await self._tables.change(
                    table.id, lambda latest, moment: clocks.called(latest, user, moment)
                )
        async with self._session() as session:
            (latest, others), now = await self._latest(session, batch), self._clock()
            written = []
            for alert in latest:
                due_at = now if alert.answered else delivery.lapses_at(alert)
                written.append(alert._replace(channel=channel, message=message, failures=0, due_at=due_at))
                if not alert.answered:
                    written += [
                        delivery.answered(each, now) for each in others if delivery.replaces(alert, each)
                    ]
                    table, _ = await self._about(session, alert)
                    prefs = await self._tables.prefs(alert.user, session)
                    if again := delivery.next_in_digest(alert, table, prefs, now):
                        written.append(again)
            await alerts.save(session, written)
        self.wake()

    async def shown(self, batch: Batch) -> None:
        """Its message now shows only what was standing, or is gone."""
        standing = {alert.id for alert, _, _ in batch.standing}
        async with self._session() as session:
            latest, _ = await self._latest(session, batch)
            await alerts.delete(session, (each for each in latest if each.id not in standing))
            unchanged = (each for each in latest if each.id in standing and each in batch.alerts)
            await alerts.save(
                session, (each._replace(due_at=delivery.lapses_at(each), failures=0) for each in unchanged)
            )
        self.wake()

    async def gone(self, batch: Batch) -> None:
        """Its message is no longer there, as after a restore. Whoever is still wanted is called again."""
        async with self._session() as session:
            (latest, _), now = await self._latest(session, batch), self._clock()
            wanted = [each for each in latest if each.topic in CALLS and not each.answered]
            await alerts.delete(session, (each for each in latest if each not in wanted))
            await alerts.save(session, (delivery.unsent(each, now) for each in wanted))
        self.wake()

    async def failed(self, batch: Batch, lasting: bool, is_blocked: bool) -> None:
        user, after = batch.alerts[0].user, dict[int | None, Alert | None]()
        async with self._session() as session:
            (latest, _), now = await self._latest(session, batch), self._clock()
            diverted = {each.id: delivery.around_automod(each, now) for each in latest if is_blocked}
            for alert in latest:
                table, _ = await self._about(session, alert)
                after[alert.id] = diverted.get(alert.id) or delivery.failed(alert, table, lasting, now)
            await alerts.delete(session, (alert for alert in latest if not after[alert.id]))
            await alerts.save(session, filter(None, after.values()))
        self.wake()
        for alert, table, _ in batch.standing:
            if delivery.leaves_uncalled(after.get(alert.id), now):
                await self._tables.change(table.id, lambda latest, _: clocks.uncalled(latest, user))
            if lasting and delivery.stops_clock(alert) and not diverted.get(alert.id):
                await self._tables.change(table.id, posting.alert_refused)
