"""/server-settings, and a manager's tools under it. Each tap checks Manage Server again."""

from functools import partial

from bot.core import Core
from bot.features.moderation import channel_test, commands, server_settings
from bot.limits import RateLimit
from render.language import lazy


def register(core: Core) -> None:
    server_settings.register(core.router, core.slots)
    control = partial(core.router.control, for_managers=True)
    control("opengames", commands.open_games)
    control("stop", commands.ask_cancel)
    control("stopped", commands.cancel)
    control("stopidle", commands.ask_cancel_idle)
    control("stoppedidle", commands.cancel_idle)
    control("results", commands.list_results)
    control("void", commands.ask_void)
    control("voided", commands.void)
    control("bars", commands.list_bars)
    control("bar", commands.ask_bar)
    control("barred", partial(commands.set_barred, core.roster, core.sender))
    limit = RateLimit(core.clock, 3, seconds=60, refusal=lazy("That's too many tests in a short time."))
    control("test", partial(channel_test.run_test, limit, core.pictures, core.sender), apart=True)
