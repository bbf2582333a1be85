"""A person's settings: their time zone, quiet hours, alerts, holidays and invitations."""

from bot.chat.slash import Argument
from bot.core import Core
from bot.features.settings import commands
from bot.features.settings.screens import NOTIFY


def register(core: Core) -> None:
    router = core.router
    router.command(
        "settings",
        "Your time zone, quiet hours, alerts, holidays and invitations",
        commands.settings,
        Argument(
            "timezone", str, "A big city near you, your country, or off", suggest=commands.suggest_zones
        ),
        Argument("quiet_hours", str, "When clocks stop and alerts wait, like 11pm-8am, or off"),
        Argument("notify", str, "How to tell you that it's your move", NOTIFY),
        Argument("away_until", str, "The day you're back, like monday, 2 weeks or 15 January, or off"),
        Argument("text_only", bool, "Leave the pictures out of your private messages"),
        Argument("invitations", bool, "Whether people may invite you to games and rematches"),
        in_direct=True,
    )
    router.control("myzone", commands.offer_zone)
    router.control("zone", commands.ask_time)
    router.control("places", commands.ask_place)
    router.control("place", commands.choose_place)
    router.control("setting", commands.ask_setting, modal=True)
    router.control("entered", commands.entered_setting)
    router.control("set", commands.set_one)
    router.control("unblock", commands.unblock)
    core.slots.commands.append("`/settings`")
