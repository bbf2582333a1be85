"""Moving ratings as each game ends, and putting them right afterwards."""

from dataclasses import replace

from bot.features.ratings import model, sql
from bot.features.ratings.model import RatedGame
from bot.features.ratings.rebuild import Rebuild
from bot.limits import RATED_MEETINGS
from bot.play.model.table import Closed, Table, Unrated
from bot.play.service.tables import Tables
from bot.play.sql import games, results
from bot.store.database import Database, Session
from bot.times import Clock


async def _has_fresh_opponents(session: Session, table: Table, game: RatedGame) -> bool:
    since = game.ended_at - model.MEETINGS_PERIOD
    for pair in model.opponents(game.finishes):
        if await sql.rated_meetings(session, table, pair, since) < RATED_MEETINGS:
            return True
    return False


async def game_ended(session: Session, table: Table, now: float) -> Table:
    if table.closed_for is Closed.VOIDED:
        # Even an unrated one starts a rebuild again, which may have passed the ids that its rows give up.
        await sql.ask_rerating(session, table.guild, now)
    if not table.results:
        return table
    season = await sql.season(session, table.guild)
    finishes = await sql.enter(session, table.id, season)
    game = RatedGame(table.guild, table.game, now, season, list(finishes.values()))
    if table.unrated or not await _has_fresh_opponents(session, table, game):
        return replace(table, unrated=table.unrated or Unrated.SAME_OPPONENTS)
    moving = await sql.load(session, model.ladders(game), [each.user for each in game.finishes])
    await sql.set_ratings(session, dict(zip(finishes, model.rate(moving, game), strict=True)))
    await sql.save(session, moving)
    return replace(table, results=await results.of_game(session, table.id))


async def rerate(database: Database, clock: Clock, tables: Tables, guild: int) -> None:
    """A transaction for each step, so that taps come between them."""
    rebuild, begun_after = Rebuild(guild), None
    while True:
        async with database.session() as session:
            if (corrections := await sql.corrections(session, guild)) != begun_after:
                rebuild, begun_after = Rebuild(guild), corrections
            if not await rebuild.step(session):
                await sql.note_rerated(session, guild)
                return
            if rebuild.reversed:
                await games.redraw_tables(session, dict.fromkeys(rebuild.reversed, clock()))
            tables.uncache(rebuild.corrected)
