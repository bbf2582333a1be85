"""Opening a lobby: `start`, Challenge, and the buttons of other screens."""

from dataclasses import replace

import discord

from bot.chat import places
from bot.chat.router import Router
from bot.chat.slash import Argument, option_argument, whole_number
from bot.limits import Refusal
from bot.play.commands import alone
from bot.play.commands.tap import GameTap, game_command, game_named
from bot.play.model import lobby, starting
from bot.play.model.pace import Pace
from bot.play.model.table import DIRECT, Table, Unrated
from bot.play.screens.lobby import challenge_question
from bot.play.screens.reasons import LEVELS, PACES
from bot.play.screens.table import table_screen
from bot.play.sql import servers
from render.language import lazy, tr
from rules.computer import Level
from rules.game import AnyGame
from rules.registry import GAMES

_OPPONENT = Argument("opponent", discord.User, lazy("Whom to invite; the game starts when they join"))
_RATED = Argument(
    "rated", bool, lazy("Whether a game between people moves their ratings (yes unless you say)")
)
_LEVEL = Argument("level", str, lazy("How well the computers play (normal unless you say)"), LEVELS)
_PACE = Argument("pace", str, lazy("How long each move may take"), PACES)


def register(router: Router) -> None:
    router.user_menu("Challenge", ask_which_game)
    router.control("challenge", challenge, public=True)
    router.control("new", start_button, public=True)
    for game in GAMES.values():
        if lobby.is_for_several(game):
            seats = whole_number(range(game.players[-1]))
            computers = Argument("computers", seats, lazy("How many computer players to seat"))
            usual = _OPPONENT, computers, _LEVEL, _PACE, alone.HINTS, _RATED
            options = list(map(option_argument, game.options))
            about = lazy("Open a game of {game} in this channel", game=game.title)
            game_command(router, game, "start", about, start, *usual, *options, public=True, in_direct=True)


async def new_table(tap: GameTap, game: AnyGame, pace: Pace | None = None) -> Table:
    """An empty lobby in this channel, as its server likes them."""
    channel, server = await tap.channel(), await tap.database.run(servers.prefs, tap.guild)
    pace = pace or server.pace
    table = lobby.new_table(game, guild=tap.guild, host=tap.user, channel=channel, now=tap.clock(), pace=pace)
    may_thread = places.may_thread(tap.interaction.app_permissions)
    wants_thread = server.threads and may_thread and not isinstance(tap.interaction.channel, discord.Thread)
    return table.edit_posting(wants_thread=wants_thread)


async def publish(tap: GameTap, table: Table) -> None:
    """Answer with a new table's message, and with the panel if its game has begun."""
    tap.game_id = table.id
    if table.posting.has_table:
        async with tap.poster.turn(table.id), tap.in_public():
            if message := await tap.reply.publish(table_screen(table, await tap.tables.moment(table))):
                await tap.poster.note_posted(table, message)
    if table.is_dealt:
        await tap.panels.open(tap.reply, table.id)


async def start(
    tap: GameTap,
    game: AnyGame,
    /,
    opponent: discord.abc.Snowflake | None = None,
    computers: int = 0,
    level: str | None = None,
    pace: str | None = None,
    hints: bool = True,
    rated: bool = True,
    **options: int,
) -> None:
    if tap.place == DIRECT:
        if opponent:
            raise Refusal(
                tr(
                    "Here you play the computer. To invite someone, use `/{command} start` in a server.",
                    command=game.name,
                )
            )
        await alone.start(tap, game, Level(level or Level.NORMAL), computers, hints, options)
        return
    table = await new_table(tap, game, Pace(pace) if pace else None)
    table = table.edit_terms(options=options, hints=hints)
    table = replace(table, unrated=None if rated else Unrated.BY_CHOICE)
    if (await tap.database.run(servers.prefs, tap.guild)).at_once:
        table = lobby.at_once_by_default(table)
    table = lobby.join(table, tap.user, tap.name, tap.username)
    if opponent:
        tap.members.know(opponent)
        guest = await tap.members.guest(table.guild, table.posting.channel, opponent.id, tap.clock())
        table = lobby.invite(table, tap.user, [guest])
    if level and not computers:  # naming a level asks for a computer
        computers = 1 if opponent else starting.usual_computers(table)
    table = lobby.with_computers(table, [Level(level or Level.NORMAL)] * computers)
    await publish(tap, await tap.tables.create(table))


async def start_button(tap: GameTap, name: str) -> None:
    game = game_named(name)
    await (start(tap, game) if lobby.is_for_several(game) else alone.solitaire(tap, game))


async def ask_which_game(tap: GameTap, person: discord.User) -> None:
    tap.members.know(person)
    guest = await tap.members.guest(tap.guild, await tap.channel(), person.id, tap.clock())
    await tap.show(challenge_question(guest.user, guest.name))


async def challenge(tap: GameTap, name: str, user: int) -> None:
    await start(tap, game_named(name), discord.Object(user))
