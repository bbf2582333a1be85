"""The daily deal."""

from dataclasses import replace

from bot.chat.router import on
from bot.chat.starting import blank_table
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens.figures import daily_screen, shared_day
from bot.screens.parts import when
from bot.store import chores, days, games
from bot.tables import clocks, lobby
from bot.tables.model import NO_CLOCK, Seat, Table
from bot.tables.prefs import Prefs
from render.text import format_number


async def _day_table(tap: Tap, table: Table) -> days.DayTable:
    if not table.day or table.seats[0].user != tap.user:
        raise Refusal(f"That is someone else's deal. Yours is under `/{table.game} daily`.")
    async with tap.keeper.database.session() as session:
        return await days.day_table(session, table.guild, tap.user, table.game, table.day)


async def daily(tap: Tap, game: str) -> None:
    keeper, now = tap.keeper, tap.keeper.clock()
    day = Prefs().date_at(now).isoformat()
    async with keeper.database.session() as session:
        begun = await games.daily_of(session, tap.user, game, day)
        seed = await days.seed_for(session, game, day, now)
    tap.bot.workers[chores.PAR].wake()
    if begun:
        table = await keeper.get(begun)
    else:
        table = replace(
            blank_table(tap, game, {}, True, NO_CLOCK, None), seats=(Seat(tap.name, tap.user),), day=day
        )
        table = await keeper.create(lobby.deal(table, seed))
    if table.guild != tap.guild:
        raise Refusal("You've already taken today's deal in another server. It is one attempt each.")
    scores = await _day_table(tap, table)
    if not table.is_open:
        await tap.show(daily_screen(table, scores))
        return
    par = "" if scores.par is None else f" The hard computer scored {format_number(scores.par)}."
    notice = (
        f"Everyone gets these cards today, and one attempt, which ends {when(clocks.day_ends(day))}.{par}"
    )
    await tap.bot.panels.show(tap, table.id, 0, notice=notice)


@on("daily")
async def day_scores(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    await tap.show(daily_screen(table, await _day_table(tap, table)))


@on("share")
async def share(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    scores = await _day_table(tap, table)
    tap.bot.post_allowance.spend(tap.user, tap.keeper.clock())
    await tap.reply.publish(shared_day(table, scores))
