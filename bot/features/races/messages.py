"""A race's one message, its alerts, and its lines on other features' screens."""

from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.alerts.model import Alert, Topic
from bot.alerts.retry import Fault
from bot.alerts.sender import Sender, nonce_for
from bot.chat import errors
from bot.chat.parts import Button, Row, Screen, control
from bot.features.races import screens, sql
from bot.features.races.model import RACE, Race
from bot.features.races.service import Races
from bot.play.messages.calls import Game, series_subject
from bot.play.model.table import Table
from bot.slots import WeekNote
from bot.store.database import Database, Session
from bot.text import defused, duration, listed, ordinal
from bot.times import WEEK, Clock
from render.language import tr, trc, trn


async def public_screen(races: Races, race: Race) -> Screen:
    return (
        screens.result_screen(race, await races.leaders(race)) if race.is_over else screens.table_screen(race)
    )


def _posted(told: Race, message: int, now: float, race: Race) -> Race:
    race = replace(race, message=message, shown=told.version, shows_end=told.is_over, failures=0)
    return replace(race, post_at=now if race.shown < race.version else None)


def _failed(fault: Fault, now: float, race: Race) -> Race:
    post_at = None if fault.is_final(race.failures) else fault.retry_at(race.failures, now)
    return replace(race, failures=race.failures + 1, post_at=post_at)


class RacePoster:
    def __init__(self, races: Races, clock: Clock, sender: Sender) -> None:
        self._races, self._clock, self._sender = races, clock, sender

    def turn(self, race_id: int) -> AbstractAsyncContextManager[None]:
        """Whoever has it may change that race's message."""
        return self._sender.turn((RACE, race_id))

    async def note_posted(self, told: Race, message: int) -> None:
        change = partial(_posted, told, message, self._clock())
        await self._sender.record((RACE, told.id), partial(self._races.change, told.id, change))

    async def catch_up(self, race_id: int) -> None:
        async with self.turn(race_id):
            race = await self._races.get(race_id)
            if race.post_at is None or race.post_at > self._clock():
                return
            doing = f"Race {race_id}: could not post"
            async with self._sender.languages.in_server(race.guild):
                fault = await self._sender.attempt((RACE, race_id), doing, self._send(race))
            if fault:
                await self._races.change(race_id, partial(_failed, fault, self._clock()))

    async def _send(self, race: Race) -> None:
        """By the end its table is far up the channel, so a result takes its place at the foot."""
        shown, message = await public_screen(self._races, race), race.message
        if message and race.is_over and race.is_contest and not race.shows_end:
            with errors.unless_passing(f"Race {race.id}: its table stays"):
                await self._sender.remove(race.channel, message)
            message = None
        nonce = nonce_for(RACE, race.id, race.is_over, race.message)
        sent = await self._sender.show(race.channel, message, shown, nonce, race.shows_end)
        if sent != message and not race.is_over:
            # A post that is repeated after a crash returns the first as it was, so an edit must follow.
            race = replace(race, version=0)
        await self.note_posted(race, sent)


def _outcome(race: Race, user: int) -> str:
    own, title = race.racer(user), race.rules.short_title
    if not own or not race.is_contest:
        return tr("Your {game} race is over, and nobody else joined.", game=title)
    if own in race.winners:
        return (
            tr("You won the {game} race.", game=title)
            if len(race.winners) == 1
            else tr("You tied for first in the {game} race.", game=title)
        )
    winners = listed(defused(race.names[each.user]) for each in race.winners)
    players, won = len(race.racers), trn("{names} won.", "{names} won.", len(race.winners), names=winners)
    return (
        tr(
            "You came {place} of {players} in the {game} race.",
            place=ordinal(race.place(own)),
            players=players,
            game=title,
        )
        + " "
        + won
    )


class RaceNews(NamedTuple):
    """A race, as a Series in an alert."""

    race: Race

    def line(self, alert: Alert, now: float) -> str:
        race, title = self.race, self.race.rules.short_title
        left = duration(max(race.ends_at - now, 0))
        if alert.topic == Topic.INVITED:
            host = defused(race.racers[0].name) if race.racers else tr("Someone")
            return tr(
                "{host} invites you to a {game} race: ten minutes, whenever you like in the next {time}.",
                host=host,
                game=title,
                time=left,
            )
        if alert.topic == Topic.REMINDER:
            return tr(
                "A reminder: your {game} race ends in {time}, and you haven't finished.",
                game=title,
                time=left,
            )
        if alert.topic == Topic.DECLINED:
            return tr(
                "Your guest declined your {game} race. You can still race the hard computer.", game=title
            )
        return _outcome(race, alert.user)

    def row(self, alert: Alert, is_one_of_several: bool) -> Row:
        race, name = self.race, tr("{game} race", game=self.race.rules.short_title)
        if alert.topic == Topic.INVITED:
            buttons = [screens.join_button(race, f"{tr('Join')} · {name}"), screens.decline_button(race)]
            hosts = (each for each in race.racers[:1] if each.user > 0)  # whose game has the invitation
            return Row(
                [
                    *buttons,
                    *(Button(trc("a person", "Block"), control("block", each.game_id)) for each in hosts),
                ]
            )
        if alert.topic == Topic.REMINDER:
            return Row([screens.play_button(race, f"{tr('Play')} · {name}")])
        label = f"{tr('Result')} · {name}" if alert.topic == Topic.ENDED else tr("OK")
        return Row([Button(label, control("racing", race.id), "primary")])

    def began(self, alert: Alert, table: Table) -> bool:
        return False


async def alert_subject(races: Races, clock: Clock, session: Session, race_id: int) -> Game:
    race = await races.stored(session, race_id)
    return series_subject(RaceNews(race), race.rules, race.guild, race.channel, clock())


async def honours(session: Session, guild: int, user: int) -> dict[str, str]:
    return {
        game: tr("races: won {won} of {races}", won=won, races=races)
        for game, won, races in await sql.record(session, guild, user)
    }


async def rivalry(session: Session, guild: int, asker: int, user: int) -> str:
    ahead, level, behind = await sql.head_to_head(session, guild, asker, user)
    said = trn(
        "In races, you finished ahead {count} time, level {level} and behind {behind}.",
        "In races, you finished ahead {count} times, level {level} and behind {behind}.",
        ahead,
        level=level,
        behind=behind,
    )
    return said if ahead or level or behind else ""


async def week_note(database: Database, guild: int, monday: float) -> WeekNote:
    count = await database.run(sql.contests, guild, monday, monday + WEEK)
    return WeekNote(trn("{count} race", "{count} races", count) if count else "")
