"""/leaderboard, a fresh season, and the post about each month's champions."""

from collections.abc import Mapping

from bot.alerts.posts import Draft
from bot.chat.parts import Screen
from bot.features.ratings import periods, screens, sql
from bot.features.ratings.model import Ladder
from bot.features.ratings.periods import ALL
from bot.features.ratings.screens import OVERALL, SEASON
from bot.play.commands.members import RollCall
from bot.play.commands.tap import GameTap
from bot.play.screens.standings import Placing
from bot.slots import MonthlyBoard
from bot.store.database import Database
from bot.times import MINUTE, Clock
from render.language import tr
from rules.registry import GAMES

Others = Mapping[str, MonthlyBoard]


async def leaderboard(others: Others, tap: GameTap, game: str = OVERALL, period: str = SEASON) -> None:
    """Asking Discord who is still here takes seconds, so the board is shown first and then mended."""
    guild = tap.guild
    async with tap.in_public():
        shown, users = await _page(others, tap, game, period, 0)
        await tap.reply.publish(await tap.reply.as_preferred(shown))
        while await tap.roll_call.check(guild, users):
            shown, users = await _page(others, tap, game, period, 0)
            await tap.reply.show_later(shown)


async def turn_page(others: Others, tap: GameTap, game: str, period: str, page: int) -> None:
    """A private board may have been switched by then, so what is learnt shows at the next tap."""
    shown, users = await _page(others, tap, game, period, page)
    await tap.show(shown)
    await tap.roll_call.check(tap.guild, users)


async def _page(others: Others, tap: GameTap, game: str, period: str, page: int) -> tuple[Screen, list[int]]:
    """And the users on it. In place of a page past the end, the first."""
    month = periods.month_of(tap.clock())
    firsts = [sql.first_month, *(each.first_month for each in others.values())]
    async with tap.database.session() as session:
        first_month = min([await first(session, tap.guild) or month for first in firsts])
        calendar = screens.Calendar(month, first_month, await sql.season(session, tap.guild), others)
    board = screens.board_named(game, period, page, calendar)
    if board.kind:
        placings = await others[board.kind].placings(tap.guild, board.game, board.period)
        shown = screens.monthly_screen(board, calendar, placings, tap.user)
        users = [each.user for each in screens.on_page(placings, page)]
    else:
        ladder = Ladder(tap.guild, board.game, board.period)
        found = await tap.database.run(sql.leaderboard, ladder, page, tap.user)
        shown = screens.leaderboard_screen(board, calendar, found, tap.user)
        users = [row.user for row in found.rows]
    return (shown, users) if users or page == 0 else await _page(others, tap, game, period, 0)


async def ask_fresh_season(tap: GameTap) -> None:
    await tap.show(screens.season_question(await tap.database.run(sql.season, tap.guild)))


async def fresh_season(tap: GameTap, ending: int) -> None:
    await tap.database.run(sql.end_season, tap.guild, ending)
    await tap.say(tr("Season {number} is over.", number=ending))
    async with tap.in_public():
        await tap.reply.publish(screens.season_news(ending + 1))


async def draft_champions(
    others: Others, database: Database, clock: Clock, roll_call: RollCall, guild: int
) -> Draft:
    month = periods.month_before(this_month := periods.month_of(clock()))
    for each in others.values():
        if closes_at := await database.run(each.open_until, guild, f"{this_month}-01"):
            return Draft(None, max(closes_at, clock()) + MINUTE)  # last month isn't all played yet
    while True:  # until all of them are known to be still here
        firsts = {}
        for game in (ALL, *GAMES):
            board = await database.run(sql.leaderboard, Ladder(guild, game, month), 0, asker=0)
            top = (row for row in board.rows if row.rank == 1 and board.has_honours(row))
            placings = [Placing(1, row.user, row.name, row.username, (), str(row.rating)) for row in top]
            firsts[screens.game_name(game)] = placings
        for each in others.values():
            firsts[each.title()] = [row for row in await each.placings(guild, ALL, month) if row.rank == 1]
        if not await roll_call.check(guild, {row.user for first in firsts.values() for row in first}):
            return Draft(screens.champions_post(month, firsts), periods.month_ends(this_month))
