"""The daily deal's command and controls, and its post."""

from contextlib import suppress

from bot.alerts.posts import Draft
from bot.chat.parts import Button, control
from bot.features.daily import model, sql
from bot.features.daily.screens import beside_screen, daily_notice, daily_post, daily_screen, shared_day
from bot.features.daily.service import DayScores, Deals
from bot.limits import SERVERS_ASKED, Refusal
from bot.play.commands import alone
from bot.play.commands.tap import GameTap, game_named
from bot.play.model.table import DIRECT, Table
from bot.play.sql import members
from bot.store.database import Database
from bot.text import clean_name
from bot.times import Clock, day_at
from rules.game import AnyGame


async def daily(deals: Deals, tap: GameTap, game: AnyGame) -> None:
    table = await deals.todays_table(game, tap.place, tap.user, tap.seat)
    if DIRECT not in (table.guild, tap.place) and table.guild != tap.place:
        raise Refusal("You've already taken today's deal in another server. It is one attempt each.")
    await tap.table(table.id)
    if table.guild == DIRECT:
        await _note_servers(tap)
    if table.is_open:
        await tap.panels.open(tap.reply, table.id, notice=daily_notice(table, await _own(deals, tap, table)))
    else:
        await _show_scores(deals, tap, table)


async def _note_servers(tap: GameTap) -> None:
    """A deal by direct message counts in each server where its player is known to be."""
    known = await tap.database.run(sql.servers_of, tap.user)
    for guild in known[:SERVERS_ASKED]:
        await tap.roll_call.is_member(guild, tap.user)  # which notes any that they have left
    asked = [tap.place] if tap.place != DIRECT else [guild.id for guild in tap.interaction.client.guilds]
    for guild in asked if len(asked) <= SERVERS_ASKED else ():
        with suppress(Refusal):  # if Discord doesn't answer, the deal can still be played
            if guild not in known and (member := await tap.members.find(guild, tap.user)):
                found = members.Member(clean_name(member.display_name), member.name)
                await tap.database.run(members.save, guild, tap.user, found)


async def deal_button(deals: Deals, tap: GameTap, name: str) -> None:
    if game_named(name).name not in model.SETUPS:
        raise Refusal("That game has no daily deal.")
    await daily(deals, tap, game_named(name))


async def day_scores(deals: Deals, tap: GameTap, game_id: int) -> None:
    await _show_scores(deals, tap, await tap.table(game_id))


async def _show_scores(deals: Deals, tap: GameTap, table: Table) -> None:
    scores, server = await _own(deals, tap, table), None
    if tap.place == DIRECT:
        guild = tap.interaction.client.get_guild(scores.guild)
        server = clean_name(guild.name) if guild else ""
    await tap.show(daily_screen(table, scores, tap.clock(), server))


async def _own(deals: Deals, tap: GameTap, table: Table) -> DayScores:
    if not (day := model.day_of(table)) or table.seats[0].user != tap.user:
        raise Refusal(f"That is someone else's deal. Yours is under `/{table.game} daily`.")
    zone = (await tap.people.prefs(tap.user)).zone
    return await deals.scores(table, await _server_for(tap, table, day), day, tap.user, zone)


async def _server_for(tap: GameTap, table: Table, day: str) -> int:
    """Whose scores to show. Of several, the one where most have played; of none, DIRECT."""
    if tap.place != DIRECT or table.guild != DIRECT:
        return tap.place or table.guild
    for guild in await tap.database.run(sql.busiest_servers, tap.user, day, table.game):
        if tap.interaction.client.get_guild(guild) and await tap.roll_call.is_member(guild, tap.user):
            return guild
    return DIRECT


async def share(deals: Deals, tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    if tap.interaction.guild_id is None:
        raise Refusal(f"Nobody would see it here. In the server, `/{table.game} daily` has **Share**.")
    scores = await _own(deals, tap, table)
    if not table.results:
        raise Refusal("This deal has no result.")
    await alone.share(tap, table, shared_day(table, scores, tap.name))


async def beside_best(tap: GameTap, game_id: int, moves: int = 1, of_best: int = 1) -> None:
    table = await tap.finished_table(game_id)
    if not (day := model.day_of(table)):
        raise Refusal("That is only for a daily deal.")
    scores = await tap.database.run(sql.scores, await _server_for(tap, table, day), day, table.game)
    if not (others := [each for each in scores if each.game_id != game_id]):
        replay = Button("Replay", control("replay", game_id, 0, "first"))
        await tap.say("Nobody else here finished that deal, so this game was the day's best.", replay)
        return
    other = await tap.revealed(await tap.tables.get(others[0].game_id))
    await tap.show(beside_screen(table, other, moves, bool(of_best), is_best=others[0] == scores[0]))


async def draft_post(deals: Deals, database: Database, clock: Clock, guild: int) -> Draft:
    yesterday = model.day_before(today := day_at(clock()))
    winners = [model.winners(deal) for deal in await deals.between(guild, yesterday, yesterday)]
    is_final = not await database.run(sql.open_until, guild, today)
    return Draft(daily_post(today, winners, is_final), model.day_ends(today))
