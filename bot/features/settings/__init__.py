"""A person's settings: their time zone, quiet hours, alerts, holidays and invitations."""

from bot.chat.slash import Argument
from bot.core import Core
from bot.features.settings import commands
from bot.features.settings.commands import suggest_zones
from bot.features.settings.screens import CONFIRM, NOTIFY, language_choices, time_question
from render.language import lazy


def register(core: Core) -> None:
    router = core.router
    router.command(
        "settings",
        lazy("Your time zone, quiet hours, alerts, holidays, invitations and confirming"),
        commands.settings,
        Argument("timezone", str, lazy("A big city near you, your country, or off"), suggest=suggest_zones),
        Argument("quiet_hours", str, lazy("When clocks stop and alerts wait, like 11pm-8am, or off")),
        Argument("notify", str, lazy("How to tell you that it's your move"), NOTIFY),
        Argument("away_until", str, lazy("The day you're back, like monday, 2 weeks or 15 January, or off")),
        Argument("text_only", bool, lazy("Leave the pictures out of your private messages")),
        Argument("invitations", bool, lazy("Whether people may invite you to games and rematches")),
        Argument("confirm", str, lazy("Which moves to preview before they are made"), CONFIRM),
        Argument("plan_offers", bool, lazy("Whether a slow turn ends by asking for your next decision")),
        Argument("language", str, lazy("The language of your private messages"), language_choices()),
        in_direct=True,
    )
    router.control("myzone", commands.offer_zone)
    router.control("zone", lambda tap: tap.show(time_question(tap.clock())))
    router.control("places", commands.ask_place)
    router.control("place", lambda tap, zone: commands.settings(tap, timezone=zone))
    router.control("setting", commands.ask_setting, modal=True)
    router.control("entered", lambda tap, name: commands.set_one(tap, name, tap.typed))
    router.control("set", commands.set_one)
    router.control("unblock", commands.unblock)
    core.slots.commands.append("`/settings`")
