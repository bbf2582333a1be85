"""Opening games, and the lobby's buttons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import discord

from bot.chat.router import on
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens.parts import say
from bot.screens.table import table_screen
from bot.store import people
from bot.tables import lobby, posting
from bot.tables.model import FINISHED, NO_CLOCK, Change, Posting, Seat, Table
from rules.registry import GAMES

_ANSWER_FIRST = 20  # seconds; if the answer that posts a new game is lost, the worker posts it after this


def blank_table(
    tap: Tap, game: str, options: Mapping[str, int], hints: bool, pace: str, channel: int | None
) -> Table:
    now = tap.keeper.clock()
    state = Posting(channel, not_before=now + _ANSWER_FIRST)
    return Table(0, tap.guild, tap.user, game, GAMES[game].revision, dict(options), hints, pace, now, state)


async def open_lobby(
    tap: Tap,
    game: str,
    options: Mapping[str, int],
    hints: bool,
    pace: str | None,
    levels: Sequence[str],
    rematch_of: int | None = None,
) -> None:
    channel = tap.channel()
    most = lobby.setups(GAMES[game], options)[-1].players
    if len(levels) >= most:
        raise Refusal(
            f"With these options there are {most} seats, so there is room for {most - 1} computers at most."
        )
    async with tap.keeper.database.session() as session:
        server = await people.server_prefs(session, tap.guild)
    table = blank_table(tap, game, options, hints, pace or server.pace, channel)
    granted = tap.interaction.app_permissions
    may_thread = granted.create_public_threads and granted.send_messages_in_threads
    if server.threads and may_thread and not isinstance(tap.interaction.channel, discord.Thread):
        table = replace(table, posting=replace(table.posting, wants_thread=True))
    for level in levels:
        table = lobby.with_computer(table, level)
    await _publish(tap, await tap.keeper.create(table, rematch_of))


async def open_solitaire(
    tap: Tap, game: str, options: Mapping[str, int], hints: bool, rematch_of: int | None = None
) -> None:
    table = blank_table(tap, game, options, hints, NO_CLOCK, tap.channel())
    lobby.setups(GAMES[game], options, [1])
    table = await tap.keeper.create(lobby.deal(replace(table, seats=(Seat(tap.name, tap.user),))), rematch_of)
    await _publish(tap, table)
    await tap.bot.panels.show(tap, table.id, 0)


async def _publish(tap: Tap, table: Table) -> None:
    tap.game_id = table.id
    async with tap.bot.poster.locks[table.id]:
        if message := await tap.reply.publish(table_screen(table, await tap.keeper.moment(table))):
            await tap.keeper.change(table.id, lambda latest, now: posting.posted(latest, table, message, now))


@on("rematch", public=True)
async def rematch(tap: Tap, game_id: int) -> None:
    old = await tap.table(game_id)
    if old.status != FINISHED or all(seat.user != tap.user for seat in old.seats):
        raise Refusal(
            f"Only those who played can ask for a rematch. Start your own with `/{old.game} start`."
        )
    if len(old.seats) == 1:
        await open_solitaire(tap, old.game, old.options, old.hints, game_id)
    else:
        levels = [seat.level for seat in old.seats if seat.level and seat.user is None]
        await open_lobby(tap, old.game, old.options, old.hints, old.pace, levels, game_id)


async def _in_lobby(tap: Tap, game_id: int, change: Change) -> None:
    """Make a change and show it through the tap itself, which costs none of the bot's requests."""
    await tap.table(game_id)
    async with tap.bot.poster.locks[game_id]:
        table = await tap.keeper.change(game_id, change)
        message = tap.interaction.message
        if message is None or message.id != table.posting.message:
            await tap.reply.private(say("Done. This game has a newer message further down."))
            return
        await tap.reply.update(table_screen(table, await tap.keeper.moment(table)))
        await tap.keeper.change(game_id, lambda latest, now: posting.posted(latest, table, message.id, now))


@on("join", public=True)
async def join(tap: Tap, game_id: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.join(table, tap.user, tap.name))


@on("leave", public=True)
async def leave(tap: Tap, game_id: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.leave(table, tap.user))


@on("add", public=True)
async def add_computer(tap: Tap, game_id: int, seen: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.add_computer(table, tap.user, seen))


@on("level", public=True)
async def set_computer(tap: Tap, game_id: int, level: str, *name: str) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.set_computer(table, tap.user, " ".join(name), level))


@on("team", public=True)
async def choose_team(tap: Tap, game_id: int, team: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.choose_team(table, tap.user, team))


@on("close", public=True)
async def cancel(tap: Tap, game_id: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.cancel(table, tap.user, tap.is_manager))


@on("start", public=True)
async def start(tap: Tap, game_id: int) -> None:
    tap.keeper.saw(game_id, tap.user)
    await _in_lobby(tap, game_id, lambda table, moment: lobby.start(table, tap.user, moment))
