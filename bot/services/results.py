"""Storing a result, and the ratings that follow from it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.store import games, results, servers, standings
from bot.store.database import Session
from bot.tables import ratings
from bot.tables.model import Result, Table, Unrated
from bot.tables.ratings import Finish, RatedGame, Standings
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


async def strike_result(session: Session, table: Table) -> None:
    await results.delete(session, table.id)
    if not table.unrated:
        await rebuild_server(session, table.guild)


def _rerated(history: Sequence[tuple[RatedGame, results.Shown]]) -> tuple[Standings, results.Shown]:
    """The standings, and the ratings of each result that now shows wrong ones."""
    rebuilt: Standings = {}
    corrected = {}
    for game, stored in history:
        for row, shown in zip(stored, ratings.rate(rebuilt, game), strict=True):
            if shown != stored[row]:
                corrected[row] = shown
    return rebuilt, corrected


async def rebuild_server(session: Session, guild: int) -> int:
    """Work out a server's ratings again from its results. Returns how many rows that changed."""
    old = await standings.of_server(session, guild)
    new, corrected = await asyncio.to_thread(_rerated, await results.rated_games(session, guild))
    gone, changed = old.keys() - new.keys(), {key: each for key, each in new.items() if old.get(key) != each}
    await standings.delete(session, gone)
    await standings.save(session, changed)
    await results.set_ratings(session, corrected)
    return len(gone) + len(changed) + len(corrected)


async def recount_opponents(session: Session, rows: Standings) -> None:
    """After one of theirs has been forgotten. Far quicker than a rebuild: it needs only their own games."""
    for guild, user in {(ladder.guild, user) for ladder, user in rows}:
        recounted, _ = _rerated(await results.rated_games_of(session, guild, user))
        own = [key for key in rows if key in recounted and key[1] == user]
        await standings.save(session, {key: rows[key]._replace(met=recounted[key].met) for key in own})


async def rebuild_standings(session: Session) -> int:
    """The same for every server."""
    return sum([await rebuild_server(session, guild) for guild in await servers.ids(session)])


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
