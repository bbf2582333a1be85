"""/history."""

import discord

from bot.chat.router import Router
from bot.chat.slash import Argument
from bot.chat.tap import Tap
from bot.screens.history import history_screen
from bot.screens.replay import past_screen


def register(router: Router) -> None:
    player = Argument("player", discord.User, "Whose (yours unless you say)")
    router.command("history", "Finished games, to replay, review or export", history, player)
    router.control("history", turn_page)
    router.control("past", open_game)


async def history(tap: Tap, player: discord.User | None = None) -> None:
    await turn_page(tap, player.id if player else tap.user, 0)


async def turn_page(tap: Tap, user: int, page: int) -> None:
    unknown = tap.name if user == tap.user else "That player"
    name = await tap.services.members.name_of(tap.guild, user) or unknown
    games, has_more = await tap.services.stats.history(tap.guild, user, page)
    await tap.show(history_screen(name, games, user, page, has_more))


async def open_game(tap: Tap, game_id: int) -> None:
    await tap.show(past_screen(await tap.finished_table(game_id), tap.is_manager))
