"""The alerts that are on their way out, or standing in a message. No row goes until its message has."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Generic, Protocol, TypeVar

import discord
from cachetools import LRUCache

from bot.alerts import model, sql
from bot.alerts.model import CALLS, Alert, Topic
from bot.alerts.retry import Fault
from bot.alerts.sender import Sender
from bot.chat.parts import Screen, plain
from bot.chat.people import People
from bot.chat.prefs import Notify, Prefs
from bot.store.database import Database, Session
from bot.times import Clock

_AT_ONCE = 5  # games that one transaction may have to replay


class Subject(Protocol):
    """What an alert is about, as it stands."""

    @property
    def channel(self) -> int | None:
        """Where its mentions go."""

    @property
    def can_move(self) -> bool:
        """Whether its players can have it posted somewhere else."""

    def means_for(self, topic: str, prefs: Prefs) -> Notify: ...

    def free_at(self, user: int) -> float | None:
        """From when someone may be told of it. None until it is ready."""

    def is_played_by(self, user: int) -> bool: ...


S = TypeVar("S", bound=Subject)
Standing = Sequence[tuple[Alert, S]]  # what a message shows


class Outbox(ABC, Generic[S]):
    def __init__(self, database: Database, clock: Clock, people: People, sender: Sender) -> None:
        self._database, self._session, self._clock = database, database.session, clock
        self._people, self._sender = people, sender
        self._let_in: LRUCache[tuple[int, int], bool] = LRUCache(10_000)  # by thread and user
        self.subjects: dict[str, Callable[[Session, int], Awaitable[S]]] = {}  # how to read each kind

    @abstractmethod
    def _screen(self, standing: Standing[S]) -> Screen:
        """One person's alerts, as one message."""

    @abstractmethod
    async def _may_ping(self, session: Session, subject: S, role: int) -> bool: ...

    @abstractmethod
    async def _told(self, subject: S, user: int) -> None: ...

    @abstractmethod
    async def _not_told(self, subject: S, alert: Alert, fault: Fault, retry: Alert | None) -> None: ...

    async def _subject(self, session: Session, alert: Alert) -> S:
        return await self.subjects[alert.subject](session, alert.subject_id)

    async def deliver(self, alert_id: int) -> None:
        if not (name := await self._batch_of(alert_id)):
            return
        async with self._sender.turn(name):
            batch, standing = await self._draw_up(alert_id, name)
            if not batch:
                return
            first = batch[0]
            doing = f"{first.subject.capitalize()} {first.subject_id}: could not send or change an alert"
            sending = self._update(batch, standing) if first.message else self._send(name, first, standing)
            if fault := await self._sender.attempt(name, doing, sending):
                await self._failed(first, standing, fault)

    async def _batch_of(self, alert_id: int) -> str | None:
        """The message that a due alert belongs to. Everything else that is due for its owner is sorted too.

        A batch is stored before it is sent, so that after a fault the same message is tried again.
        """
        own, now = await self._database.run(sql.of_owner, alert_id), self._clock()
        batches = {each.batch for each in own if each.batch and each.is_due(now)}
        if orphans := [each for each in own if each.subject not in self.subjects]:  # their feature has gone
            await self._database.run(sql.delete, orphans)
        wanted = [each for each in own if (each.is_due(now) or each.batch in batches) and each not in orphans]
        for alert in wanted[_AT_ONCE:]:  # into the cache, with taps between them
            await self._database.run(self._subject, alert)
        async with self._session() as session:
            own, now = await sql.of_owner(session, alert_id), self._clock()
            loose = [each for each in own if not each.batch and each.is_due(now)]
            kept = await self._sort(session, loose, now)
        return next((each.batch for each in (*kept, *own) if each.id == alert_id), None)

    async def _sort(self, session: Session, loose: Sequence[Alert], now: float) -> list[Alert]:
        """Drop each, put it off, or give it to the one message for its channel or for direct messages."""
        kept, dropped = [], []
        batches: dict[int | None, str] = {}
        for alert in loose:
            subject = await self._subject(session, alert)
            prefs = await self._people.prefs(alert.user, session)
            means = alert.means or subject.means_for(alert.topic, prefs)
            channel = subject.channel if means is Notify.MENTION else None
            if alert.is_over(now) or (means is Notify.MENTION and not channel):
                dropped.append(alert)
            elif (at := _send_at(alert, subject, means, prefs, now)) != now:
                kept.append(alert._replace(due_at=at))
            elif alert.topic == Topic.OPEN_LOBBY and not await self._may_ping(session, subject, alert.user):
                dropped.append(alert)
            else:
                batch = batches.setdefault(channel, secrets.token_hex(8))
                kept.append(alert._replace(batch=batch, means=means, channel=channel))
        await sql.delete(session, dropped)
        await sql.save(session, kept)
        return kept

    async def _draw_up(self, alert_id: int, name: str) -> tuple[list[Alert], Standing[S]]:
        """An alert's batch, if it is still in that one and still due; and what its message should show."""
        async with self._session() as session:
            own, now = await sql.of_owner(session, alert_id), self._clock()
            batch = [each for each in own if each.batch == name]
            if not any(each.id == alert_id and each.is_due(now) for each in batch):
                return [], []
            standing = [(each, await self._subject(session, each)) for each in batch if not each.is_over(now)]
            morning = (await self._people.prefs(batch[0].user, session)).after(now)
            if standing and not batch[0].message and morning > now:  # a retry has slipped into quiet hours
                await sql.save(session, (each._replace(due_at=morning) for each in batch))
                return [], []
        return batch, standing

    async def _send(self, name: str, first: Alert, standing: Standing[S]) -> None:
        """With nothing standing, it is sent again only to learn which message to remove."""
        screen = self._screen(standing) if standing else plain("…")
        if first.channel:
            message = await self._sender.post(first.channel, screen, name, silent=not standing)
        else:
            for _, subject in standing:
                await self._let_into_thread(subject, first.user)
            message = await self._sender.direct(first.user, screen, name, silent=not standing)
        await self._sender.record(name, partial(self._sent, first, standing, message.channel.id, message.id))

    async def _let_into_thread(self, subject: S, user: int) -> None:
        """A mention adds its reader to a thread, and a direct message doesn't."""
        thread = subject.channel if subject.is_played_by(user) else None
        if thread and (thread, user) not in self._let_in and self._sender.may_be_thread(thread):
            await self._sender.add_to_thread(thread, user)
            self._let_in[thread, user] = True

    async def _update(self, batch: Sequence[Alert], standing: Standing[S]) -> None:
        first = batch[0]
        assert first.channel and first.message
        try:
            if standing:
                in_server = first.means is Notify.MENTION
                await self._sender.edit(first.channel, first.message, self._screen(standing), in_server)
            else:
                await self._sender.remove(first.channel, first.message)
        except discord.NotFound:
            await self._gone(first)
        else:
            await self._shown(batch, {alert.id for alert, _ in standing})

    @asynccontextmanager
    async def _settling(self, first: Alert) -> AsyncIterator[tuple[Session, list[Alert]]]:
        """A transaction, with a batch's alerts as they are now."""
        async with self._session() as session:
            own = await sql.of_owner(session, first.id)
            yield session, [each for each in own if each.batch == first.batch]
            session.wake(sql.ALERTS)

    async def _sent(self, first: Alert, standing: Standing[S], channel: int, message: int) -> None:
        """An earlier attempt may be what arrived, so whatever has been answered is still to be taken out."""
        for alert, subject in standing:
            await self._told(subject, alert.user)
        async with self._settling(first) as (session, latest):
            others = [each for each in await sql.of_owner(session, first.id) if each not in latest]
            written, now = [], self._clock()
            for alert in latest:
                due_at = now if alert.answered else alert.lapses_at
                written.append(alert._replace(channel=channel, message=message, failures=0, due_at=due_at))
                if not alert.answered:
                    written += [each.as_answered(now) for each in others if alert.replaces(each)]
                    written += await self._in_next_digest(session, alert, now)
            await sql.save(session, written)

    async def _in_next_digest(self, session: Session, alert: Alert, now: float) -> list[Alert]:
        """A game that still waits is in every digest."""
        subject, prefs = await self._subject(session, alert), await self._people.prefs(alert.user, session)
        if alert.topic not in CALLS or subject.means_for(alert.topic, prefs) is not Notify.DIGEST:
            return []
        due_at = prefs.next_digest(now)
        return [Alert(alert.subject, alert.subject_id, alert.user, Topic.REMINDER, now, due_at)]

    async def _shown(self, batch: Sequence[Alert], standing: Collection[int | None]) -> None:
        """Its message now shows only what was standing, or is gone."""
        async with self._settling(batch[0]) as (session, latest):
            await sql.delete(session, (each for each in latest if each.id not in standing))
            unchanged = (each for each in latest if each.id in standing and each in batch)
            await sql.save(session, (each._replace(due_at=each.lapses_at, failures=0) for each in unchanged))

    async def _gone(self, first: Alert) -> None:
        """Its message is no longer there, as after a restore. Whoever is still wanted is called again."""
        async with self._settling(first) as (session, latest):
            wanted = [each for each in latest if each.topic in CALLS and not each.answered]
            await sql.delete(session, (each for each in latest if each not in wanted))
            await sql.save(session, (each.to_send_by(None, self._clock()) for each in wanted))

    async def _failed(self, first: Alert, standing: Standing[S], fault: Fault) -> None:
        after: dict[int | None, Alert | None] = {}
        async with self._settling(first) as (session, latest):
            for alert in latest:
                can_move, now = (await self._subject(session, alert)).can_move, self._clock()
                diverted = model.around_automod(alert, fault, now)
                after[alert.id] = diverted or model.failed(alert, fault, can_move, now)
            await sql.delete(session, (alert for alert in latest if not after[alert.id]))
            await sql.save(session, filter(None, after.values()))
        for alert, subject in standing:
            await self._not_told(subject, alert, fault, after.get(alert.id))


def _send_at(alert: Alert, subject: Subject, means: Notify, prefs: Prefs, now: float) -> float | None:
    """None until its subject is ready."""
    if (free_at := subject.free_at(alert.user)) is None:
        return None
    start = max(alert.not_before, free_at)
    if means is Notify.DIGEST:
        start = prefs.next_digest(alert.not_before) or start
    return prefs.after(max(start, now))
