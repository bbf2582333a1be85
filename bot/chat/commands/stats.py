"""/stats."""

import discord

from bot.chat.router import Router
from bot.chat.slash import Argument
from bot.chat.tap import Tap
from bot.screens.stats import stats_screen
from bot.text import clean_name


def register(router: Router) -> None:
    player = Argument("player", discord.User, "Whose (yours unless you say)")
    router.command("stats", "A player's record in this server", stats, player)


async def stats(tap: Tap, player: discord.User | None = None) -> None:
    whose = player or tap.interaction.user
    found = await tap.services.stats.of_player(tap.guild, whose.id, asker=tap.user)
    name = await tap.services.members.name_of(tap.guild, whose.id) or clean_name(whose.display_name)
    await tap.show(stats_screen(name, found, whose.id))
