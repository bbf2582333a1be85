"""The daily deal's command and controls, and its post."""

from contextlib import suppress
from functools import partial

from bot.alerts.posts import Draft
from bot.chat.parts import Button, control
from bot.features.daily import model, screens, sql, squares
from bot.features.daily.service import DayScores, Deals
from bot.limits import SERVERS_ASKED, Refusal
from bot.play.commands import alone
from bot.play.commands.tap import GameTap, game_named
from bot.play.model.attempts import SETUPS
from bot.play.model.table import DIRECT, Table
from bot.play.screens.beside import beside_screen
from bot.play.screens.panel import Coda
from bot.play.screens.turns import turns
from bot.play.service.reviews import Reviews
from bot.play.sql import games, members
from bot.slots import WeekNote
from bot.store.database import Database
from bot.text import clean_name
from bot.times import Clock, day_at, week_began
from render.language import lazy, tr, trn
from rules.game import AnyGame


async def daily(deals: Deals, tap: GameTap, game: AnyGame) -> None:
    table = await deals.todays_table(game, tap.place, tap.user, tap.seat)
    if DIRECT not in (table.guild, tap.place) and table.guild != tap.place:
        raise Refusal(tr("You've already taken today's deal in another server. It is one attempt each."))
    await tap.table(table.id)
    if table.guild == DIRECT:
        await _note_servers(tap)
    if table.is_open:
        await tap.panels.open(
            tap.reply, table.id, notice=screens.daily_notice(table, await _own(deals, tap, table))
        )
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


async def deal_button(deals: Deals, tap: GameTap, name: str = "") -> None:
    game = game_named(name or model.featured(day_at(tap.clock())))
    if game.name not in SETUPS:
        raise Refusal(tr("That game has no daily deal."))
    await daily(deals, tap, game)


async def result_coda(database: Database, table: Table, here: int | None) -> Coda:
    day = table.origin.key or ""
    async with database.session() as session:
        own = model.score_of(table, day, (await sql.deal_on(session, table.game, day, 0)).par)
        may_share = bool(here) and not await games.is_shared(session, table.id)
        is_tipped = bool(here) and await sql.is_first_without_post(session, here or 0, table.id)
    return screens.coda(table, own, may_share, is_tipped) if own else Coda()


async def day_scores(deals: Deals, tap: GameTap, game_id: int) -> None:
    await _show_scores(deals, tap, await tap.table(game_id))


async def _show_scores(deals: Deals, tap: GameTap, table: Table) -> None:
    scores = await _own(deals, tap, table)
    server = tap.server_name(scores.guild) if tap.place == DIRECT else None
    await tap.show(screens.daily_screen(table, scores, tap.clock(), server))


async def week_board(deals: Deals, tap: GameTap, game_id: int) -> None:
    """Of the week that a deal was in."""
    table = await tap.table(game_id)
    guild, monday = (await _own(deals, tap, table)).guild, week_began(table.times.created_at)
    placings = model.star_table(await deals.in_week(guild, monday))
    await tap.show(screens.week_screen(table, day_at(monday), placings, tap.user))


async def _own(deals: Deals, tap: GameTap, table: Table) -> DayScores:
    if not (day := model.day_of(table)) or table.seats[0].user != tap.user:
        raise Refusal(
            tr("That is someone else's deal. Yours is under `/{command} daily`.", command=table.game)
        )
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


async def share(deals: Deals, reviews: Reviews, tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    if tap.interaction.guild_id is None:
        raise Refusal(
            tr(
                "Nobody would see it here. In the server, `/{command} daily` has **Share**.",
                command=table.game,
            )
        )
    scores = await _own(deals, tap, table)
    if not scores.own:
        raise Refusal(tr("This deal has no result."))
    if scores.is_shared:
        raise Refusal(alone.ALREADY_SHARED())
    table.check_replays()
    if not (review := reviews.cached(table, 0)):
        reviews.limit.spend(tap.user)
        review = await reviews.review(table, 0)
    async with tap.in_public():
        shown = screens.shared_day(scores.own, scores, tap.name, squares.rows_of(turns(table), review))
    await alone.share(tap, table, shown)


async def beside_best(tap: GameTap, game_id: int, moves: int = 1, of_best: int = 1) -> None:
    table = await tap.finished_table(game_id)
    if not (day := model.day_of(table)):
        raise Refusal(tr("That is only for a daily deal."))
    scores = await tap.database.run(sql.scores, await _server_for(tap, table, day), day, table.game)
    if not (others := [each for each in scores if each.game_id != game_id]):
        replay = Button(tr("Replay"), control("replay", game_id, 0, "first"))
        await tap.say(tr("Nobody else here finished that deal, so this game was the day's best."), replay)
        return
    other = await tap.revealed(await tap.tables.get(others[0].game_id))
    is_best = scores[0].game_id == (other.id if of_best else game_id)
    honour = lazy("This is **{name}**'s game, the day's best.") if is_best else None
    target = partial(control, "beside", game_id)
    await tap.show(beside_screen(table, other, moves, bool(of_best), honour, target))


async def draft_post(database: Database, clock: Clock, guild: int) -> Draft:
    yesterday = model.day_before(today := day_at(clock()))
    played = await database.run(sql.scores, guild, today, model.featured(today))
    before = await database.run(sql.scores, guild, yesterday, model.featured(yesterday))
    is_final = not await database.run(sql.open_until, guild, today, model.featured(yesterday))
    post = screens.daily_post(today, played, model.winners(before) if before else [], is_final)
    return Draft(post, model.day_ends(today), edition=today)


async def week_note(deals: Deals, guild: int, monday: float) -> WeekNote:
    count = sum(map(len, await deals.in_week(guild, monday)))
    return WeekNote(
        trn("{count} daily deal", "{count} daily deals", count) if count else "",
        button=screens.deal_button(tr("Today's deal")),
    )
