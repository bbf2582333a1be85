"""A league's one message, the news of its champion, and its alerts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.alerts.model import Alert
from bot.alerts.sender import Sender, nonce_for
from bot.chat.parts import Row
from bot.features.leagues import screens, season, sql
from bot.features.leagues.model import LEAGUE, Entrant, League, SeasonTopic, Stage, league_of
from bot.features.leagues.season import Season
from bot.features.leagues.service import Leagues
from bot.play.messages.calls import Game
from bot.play.model.table import Moment, Table
from bot.slots import WeekNote
from bot.store.database import Database, Session
from bot.text import defused, duration, listed, ordinal
from bot.times import Clock
from render.language import lazy, tr, trn

_STEPS = {1: lazy("You are due to go up a division."), -1: lazy("You are due to go down a division.")}


async def catch_up(leagues: Leagues, clock: Clock, sender: Sender, league_id: int) -> None:
    key = LEAGUE, league_id

    async def note(change: Callable[[League], League]) -> None:
        await sender.record(key, partial(leagues.change, league_id, change))

    async def send(found: Season) -> None:
        league = found.league
        if league.shown < league.version:
            screen, nonce = screens.league_screen(found), nonce_for(LEAGUE, league.id, league.message)
            message = await sender.show(league.channel, league.message, screen, nonce, league.is_announced)
            await note(lambda latest: season.posted(latest, league.version, message))
        if league.has_news:  # for the channel: its players have their own alerts
            nonce = nonce_for("league news", league.id, league.champions, league.correction)
            await sender.post(league.channel, screens.champion_news(league), nonce)
            await note(lambda latest: replace(latest, is_announced=latest.champions == league.champions))

    async with sender.turn(key):
        found = await leagues.get(league_id)
        if found.league.post_at is None or found.league.post_at > clock():
            return
        async with sender.languages.in_server(found.league.guild):
            fault = await sender.attempt(key, f"League {league_id}: could not post", send(found))
        if fault:
            await leagues.change(league_id, lambda latest: season.post_failed(latest, fault, clock()))


def _started(found: Season, own: Entrant, now: float) -> str:
    league, names = found.league, screens.names_in(found.league)
    rivals = listed(defused(names[each.user]) for each in league.in_division(own.division) if each != own)
    company = tr("You play {names}.", names=rivals)
    if len(found.divisions) > 1:
        company = tr("You are in division {division}, with {names}.", division=own.division, names=rivals)
    left = duration(max(league.ends_at - now, 0))
    return " ".join(
        [tr("{season} has started.", season=league.in_words), company, tr("It ends in {time}.", time=left)]
    )


def _place(found: Season, own: Entrant) -> str:
    divisions = found.divisions
    line = next(each for each in divisions[own.division - 1] if each.entrant == own)
    if own.is_champion:
        return (
            tr("🏆 You are the champion!")
            if len(found.league.champions) == 1
            else tr("🏆 You share the title!")
        )
    if line.is_struck:
        return tr("You played under half of your games, so you have no place.")
    if line.is_out:
        return tr("You withdrew, so you have no place.")
    if len(divisions) > 1:
        return trn(
            "You came {place} in division {division}, with {count} point.",
            "You came {place} in division {division}, with {count} points.",
            line.points,
            place=ordinal(line.rank),
            division=own.division,
        )
    return trn(
        "You came {place}, with {count} point.",
        "You came {place}, with {count} points.",
        line.points,
        place=ordinal(line.rank),
    )


def _next(found: Season, own: Entrant, now: float) -> str:
    following = found.following
    if not following or following.stage is not Stage.SIGN_UP:
        return "" if following else tr("There is no next season, unless a manager opens one.")
    number, time = following.season, duration(max(following.starts_at - now, 0))
    if not season.is_in(following, own.user):
        return tr(
            "Season {number} starts in {time}: to play, press Join on its sign-up.", number=number, time=time
        )
    starts = tr("Season {number} starts in {time}, and you are signed up.", number=number, time=time)
    return f"{_STEPS.get(own.step or 0, '')} {starts}".strip()


class SeasonNews(NamedTuple):
    """A season, as a Series in an alert."""

    found: Season

    def line(self, alert: Alert, now: float) -> str:
        found, league = self.found, self.found.league
        own = next(each for each in league.entrants if each.user == alert.user)
        if league.stage is Stage.PLAYING:
            return _started(found, own, now)
        if league.stage is not Stage.FINISHED:
            return screens.called_off(league) + " " + tr("A manager can open another.")
        if own.is_barred:
            return screens.ending(league, None) + " " + tr("You are barred, so you have no place.")
        said = screens.ending(league, league.correction if alert.topic == SeasonTopic.CORRECTED else None)
        return f"{said} {_place(found, own)} {_next(found, own, now)}".strip()

    def row(self, alert: Alert, is_one_of_several: bool) -> Row:
        button = screens.standings_button(league := self.found.league)
        label = button.label if league.stage in (Stage.PLAYING, Stage.FINISHED) else tr("OK")
        if is_one_of_several:
            label = f"{label} · " + tr(
                "{game} season {season}", game=league.rules.short_title, season=league.season
            )
        return Row([button._replace(label=label)])

    def began(self, alert: Alert, table: Table) -> bool:
        return alert.topic == SeasonTopic.STARTED and league_of(table) == alert.subject_id


async def alert_subject(leagues: Leagues, clock: Clock, session: Session, league_id: int) -> Game:
    found = await leagues.stored(session, league_id)
    return Game(season.empty_table(found.league), Moment(clock()), SeasonNews(found))


async def honours(session: Session, guild: int, user: int) -> dict[str, str]:
    said = {}
    for game, won in (await sql.titles(session, guild, user)).items():
        said[game] = trn(
            "🏆 league champion, season {numbers}",
            "🏆 league champion, seasons {numbers}",
            len(won),
            numbers=listed(map(str, won)),
        )
    return said


async def week_note(
    leagues: Leagues, database: Database, clock: Clock, guild: int, monday: float
) -> WeekNote:
    if not (league_id := await database.run(sql.most_wanted, guild, None, clock())):
        return WeekNote()
    found = await leagues.get(league_id)
    if not found.league.is_open and await database.run(sql.last_result_at, found.league) < monday:
        return WeekNote()
    return screens.week_note(found)
