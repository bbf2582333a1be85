"""Leaderboards, stats, history, and reliving a finished game."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

import discord

from bot.chat import faults
from bot.chat.router import on
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens import figures as screens
from bot.screens import reliving
from bot.screens.parts import Screen, say, when
from bot.sidecar import SidecarFailed
from bot.store import figures, standings
from bot.tables import clocks
from bot.tables.model import FINISHED, PLANNED, PLAYER, Table
from bot.wording.words import clean_name
from rules import review as reviews
from rules.registry import GAMES

P = ParamSpec("P")
T = TypeVar("T")
_LAST_PAGE = 10**6


async def _leaders(tap: Tap, game: str, period: str, page: int) -> Screen:
    month = standings.month_of(tap.keeper.clock()) if period == screens.MONTH else standings.ALL
    ladder = tap.guild, game if game in GAMES else standings.ALL, month
    async with tap.keeper.database.session() as session:
        board = await figures.leaderboard(session, ladder, min(page, _LAST_PAGE), tap.user)
    return screens.leaderboard_screen(board, game, period, page, tap.user)


async def leaderboard(tap: Tap, game: str = screens.OVERALL, period: str = screens.ALL_TIME) -> None:
    await tap.reply.publish(await _leaders(tap, game, period, 0))


@on("leaders")
async def turn_leaderboard(tap: Tap, game: str, period: str, page: int) -> None:
    await tap.show(await _leaders(tap, game, period, page))


async def stats(tap: Tap, player: discord.User | None = None) -> None:
    whose = player or tap.interaction.user
    async with tap.keeper.database.session() as session:
        found = await figures.stats(session, tap.guild, whose.id, tap.user)
    await tap.show(screens.stats_screen(clean_name(whose.display_name), found, whose.id))


async def history(tap: Tap, player: discord.User | None = None) -> None:
    await turn_history(tap, player.id if player else tap.user, 0)


@on("history")
async def turn_history(tap: Tap, user: int, page: int) -> None:
    async with tap.keeper.database.session() as session:
        name = await figures.name_of(session, tap.guild, user) or (
            tap.name if user == tap.user else "That player"
        )
        games, has_more = await figures.history(session, tap.guild, user, min(page, _LAST_PAGE))
    await tap.show(screens.history_screen(name, games, user, page, has_more))


async def _finished(tap: Tap, game_id: int) -> Table:
    """The one gate to a game's secrets."""
    table = await tap.table(game_id)
    if table.status != FINISHED:
        raise Refusal("That is only for games that were played to a result.")
    if table.day and (ends := clocks.day_ends(table.day)) > tap.keeper.clock():
        raise Refusal(f"A daily deal stays hidden until its day is over, {when(ends)}.")
    if table.replayed is None:
        raise Refusal("This game's moves no longer replay, so it can't be shown. Its result still stands.")
    return table


@on("past")
async def past(tap: Tap, game_id: int) -> None:
    await tap.show(reliving.past_screen(await _finished(tap, game_id)))


@on("replay")
async def replay(tap: Tap, game_id: int, number: int, _button: str) -> None:
    await tap.show(reliving.replay_screen(await _finished(tap, game_id), number))


@on("export")
async def export(tap: Tap, game_id: int) -> None:
    await tap.reply.private(reliving.export_screen(await _finished(tap, game_id)))


async def _in_studio(tap: Tap, meanwhile: str, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Slow work, behind a new private message that `tap.reply.refresh` then fills."""
    tap.bot.studio_allowance.spend(tap.user, tap.keeper.clock())
    await tap.reply.private(say(meanwhile))
    tap.bot.taps.release()  # it is answered, so it need not hurry other taps or a shutdown
    try:
        return await tap.bot.studio.run(work, *args, **kwargs)
    except SidecarFailed as error:
        faults.log.warning("Game %s: a review or animation failed (%s)", tap.game_id, error)
        raise Refusal("I couldn't finish that just now. Please try again in a few minutes.") from None


@on("film")
async def animation(tap: Tap, game_id: int) -> None:
    table = await _finished(tap, game_id)
    tap.reply.wants_pictures = True
    gif = await _in_studio(tap, "Drawing the game…", reliving.animate, table.record(), table.names)
    await tap.reply.refresh(await tap.reply.prepare(reliving.film_screen(table, gif)))


@on("review")
async def review(tap: Tap, game_id: int, page: int) -> None:
    table = await _finished(tap, game_id)
    seat = next((number for number, each in enumerate(table.seats) if each.user == tap.user), None)
    if seat is None:
        raise Refusal("A review is of your own moves, and you didn't play in this game.")
    if (lapses := tap.bot.reviews.get((game_id, seat))) is not None:
        await tap.show(reliving.review_screen(table, seat, lapses, page))
        return
    record = table.record()
    own = [at for at in reviews.final_choices(record, seat) if table.log[at].by in (PLAYER, PLANNED)]
    lapses = await _in_studio(
        tap, "The hard computer is going over your moves…", reviews.costliest, record, own
    )
    tap.bot.reviews.put((game_id, seat), lapses)
    await tap.reply.refresh(await tap.reply.prepare(reliving.review_screen(table, seat, lapses, page)))
