"""/leaderboard."""

from bot.chat.router import Router
from bot.chat.slash import Argument, choices
from bot.chat.tap import Tap
from bot.screens.leaderboard import (
    ALL_TIME,
    DAILY,
    LAST_MONTH,
    MONTH,
    OVERALL,
    SEASON,
    Calendar,
    board_named,
    daily_leaderboard_screen,
    leaderboard_screen,
    on_page,
)
from bot.screens.parts import Screen
from bot.tables.periods import month_of
from bot.tables.ratings import Ladder
from rules.registry import GAMES

_PERIODS = {
    SEASON: "this season",
    ALL_TIME: "all time",
    MONTH: "this month",
    LAST_MONTH: "last month",
    DAILY: "this month's daily deals",
}


def register(router: Router) -> None:
    games = {OVERALL: "All games"} | {name: game.title for name, game in GAMES.items()}
    router.command(
        "leaderboard",
        "This server's players by rating, or by the daily deals",
        leaderboard,
        Argument("game", str, "Which game", choices(games)),
        Argument("period", str, "Which games count (this season's unless you say)", choices(_PERIODS)),
        public=True,
    )
    router.control("leaders", turn_page)


async def leaderboard(tap: Tap, game: str = OVERALL, period: str = SEASON) -> None:
    """Asking Discord who is still here takes seconds, so the board is shown first and then mended."""
    shown, users = await _page(tap, game, period, 0)
    await tap.reply.publish(await tap.reply.as_preferred(shown))
    while await _has_changed(tap, users):
        shown, users = await _page(tap, game, period, 0)
        await tap.finish_slow_work(shown)


async def turn_page(tap: Tap, game: str, period: str, page: int) -> None:
    """A private board may have been switched by then, so what is learnt shows at the next tap."""
    shown, users = await _page(tap, game, period, page)
    await tap.show(shown)
    await _has_changed(tap, users)


async def _has_changed(tap: Tap, users: list[int]) -> bool:
    tap.context.pending_taps.release()
    return await tap.context.roll_call.check(tap.guild, users)


async def _page(tap: Tap, game: str, period: str, page: int) -> tuple[Screen, list[int]]:
    """And the users on it. In place of a page past the end, the first."""
    services, month = tap.services, month_of(tap.tables.clock())
    first_month = await services.stats.first_month(tap.guild) or month
    calendar = Calendar(month, first_month, await services.servers.season(tap.guild))
    board = board_named(game, period, page, calendar)
    if board.is_daily:
        scores = await services.daily.month_table(tap.guild, board.game or None, board.period)
        shown = daily_leaderboard_screen(board, calendar, scores, tap.user)
        users = [each.user for each in on_page(scores, page)]
    else:
        ladder = await services.stats.leaderboard(Ladder(tap.guild, board.game, board.period), page, tap.user)
        shown, users = (
            leaderboard_screen(board, calendar, ladder, tap.user),
            [row.user for row in ladder.rows],
        )
    return (shown, users) if users or page == 0 else await _page(tap, game, period, 0)
