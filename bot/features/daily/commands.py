"""The daily deal's command and controls, and its post."""

from bot.alerts.posts import Draft
from bot.chat.parts import Button, control
from bot.chat.reply import Undelivered
from bot.features.daily import model, sql
from bot.features.daily.screens import beside_screen, daily_notice, daily_post, daily_screen, shared_day
from bot.features.daily.service import DayScores, Deals
from bot.limits import Refusal
from bot.play.commands.tap import GameTap, game_named
from bot.play.model.seat import Seat
from bot.play.model.table import Table
from bot.store.database import Database
from bot.times import Clock, day_at
from rules.game import AnyGame


async def daily(deals: Deals, tap: GameTap, game: AnyGame) -> None:
    table = await deals.todays_table(game, tap.guild, tap.user, Seat(tap.name, tap.user, tap.username))
    if table.guild != tap.guild:
        raise Refusal("You've already taken today's deal in another server. It is one attempt each.")
    if table.is_open:
        await tap.panels.open(tap.reply, table.id, notice=daily_notice(table, await _own(deals, tap, table)))
    else:
        await _show_scores(deals, tap, table)


async def deal_button(deals: Deals, tap: GameTap, name: str) -> None:
    if game_named(name).name not in model.SETUPS:
        raise Refusal("That game has no daily deal.")
    await daily(deals, tap, game_named(name))


async def day_scores(deals: Deals, tap: GameTap, game_id: int) -> None:
    await _show_scores(deals, tap, await tap.table(game_id))


async def _show_scores(deals: Deals, tap: GameTap, table: Table) -> None:
    in_server = tap.interaction.guild_id is not None
    await tap.show(daily_screen(table, await _own(deals, tap, table), tap.clock(), in_server))


async def _own(deals: Deals, tap: GameTap, table: Table) -> DayScores:
    if not (day := model.day_of(table)) or table.seats[0].user != tap.user:
        raise Refusal(f"That is someone else's deal. Yours is under `/{table.game} daily`.")
    return await deals.scores(table, day, tap.user, (await tap.people.prefs(tap.user)).zone)


async def share(deals: Deals, tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    if tap.interaction.guild_id is None:
        raise Refusal(f"Nobody would see it here. In the server, `/{table.game} daily` has **Share**.")
    scores = await _own(deals, tap, table)
    if not table.results:
        raise Refusal("This deal has no result.")
    if not await tap.database.run(sql.set_shared, game_id, True):
        raise Refusal("You've already shared this one.")
    try:
        await tap.reply.publish(shared_day(table, scores))
    except Undelivered:
        await tap.database.run(sql.set_shared, game_id, False)
        raise


async def beside_best(tap: GameTap, game_id: int, moves: int = 1, of_best: int = 1) -> None:
    table = await tap.finished_table(game_id)
    if not (day := model.day_of(table)):
        raise Refusal("That is only for a daily deal.")
    scores = await tap.database.run(sql.scores, table.guild, day, table.game)
    if not (others := [each for each in scores if each.game_id != game_id]):
        replay = Button("Replay", control("replay", game_id, 0, "first"))
        await tap.say("Nobody else here finished that deal, so this game was the day's best.", replay)
        return
    other = await tap.finished_table(others[0].game_id)
    await tap.show(beside_screen(table, other, moves, bool(of_best), is_best=others[0] == scores[0]))


async def draft_post(deals: Deals, database: Database, clock: Clock, guild: int) -> Draft:
    yesterday = model.day_before(today := day_at(clock()))
    winners = [model.winners(deal) for deal in await deals.between(guild, yesterday, yesterday)]
    is_final = not await database.run(sql.open_until, guild, today)
    return Draft(daily_post(today, winners, is_final), model.day_ends(today))
