"""Storing a result, and the ratings that follow from it."""

from contextlib import suppress
from dataclasses import replace

from bot.services.rebuild import rebuild_standings
from bot.store import games, results, servers, standings
from bot.store.database import Session
from bot.tables import ratings
from bot.tables.model import Result, Table, Unrated
from bot.tables.ratings import Finish, RatedGame
from bot.tables.results import performance, places, why_unrated
from rules.errors import BadRecord

_RESCORE = "rescore"  # a fact that a migration leaves when results were judged by older rules


async def _has_fresh_opponents(session: Session, table: Table, game: RatedGame) -> bool:
    since = game.ended_at - ratings.MEETINGS_PERIOD
    for pair in ratings.opponents(game.finishes):
        if await results.rated_meetings(session, table, pair, since) < ratings.MEETINGS:
            return True
    return False


async def _rate(session: Session, game: RatedGame, placed: tuple[Result, ...]) -> tuple[Result, ...]:
    """Move the standings. Returns the results with each player's rating at this game, before and after."""
    moving = await standings.load(session, ratings.ladders(game), [finish.user for finish in game.finishes])
    shown = ratings.rate(moving, game)
    await standings.save(session, moving)
    return tuple(
        result._replace(rating_before=before, rating_after=after)
        for result, (before, after) in zip(placed, shown, strict=True)
    )


async def record_result(session: Session, table: Table, now: float) -> Table:
    """Store a finished game's result and move its ratings. Returns the table with both."""
    placed, season = places(table), await servers.season(session, table.guild)
    performances = [performance(table, result.seat) for result in placed]
    finishes = [
        Finish(
            seat.owner or 0,
            played.team,
            result.place,
            took_part=result.took_part,
            resigned=played.resigned,
            won=result.won,
            score=result.score,
        )
        for seat, result, played in zip(table.seats, placed, performances, strict=True)
    ]
    game, unrated = RatedGame(table.guild, table.game, now, season, finishes), why_unrated(table)
    if not unrated and not await _has_fresh_opponents(session, table, game):
        unrated = Unrated.SAME_OPPONENTS
    if not unrated:
        placed = await _rate(session, game, placed)
    for result, played in zip(placed, performances, strict=True):
        await results.insert(session, table, result, played, now, season)
    return replace(table, results=await results.of_game(session, table.id), unrated=unrated)


async def strike_result(session: Session, table: Table, now: float) -> None:
    """Even an unrated one starts a rebuild again, which may have passed the ids that its rows give up."""
    await results.delete(session, table.id)
    await servers.ask_rerating(session, table.guild, now)


async def upgrade_results(session: Session) -> None:
    """After a migration that asks for it, judge the stored results by today's rules and rate them again."""
    if not await session.fact(_RESCORE):
        return
    for game_id in await games.finished_with_absentee(session):
        table = await games.load(session, game_id)
        assert table
        with suppress(BadRecord):  # its result stands as it is
            table = replace(table, replayed=table.record().replay())
            for result in places(table):
                await results.correct(session, game_id, result, performance(table, result.seat))
    await rebuild_standings(session)
    await session.set_fact(_RESCORE, 0)
