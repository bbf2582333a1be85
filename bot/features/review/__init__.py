"""Looking back: history, replays, and the computer's review of a player's moves."""

from functools import partial

import discord

from bot.chat.slash import Argument
from bot.core import Core
from bot.features.review import commands
from render.language import lazy


def register(core: Core) -> None:
    router, reviews = core.router, core.reviews
    player = Argument("player", discord.User, lazy("Whose (yours unless you say)"))
    router.command(
        "history",
        lazy("Finished games, to replay, review or export"),
        commands.history,
        player,
        in_direct=True,
    )
    router.control("history", commands.turn_page)
    router.control("past", commands.open_game)
    router.control("replay", commands.replay)
    router.control("export", commands.export)
    router.control("film", partial(commands.animation, reviews))
    router.control("review", partial(commands.review, reviews))
    router.control("judge", partial(commands.judge, reviews))
    router.control("retry", partial(commands.try_again, reviews))
    core.slots.commands.append("`/history`")
