"""The lobby's controls."""

from bot.chat.router import Router
from bot.chat.tap import Tap
from bot.screens.parts import say
from bot.screens.table import table_screen
from bot.tables import lobby, posting
from bot.tables.model import Change
from rules.computer import Level


def register(router: Router) -> None:
    router.control("join", join, public=True)
    router.control("leave", leave, public=True)
    router.control("add", add_computer, public=True)
    router.control("level", set_computer, public=True)
    router.control("team", choose_team, public=True)
    router.control("close", cancel, public=True)
    router.control("start", start, public=True)


async def _in_lobby(tap: Tap, game_id: int, change: Change) -> None:
    """Make a change and show it through the tap itself, which costs none of the bot's requests."""
    await tap.table(game_id)
    async with tap.context.poster.locks[game_id]:
        table = await tap.tables.change(game_id, change)
        message = tap.interaction.message
        if message is None or message.id != table.posting.message:
            await tap.reply.private(say("Done. This game has a newer message further down."))
            return
        await tap.reply.update(table_screen(table, await tap.tables.moment(table)))
        await tap.tables.change(game_id, lambda latest, now: posting.posted(latest, table, message.id, now))


async def join(tap: Tap, game_id: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.join(table, tap.user, tap.name))


async def leave(tap: Tap, game_id: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.leave(table, tap.user))


async def add_computer(tap: Tap, game_id: int, seen: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.add_computer(table, tap.user, seen))


async def set_computer(tap: Tap, game_id: int, level: str, *name: str) -> None:
    chosen = Level(level) if level in list(Level) else None  # any other word removes it
    await _in_lobby(
        tap, game_id, lambda table, _: lobby.set_computer(table, tap.user, " ".join(name), chosen)
    )


async def choose_team(tap: Tap, game_id: int, team: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.choose_team(table, tap.user, team))


async def cancel(tap: Tap, game_id: int) -> None:
    await _in_lobby(tap, game_id, lambda table, _: lobby.cancel(table, tap.user, tap.is_manager))


async def start(tap: Tap, game_id: int) -> None:
    tap.tables.saw(game_id, tap.user)
    await _in_lobby(tap, game_id, lambda table, moment: lobby.start(table, tap.user, moment))
