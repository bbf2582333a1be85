"""Games for one, which are private: starting one with no lobby, and sharing its result."""

from collections.abc import Mapping, Sequence

from bot.chat.parts import Screen
from bot.chat.reply import Undelivered
from bot.chat.router import Router
from bot.chat.slash import Argument, option_argument
from bot.games.registry import presenter_for
from bot.limits import Refusal
from bot.play.commands.tap import GameTap, game_command, game_named
from bot.play.model import lobby, starting
from bot.play.model.table import MadeBy, Moment, Table
from bot.play.screens.table import shared_result
from bot.play.sql import finding, games, members
from render.language import lazy, tr
from rules.computer import Level
from rules.errors import BadSetup
from rules.game import AnyGame, Option
from rules.registry import GAMES

ALREADY_SHARED = lazy("You've already shared this one.")
HINTS = Argument("hints", bool, lazy("Show what moves would score before you make them (on unless you say)"))


def register(router: Router) -> None:
    router.control("versus", against_computer)
    router.control("shared", share_result)
    for game in (each for each in GAMES.values() if 1 in each.players):
        options = [option_argument(option) for option in game.options if _suits_one(game, option)]
        name = "solitaire" if lobby.is_for_several(game) else "start"
        about = lazy("Play alone, at once, to beat your best")
        game_command(router, game, name, about, solitaire, HINTS, *options, in_direct=True)


def _suits_one(game: AnyGame, option: Option) -> bool:
    try:
        game.setup(1, {option.name: option.unusual})
    except BadSetup:
        return False
    return True


def _empty(tap: GameTap, game: AnyGame, guild: int, hints: bool, options: Mapping[str, int]) -> Table:
    table = lobby.new_table(game, guild=guild, host=tap.user, channel=None, now=tap.clock())
    return table.edit_terms(options=options, hints=hints)


def _dealt(tap: GameTap, table: Table, levels: Sequence[Level]) -> Table:
    return starting.deal_alone(table, tap.seat, levels, Moment(tap.clock()))


async def _begin(tap: GameTap, table: Table) -> None:
    tap.game_id = (await tap.tables.create(table)).id
    await tap.panels.open(tap.reply, tap.game_id)


async def start(
    tap: GameTap, game: AnyGame, level: Level, computers: int, hints: bool, options: Mapping[str, int]
) -> None:
    table = _empty(tap, game, tap.place, hints, options)
    await _begin(tap, _dealt(tap, table, [level] * (computers or starting.usual_computers(table))))


async def solitaire(tap: GameTap, game: AnyGame, /, hints: bool = True, **options: int) -> None:
    await _begin(tap, _dealt(tap, _empty(tap, game, tap.place, hints, options), []))


async def against_computer(tap: GameTap, name: str, level: str = Level.EASY) -> None:
    game = game_named(name)
    if level not in list(Level):
        raise Refusal(tr("I don't know that level."))
    table = _empty(tap, game, tap.place, True, presenter_for(game).guide.options_for(level))
    await _begin_once(tap, _dealt(tap, table, [Level(level)] * starting.usual_computers(table)))


async def again(tap: GameTap, old: Table) -> None:
    """The same game as one that they played by themselves."""
    table = _empty(tap, game_named(old.game), tap.place, old.terms.hints, old.terms.options)
    await _begin_once(tap, _dealt(tap, table, lobby.levels(old)))


def _is_unplayed_twin(old: Table, new: Table) -> bool:
    is_alike = (
        old.is_alone
        and old.guild == new.guild
        and old.terms == new.terms
        and lobby.levels(old) == lobby.levels(new)
    )
    return is_alike and all(entry.by is not MadeBy.PLAYER for entry in old.log)


async def _begin_once(tap: GameTap, table: Table) -> None:
    """A button that is tapped twice deals one game."""
    async with tap.tables.transaction() as session:
        held = await finding.open_for(session, tap.user, table.guild)
        tables = [await tap.tables.stored(session, each.id) for each in held]
        twin = next((each for each in tables if _is_unplayed_twin(each, table)), None)
        tap.game_id = (twin or await tap.tables.create_in(session, table)).id
    await tap.panels.open(tap.reply, tap.game_id)


async def share(tap: GameTap, table: Table, shown: Screen) -> None:
    """Post a private game's result in this channel, once."""
    if await tap.database.run(members.is_barred, tap.user, tap.guild):
        raise Refusal(tr("A manager has barred you from games in this server."))
    if not await tap.database.run(games.set_shared, table.id, True):
        raise Refusal(ALREADY_SHARED())
    try:
        await tap.reply.publish(shown)
    except Undelivered:
        await tap.database.run(games.set_shared, table.id, False)
        raise


async def share_result(tap: GameTap, game_id: int) -> None:
    table = await tap.finished_table(game_id)
    if not table.is_alone or table.seat_held_by(tap.user) is None:
        raise Refusal(tr("Only its player can share a private game."))
    if tap.place != table.guild or tap.interaction.guild_id is None:
        raise Refusal(tr("Nobody would see it here. In the game's server, `/history` has **Share**."))
    async with tap.in_public():
        shown = shared_result(table)
    await share(tap, table, shown)
