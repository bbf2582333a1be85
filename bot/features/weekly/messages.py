"""Drafting the week's post."""

from collections.abc import Awaitable, Callable, Sequence

from bot.alerts.posts import Draft
from bot.features.weekly import model, sql
from bot.features.weekly.screens import week_post
from bot.play.service.tables import Tables
from bot.slots import WeekNote
from bot.store.database import Database
from bot.times import WEEK, Clock, week_began
from rules.registry import GAMES

Contributor = Callable[[int, float], Awaitable[WeekNote]]


async def draft(
    database: Database, clock: Clock, tables: Tables, others: Sequence[Contributor], guild: int
) -> Draft:
    """Of the last whole week, however many an outage has taken."""
    monday = week_began(clock()) - WEEK
    week = [each for each in await database.run(sql.showings, guild, monday) if each.game in GAMES]
    best = None
    if (play := model.best_play(week)) and not (table := await tables.get(play.game_id)).is_broken:
        best = play, table
    notes = [await each(guild, monday) for each in others]
    post = week_post(week, await database.run(sql.under_way, guild, monday), notes, best)
    return Draft(post, monday + 2 * WEEK)
