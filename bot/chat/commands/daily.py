"""The daily deal."""

from dataclasses import replace

from bot.chat.reply import Undelivered
from bot.chat.router import Router
from bot.chat.tap import Tap, game_named
from bot.limits import Refusal
from bot.screens.beside import beside_screen
from bot.screens.controls import control
from bot.screens.daily import daily_notice, daily_screen, shared_day
from bot.screens.parts import Button, Screen, say
from bot.services.daily import DayScores
from bot.tables.model import Moment, Table
from bot.tables.origins import DailyDeal
from rules.game import AnyGame
from rules.registry import GAMES


def register(router: Router) -> None:
    for game in GAMES.values():
        if game.daily:
            router.command(
                "daily", "Today's deal: the same cards for everyone, and one attempt", daily, game=game
            )
    router.control("deal", deal_button)
    router.control("daily", day_scores)
    router.control("share", share)
    router.control("beside", beside_best)


async def daily(tap: Tap, game: AnyGame) -> None:
    table = await tap.services.daily.todays_table(game, tap.guild, tap.user, tap.name, tap.username)
    if table.guild != tap.guild:
        raise Refusal("You've already taken today's deal in another server. It is one attempt each.")
    scores = await _scores(tap, table)
    if table.is_open:
        await tap.panels.open(tap.reply, table.id, notice=daily_notice(table, scores))
    else:
        await tap.show(_screen(tap, table, scores))


def _screen(tap: Tap, table: Table, scores: DayScores) -> Screen:
    return daily_screen(table, scores, tap.tables.clock(), in_server=tap.interaction.guild_id is not None)


async def deal_button(tap: Tap, name: str) -> None:
    if not (game := game_named(name)).daily:
        raise Refusal("That game has no daily deal.")
    await daily(tap, game)


async def day_scores(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    await tap.show(_screen(tap, table, await _scores(tap, table)))


async def share(tap: Tap, game_id: int) -> None:
    def shared(table: Table, _: Moment) -> Table:
        if table.shared or not table.results:
            raise Refusal("You've already shared this one." if table.shared else "This deal has no result.")
        return replace(table, shared=True)

    table = await tap.table(game_id)
    if tap.interaction.guild_id is None:
        raise Refusal(f"Nobody would see it here. In the server, `/{table.game} daily` has **Share**.")
    scores = await _scores(tap, table)
    table = await tap.tables.change(game_id, shared)
    try:
        await tap.reply.publish(shared_day(table, scores))
    except Undelivered:
        await tap.tables.change(game_id, lambda latest, _: replace(latest, shared=False))
        raise


async def beside_best(tap: Tap, game_id: int, moves: int = 1, of_best: int = 1) -> None:
    table = await tap.finished_table(game_id)
    if not isinstance(table.origin, DailyDeal):
        raise Refusal("That is only for a daily deal.")
    day = await tap.services.daily.scores(table, tap.user, table.origin.day)
    if not (others := [each for each in day.scores if each.game_id != game_id]):
        replay = Button("Replay", control("replay", game_id, 0, "first"))
        await tap.show(say("Nobody else here finished that deal, so this game was the day's best.", replay))
        return
    other = await tap.finished_table(others[0].game_id)
    await tap.show(beside_screen(table, other, moves, bool(of_best), is_best=others[0] == day.scores[0]))


async def _scores(tap: Tap, table: Table) -> DayScores:
    if not isinstance(table.origin, DailyDeal) or table.seats[0].user != tap.user:
        raise Refusal(f"That is someone else's deal. Yours is under `/{table.game} daily`.")
    return await tap.services.daily.scores(table, tap.user, table.origin.day)
