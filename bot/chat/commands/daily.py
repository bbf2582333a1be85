"""The daily deal."""

from bot.chat.router import Router
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens.daily import daily_notice, daily_screen, shared_day
from bot.services.daily import DayScores
from bot.tables.model import Table
from rules.game import AnyGame
from rules.registry import GAMES


def register(router: Router) -> None:
    for game in GAMES.values():
        if 1 in game.players:
            router.command(
                "daily", "Today's deal: the same cards for everyone, and one attempt", daily, game=game
            )
    router.control("daily", day_scores)
    router.control("share", share)


async def daily(tap: Tap, game: AnyGame) -> None:
    table = await tap.services.daily.todays_table(game, tap.guild, tap.user, tap.name)
    if table.guild != tap.guild:
        raise Refusal("You've already taken today's deal in another server. It is one attempt each.")
    scores = await _scores(tap, table)
    if table.is_open:
        await tap.panels.open(tap.reply, table.id, notice=daily_notice(scores))
    else:
        await tap.show(daily_screen(table, scores))


async def day_scores(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    await tap.show(daily_screen(table, await _scores(tap, table)))


async def share(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    scores = await _scores(tap, table)
    tap.services.post_limit.spend(tap.user)
    await tap.reply.publish(shared_day(table, scores))


async def _scores(tap: Tap, table: Table) -> DayScores:
    if not table.day or table.seats[0].user != tap.user:
        raise Refusal(f"That is someone else's deal. Yours is under `/{table.game} daily`.")
    return await tap.services.daily.scores(table.guild, tap.user, table.game, table.day)
