"""Storing a result, and the ratings that follow from it."""

from dataclasses import replace

from bot.store import results, standings
from bot.store.database import Session
from bot.tables import ratings
from bot.tables.model import Result, Table, Unrated
from bot.tables.ratings import Finish, Ladder, RatedGame, Standing
from bot.tables.results import performance, places, why_unrated


async def _has_fresh_opponents(session: Session, table: Table, game: RatedGame) -> bool:
    since = game.ended_at - ratings.MEETINGS_PERIOD
    for pair in ratings.opponents(game.finishes):
        if await results.rated_meetings(session, table, pair, since) < ratings.MEETINGS:
            return True
    return False


async def _rate(session: Session, game: RatedGame, placed: tuple[Result, ...]) -> tuple[Result, ...]:
    """Move the standings. Returns the results with each player's rating at this game, before and after."""
    users = [finish.user for finish in game.finishes]
    before = await standings.load(session, ratings.ladders(game), users)
    after = ratings.after_game(before, game)
    await standings.save(session, after)
    ladder = Ladder(game.guild, game.game)
    return tuple(
        result._replace(
            rating_before=before.get((ladder, user), Standing()).rating,
            rating_after=after[ladder, user].rating,
        )
        for result, user in zip(placed, users, strict=True)
    )


async def record_result(session: Session, table: Table, now: float) -> Table:
    """Store a finished game's result and move its ratings. Returns the table with both."""
    placed = places(table)
    performances = [performance(table, result.seat) for result in placed]
    finishes = [
        Finish(
            seat.user or 0,
            played.team,
            result.place,
            may_gain=played.may_gain,
            won=result.won,
            score=result.score,
        )
        for seat, result, played in zip(table.seats, placed, performances, strict=True)
    ]
    game, unrated = RatedGame(table.guild, table.game, now, finishes), why_unrated(table)
    if not unrated and not await _has_fresh_opponents(session, table, game):
        unrated = Unrated.SAME_OPPONENTS
    if not unrated:
        placed = await _rate(session, game, placed)
    for result, played in zip(placed, performances, strict=True):
        await results.insert(session, table, result, played, now)
    return replace(table, results=await results.of_game(session, table.id), unrated=unrated)


async def rebuild_standings(session: Session) -> int:
    """Work out every standing again from the results. Returns how many rows that changed."""
    old, new = await standings.load_all(session), ratings.rebuilt(await results.rated_games(session))
    await standings.replace_all(session, new)
    return sum(old.get(key) != new.get(key) for key in old.keys() | new.keys())
