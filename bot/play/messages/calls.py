"""A game's alerts on their way out, and what becomes of its clocks when one doesn't arrive."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.alerts.model import CALLS, GAME, Alert, Topic, around_automod
from bot.alerts.outbox import Outbox
from bot.alerts.retry import Fault
from bot.alerts.sender import Sender
from bot.chat.parts import Screen
from bot.chat.people import People
from bot.chat.prefs import Notify, Prefs
from bot.play.model import calls, clocks, lobby, posting
from bot.play.model.pace import Pace
from bot.play.model.table import Closed, Moment, Table
from bot.play.screens.sentences import News, Series, alert_screen
from bot.play.service.tables import Tables
from bot.play.sql import finding, results, servers
from bot.store.database import Database, Session
from bot.times import Clock
from rules.game import AnyGame


class Game(NamedTuple):
    """What an alert is about. A series' alert goes the way that its games' would, and has an empty table."""

    table: Table
    moment: Moment
    series: Series | None = None
    newcomers: Collection[int] = ()  # those invited who have never finished this kind of game

    @property
    def guild(self) -> int:
        return self.table.guild

    @property
    def channel(self) -> int | None:
        return self.table.posting.channel

    @property
    def can_move(self) -> bool:
        return not (self.series or self.table.origin.is_arranged)

    @property
    def between_calls(self) -> float:
        return self.table.pace.timing.between_calls

    def free_at(self, user: int) -> float | None:
        """Someone who is looking at the game is left to it."""
        return self.moment.watches_until(user) if calls.is_ready(self.table, self.moment.now) else None

    def is_played_by(self, user: int) -> bool:
        return self.table.is_open and (user in self.table.people or user in self.table.invited)


def series_subject(series: Series, game: AnyGame, guild: int, channel: int | None, now: float) -> Game:
    """For alerts that shouldn't wait for a digest. With no channel, they go only by direct message."""
    table = lobby.new_table(game, guild=guild, host=None, channel=channel, now=now, pace=Pace.HOURS)
    return Game(table.edit_posting(is_wanted=False), Moment(now), series)


class Calls(Outbox[Game]):
    def __init__(
        self, database: Database, clock: Clock, people: People, sender: Sender, tables: Tables
    ) -> None:
        super().__init__(database, clock, people, sender)
        self._tables = tables
        self.subjects[GAME] = self._game

    async def _game(self, session: Session, game_id: int) -> Game:
        table = await self._tables.stored(session, game_id)
        newcomers = [
            user for user in table.invited if not await results.has_finished(session, user, table.game)
        ]
        return Game(table, await self._tables.moment(table, session), newcomers=newcomers)

    def _screen(self, standing: Sequence[tuple[Alert, Game]], is_first_direct: bool) -> Screen:
        games: dict[int, News] = {}
        own = [(Topic(alert.topic), game) for alert, game in standing if not game.series]
        for topic, (table, moment, _, newcomers) in sorted(own, key=lambda each: list(Topic).index(each[0])):
            news = News(table, moment, [], is_new_to_it=standing[0][0].user in newcomers)
            games.setdefault(table.id, news).topics.append(topic)
        series = [(alert, game.series) for alert, game in standing if game.series]
        return alert_screen(standing[0][0], list(games.values()), series, self._clock(), is_first_direct)

    async def _means(self, session: Session, alert: Alert, subject: Game, prefs: Prefs) -> Notify:
        table = subject.table
        is_about_closing = alert.topic == Topic.CLOSING or table.closed_for is Closed.CUT_OFF
        if is_about_closing and table.posting.paused_at:  # a mention wouldn't arrive
            return Notify.DM
        # Discord forbids direct messages that nobody asked for.
        is_stranger = prefs.notify is Notify.USUAL and not await finding.has_joined(session, alert.user)
        return Notify.MENTION if is_stranger else clocks.told_by(table, prefs)

    async def _may_ping(self, session: Session, subject: Game, role: int) -> bool:
        is_allowed = self._sender.may_ping_role(subject.channel or 0)
        return is_allowed and await servers.note_role_ping(session, subject.table.guild, role, self._clock())

    async def _told(self, subject: Game, user: int) -> None:
        if clocks.is_uncalled(subject.table, user):
            await self._tables.change(subject.table.id, lambda table, now: clocks.called(table, user, now))

    async def _not_told(self, subject: Game, alert: Alert, fault: Fault, retry: Alert | None) -> None:
        """Nobody's time runs while they can't be told that it is their move."""
        if alert.topic not in CALLS or alert.message or subject.series:
            return
        game_id, now = subject.table.id, self._clock()
        if alert.topic == Topic.TURN and retry and not retry.answered and not retry.is_due(now):
            await self._tables.change(game_id, lambda table, _: clocks.uncalled(table, alert.user))
        # Only at first, or a channel that takes tables but not alerts would get new tables for ever.
        is_refused = fault.is_lasting and alert.means is Notify.MENTION and alert.failures < 2
        if is_refused and not around_automod(alert, fault, now):
            await self._tables.change(game_id, posting.alert_refused)
