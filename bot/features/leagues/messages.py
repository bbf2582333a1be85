"""A league's one message, the news of its champion, and its alerts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.alerts.sender import Sender, nonce_for
from bot.features.leagues import season, sql
from bot.features.leagues.model import LEAGUE, League
from bot.features.leagues.screens import champion_news, league_screen, titles_line
from bot.features.leagues.season import Season
from bot.features.leagues.sentences import SeasonNews
from bot.features.leagues.service import Leagues
from bot.play.messages.calls import Game
from bot.play.model.table import Moment
from bot.store.database import Session
from bot.times import Clock


async def catch_up(leagues: Leagues, clock: Clock, sender: Sender, league_id: int) -> None:
    async def note(change: Callable[[League], League]) -> None:
        await sender.record((LEAGUE, league_id), partial(leagues.change, league_id, change))

    async def send(found: Season) -> None:
        league = found.league
        if league.shown < league.version:
            screen, nonce = league_screen(found), nonce_for(LEAGUE, league.id, league.message)
            message = await sender.show(league.channel, league.message, screen, nonce, league.is_announced)
            await note(lambda latest: season.posted(latest, league.version, message))
        if league.has_news:  # for the channel: its players have their own alerts
            nonce = nonce_for("league news", league.id, league.champions, league.correction)
            await sender.post(league.channel, champion_news(league), nonce, silent=True)
            await note(lambda latest: replace(latest, is_announced=latest.champions == league.champions))

    async with sender.turn((LEAGUE, league_id)):
        found = await leagues.get(league_id)
        if found.league.post_at is None or found.league.post_at > clock():
            return
        if fault := await sender.attempt(f"League {league_id}: could not post", send(found)):
            await leagues.change(league_id, lambda latest: season.post_failed(latest, fault, clock()))


async def alert_subject(leagues: Leagues, clock: Clock, session: Session, league_id: int) -> Game:
    found = await leagues.stored(session, league_id)
    return Game(season.empty_table(found.league), Moment(clock()), SeasonNews(found))


async def honours(session: Session, guild: int, user: int) -> dict[str, str]:
    return {game: titles_line(seasons) for game, seasons in (await sql.titles(session, guild, user)).items()}
