"""/leaderboard."""

from bot.chat.router import Router
from bot.chat.slash import Argument, choices
from bot.chat.tap import Tap
from bot.screens.leaderboard import (
    ALL_TIME,
    DAILY,
    MONTH,
    OVERALL,
    daily_leaderboard_screen,
    leaderboard_screen,
)
from bot.screens.parts import Screen
from bot.tables.ratings import ALL, Ladder, month_of
from rules.registry import GAMES


def register(router: Router) -> None:
    games = {OVERALL: "All games"} | {name: game.title for name, game in GAMES.items()}
    router.command(
        "leaderboard",
        "This server's players by rating, or by the daily deals",
        leaderboard,
        Argument("game", str, "Which game", choices(games)),
        Argument(
            "period",
            str,
            "All time, this month, or this month's daily deals",
            choices({ALL_TIME: "all time", MONTH: "this month", DAILY: "this month's daily deals"}),
        ),
        public=True,
    )
    router.control("leaders", turn_page)


async def leaderboard(tap: Tap, game: str = OVERALL, period: str = ALL_TIME) -> None:
    await tap.reply.publish(await _page(tap, game, period, 0))


async def turn_page(tap: Tap, game: str, period: str, page: int) -> None:
    await tap.show(await _page(tap, game, period, page))


async def _page(tap: Tap, game: str, period: str, page: int) -> Screen:
    if period == DAILY:
        rows = await tap.services.daily.month_table(tap.guild, game if game in GAMES else None)
        return daily_leaderboard_screen(rows, game, page, tap.user)
    month = month_of(tap.tables.clock()) if period == MONTH else ALL
    ladder = Ladder(tap.guild, game if game in GAMES else ALL, month)
    board = await tap.services.stats.leaderboard(ladder, page, tap.user)
    return leaderboard_screen(board, game, period, page, tap.user)
