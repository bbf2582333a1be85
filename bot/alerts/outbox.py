"""The alerts that are on their way out, or standing in a message. No row goes until its message has."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Generic, TypeVar

import discord
from cachetools import LRUCache

from bot.alerts import model, sql
from bot.alerts.batches import Attention, Batches, Subject, is_silent
from bot.alerts.model import CALLS, Alert, Topic
from bot.alerts.retry import Fault
from bot.alerts.sender import Sender
from bot.chat.parts import Screen, plain
from bot.chat.people import People
from bot.chat.prefs import Notify, Prefs
from bot.store.database import Database, Session
from bot.times import Clock
from render.language import speaking

_AT_ONCE = 5  # games that one transaction may have to replay


S = TypeVar("S", bound=Subject)
Standing = Sequence[tuple[Alert, S]]  # what a message shows


class Outbox(ABC, Generic[S]):
    def __init__(self, database: Database, clock: Clock, people: People, sender: Sender) -> None:
        self._database, self._session, self._clock = database, database.session, clock
        self._people, self._sender = people, sender
        self._let_in: LRUCache[tuple[int, int], bool] = LRUCache(10_000)  # by thread and user
        self._attention = Attention()
        self.subjects: dict[str, Callable[[Session, int], Awaitable[S]]] = {}  # how to read each kind

    @abstractmethod
    def _screen(self, standing: Standing[S], is_first_direct: bool) -> Screen:
        """One person's alerts, as one message."""

    @abstractmethod
    async def _means(self, session: Session, alert: Alert, subject: S, prefs: Prefs) -> Notify: ...

    @abstractmethod
    async def _may_ping(self, session: Session, subject: S, role: int) -> bool: ...

    @abstractmethod
    async def _told(self, subject: S, user: int) -> None: ...

    @abstractmethod
    async def _not_told(self, subject: S, alert: Alert, fault: Fault, retry: Alert | None) -> None: ...

    async def _subject(self, session: Session, alert: Alert) -> S:
        return await self.subjects[alert.subject](session, alert.subject_id)

    async def saw(self, user: int) -> None:
        """A tap ends their absence, so whatever comes next may buzz."""
        if self._attention.tapped(user, self._clock()):
            await self._database.run(sql.mark_read, user)

    async def deliver(self, alert_id: int) -> None:
        if not (name := await self._batch_of(alert_id)):
            return
        async with self._sender.turn(name):
            batch, standing = await self._draw_up(alert_id, name)
            if not batch:
                return
            first = next((each for each in batch if each.message), batch[0])
            doing = f"{first.subject.capitalize()} {first.subject_id}: could not send or change an alert"
            sending = self._update(first, batch, standing) if first.message else self._send(first, standing)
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
            kept = await self._sort(session, own, now)
        return next((each.batch for each in (*kept, *own) if each.id == alert_id), None)

    async def _sort(self, session: Session, own: Sequence[Alert], now: float) -> list[Alert]:
        """Drop each that is due and has no batch, put it off, or give it one."""
        if not (loose := [each for each in own if not each.batch and each.is_due(now)]):
            return []
        prefs, kept, dropped = await self._people.prefs(loose[0].user, session), [], []
        batches = Batches(own, prefs, self._attention, now)
        for alert in sorted(loose, key=lambda each: each.topic == Topic.TURN):
            subject = await self._subject(session, alert)
            means = alert.means or await self._means(session, alert, subject, prefs)
            if alert.is_over(now) or (means is Notify.MENTION and not subject.channel):
                dropped.append(alert)
                continue
            alert = batches.sorted(alert, subject, means)
            is_for_role = alert.batch and alert.topic == Topic.OPEN_LOBBY
            if is_for_role and not await self._may_ping(session, subject, alert.user):
                dropped.append(alert)
            else:
                kept.append(alert)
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
            # A retry may have slipped into quiet hours.
            if standing and morning > now and not any(each.message for each in batch):
                await sql.save(session, (each._replace(due_at=morning) for each in batch))
                return [], []
        return batch, standing

    async def _words(self, first: Alert, standing: Standing[S]) -> Screen:
        is_first_direct = False
        if first.means is not Notify.MENTION:
            for alert, subject in standing:
                if not alert.message:
                    await self._let_into_thread(subject, alert.user)
            is_first_direct = await self._database.run(sql.is_first_direct, first.user, first.batch)
        # A role has no language of its own, and so gets its server's.
        with speaking(await self._sender.languages.of_person(first.user, standing[0][1].guild)):
            return self._screen(standing, is_first_direct)

    async def _send(self, first: Alert, standing: Standing[S]) -> None:
        """With nothing standing, it is sent again only to learn which message to remove."""
        name = first.batch
        assert name
        screen = await self._words(first, standing) if standing else plain("…")
        silent = is_silent(standing, await self._database.run(sql.of_owner, first.id))
        if first.channel:
            message = await self._sender.post(first.channel, screen, name, silent)
        else:
            message = await self._sender.direct(first.user, screen, name, silent)
        for alert, _ in standing:
            self._attention.buzzed(alert, self._clock())
        await self._sender.record(name, partial(self._sent, first, standing, message.channel.id, message.id))

    async def _let_into_thread(self, subject: S, user: int) -> None:
        """A mention adds its reader to a thread, and a direct message doesn't."""
        thread = subject.channel if subject.is_played_by(user) else None
        if thread and (thread, user) not in self._let_in and self._sender.may_be_thread(thread):
            await self._sender.add_to_thread(thread, user)
            self._let_in[thread, user] = True

    async def _update(self, first: Alert, batch: Sequence[Alert], standing: Standing[S]) -> None:
        assert first.channel and first.message
        try:
            if standing:
                screen, in_server = await self._words(first, standing), first.means is Notify.MENTION
                await self._sender.edit(first.channel, first.message, screen, in_server)
            else:
                await self._sender.remove(first.channel, first.message)
        except discord.NotFound:
            await self._gone(first)
        else:
            await self._shown(first, batch, standing)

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
            if standing and not first.channel:
                await sql.note_direct(session, first.user, first.batch)

    async def _in_next_digest(self, session: Session, alert: Alert, now: float) -> list[Alert]:
        """A game that still waits is in every digest."""
        subject, prefs = await self._subject(session, alert), await self._people.prefs(alert.user, session)
        if alert.topic not in CALLS or await self._means(session, alert, subject, prefs) is not Notify.DIGEST:
            return []
        due_at = prefs.next_digest(now)
        return [Alert(alert.subject, alert.subject_id, alert.user, Topic.REMINDER, now, due_at)]

    async def _shown(self, first: Alert, batch: Sequence[Alert], standing: Standing[S]) -> None:
        """Its message now shows only what was standing, or is gone."""
        added = [(alert, subject) for alert, subject in standing if not alert.message]
        for alert, subject in added:
            await self._told(subject, alert.user)
        drawn, shown = {each.id for each in batch}, {alert.id for alert, _ in standing}
        async with self._settling(first) as (session, latest):
            own, now, written = await sql.of_owner(session, first.id), self._clock(), []
            for each in latest:
                if each.id in shown:
                    due_at = each.lapses_at if each in batch else each.due_at  # or it changed meanwhile
                    written.append(
                        each._replace(channel=first.channel, message=first.message, due_at=due_at, failures=0)
                    )
                elif each.id not in drawn and not standing:  # too late for this message
                    written.append(each.to_send_by(None, now))
            written += [old.as_answered(now) for old in own if any(new.replaces(old) for new, _ in added)]
            await sql.save(session, written)
            await sql.delete(session, (each for each in latest if each.id in drawn - shown))

    async def _gone(self, first: Alert) -> None:
        """Its message is no longer there, as after a restore. What is still wanted is sent again."""
        async with self._settling(first) as (session, latest):
            wanted = [
                each for each in latest if not each.answered and (each.topic in CALLS or not each.message)
            ]
            await sql.delete(session, (each for each in latest if each not in wanted))
            now = self._clock()  # one that was to be edited in may try several such messages, a second apart
            await sql.save(
                session, (each.to_send_by(None, now if each.message else now + 1) for each in wanted)
            )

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
