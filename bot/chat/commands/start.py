"""Opening a game: `start`, `solitaire`, Rematch, and the buttons of /help and the lesson."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.chat.router import Router
from bot.chat.slash import Argument, choices, whole_number
from bot.chat.tap import Tap, game_named
from bot.limits import Refusal
from bot.screens.reasons import PACES
from bot.screens.table import table_screen
from bot.tables import lobby, posting
from bot.tables.model import Status, Table
from bot.tables.pace import Pace
from rules.computer import Level
from rules.errors import BadSetup
from rules.game import AnyGame, Option
from rules.registry import GAMES

_HINTS = Argument("hints", bool, "Show what moves would score before you make them (on unless you say)")
_LEVEL = Argument(
    "level",
    str,
    "How well the computers play (normal unless you say)",
    choices({level: level.value for level in Level}),
)
_PACE = Argument("pace", str, "How long each move may take", choices(PACES))


def register(router: Router) -> None:
    router.control("rematch", rematch, public=True)
    router.control("new", start_button, public=True)
    router.control("versus", against_computer, public=True)
    for game in GAMES.values():
        has_lobby = game.players[-1] >= lobby.SMALLEST
        if has_lobby:
            computers = Argument(
                "computers", whole_number(range(game.players[-1])), "How many computer players to seat"
            )
            arguments = computers, _LEVEL, _PACE, _HINTS, *map(_argument, game.options)
            about = f"Open a game of {game.title} in this channel"
            router.command("start", about, start, *arguments, game=game, public=True)
        if 1 in game.players:
            options = [_argument(option) for option in game.options if _suits_one(game, option)]
            name, about = "solitaire" if has_lobby else "start", "Play alone, at once, to beat your best"
            router.command(name, about, solitaire, _HINTS, *options, game=game, public=True)


def _argument(option: Option) -> Argument:
    return Argument(option.name, whole_number(option.span) if option.span else bool, option.summary)


def _suits_one(game: AnyGame, option: Option) -> bool:
    try:
        game.setup(1, {option.name: option.span[-1] if option.span else not option.default})
    except BadSetup:
        return False
    return True


async def start(
    tap: Tap,
    game: AnyGame,
    /,
    computers: int = 0,
    level: str | None = None,
    pace: str | None = None,
    hints: bool = True,
    **options: int,
) -> None:
    if level:  # naming a level asks for a computer
        computers = max(computers, 1)
    table = replace(_new_table(tap, game), options=options, hints=hints)
    await _open_lobby(tap, table, Pace(pace) if pace else None, [Level(level or Level.NORMAL)] * computers)


async def solitaire(tap: Tap, game: AnyGame, /, hints: bool = True, **options: int) -> None:
    table = replace(_new_table(tap, game), options=options, hints=hints)
    await _open_dealt(tap, lobby.deal_alone(table, tap.name))


async def start_button(tap: Tap, name: str) -> None:
    game = game_named(name)
    await (start if game.players[-1] >= lobby.SMALLEST else solitaire)(tap, game)


async def against_computer(tap: Tap, name: str) -> None:
    """A first game, with no lobby to get through."""
    server = await tap.services.servers.prefs(tap.guild)
    table = replace(_new_table(tap, game_named(name)), pace=server.pace)
    table = lobby.with_computers(lobby.join(table, tap.user, tap.name), [Level.EASY])
    await _open_dealt(tap, lobby.start(table, tap.user, await tap.tables.moment(table)))


async def rematch(tap: Tap, game_id: int) -> None:
    old = await tap.table(game_id)
    if old.status is not Status.FINISHED or all(seat.user != tap.user for seat in old.seats):
        raise Refusal(
            f"Only those who played can ask for a rematch. Start your own with `/{old.game} start`."
        )
    table = replace(_new_table(tap, GAMES[old.game]), options=old.options, hints=old.hints)
    if len(old.seats) == 1:
        await _open_dealt(tap, lobby.deal_alone(table, tap.name), rematch_of=game_id)
    else:
        levels = [seat.level for seat in old.seats if seat.level and seat.user is None]
        await _open_lobby(tap, table, old.pace, levels, rematch_of=game_id)


def _new_table(tap: Tap, game: AnyGame) -> Table:
    return lobby.new_table(
        game, guild=tap.guild, host=tap.user, channel=tap.channel(), now=tap.tables.clock()
    )


async def _open_lobby(
    tap: Tap, table: Table, pace: Pace | None, levels: Sequence[Level], rematch_of: int | None = None
) -> None:
    server = await tap.services.servers.prefs(tap.guild)
    table = lobby.with_computers(replace(table, pace=pace or server.pace), levels)
    granted = tap.interaction.app_permissions
    may_thread = granted.create_public_threads and granted.send_messages_in_threads
    if server.threads and may_thread and not isinstance(tap.interaction.channel, discord.Thread):
        table = replace(table, posting=replace(table.posting, wants_thread=True))
    await _publish(tap, await tap.tables.create(table, rematch_of))


async def _open_dealt(tap: Tap, table: Table, rematch_of: int | None = None) -> None:
    table = await tap.tables.create(table, rematch_of)
    await _publish(tap, table)
    await tap.panels.open(tap.reply, table.id)


async def _publish(tap: Tap, table: Table) -> None:
    tap.game_id = table.id
    async with tap.context.poster.locks[table.id]:
        if message := await tap.reply.publish(table_screen(table, await tap.tables.moment(table))):
            await tap.tables.change(table.id, lambda latest, now: posting.posted(latest, table, message, now))
