"""A person's settings, and a server's."""

from bot.screens.controls import control
from bot.screens.parts import Button, Screen, lines, say, screen
from bot.screens.reasons import PACES
from bot.tables.prefs import Notify, Prefs, ServerPrefs
from bot.text import when

NOTIFY = {Notify.MENTION: "by mention", Notify.DM: "by direct message", Notify.DIGEST: "in one daily digest"}


def settings_screen(prefs: Prefs, now: float) -> Screen:
    quiet = " to ".join(
        f"{at // 60:02}:{at % 60:02}" for at in (prefs.quiet_from, prefs.quiet_to) if at is not None
    )
    digest = prefs.next_digest(now)
    return screen(
        lines(
            "### Your settings",
            f"**Time zone:** {f'`{prefs.zone}`' if prefs.zone else 'not set'}",
            f"**Quiet hours:** {quiet or 'none'}",
            "-# In quiet hours I never ping you, and your clocks stop, except in live games.",
            f"**Notify me:** {NOTIFY[prefs.notify]}",
            f"-# The next is {when(digest)}. Games faster than daily still mention you." if digest else "",
            f"**Away:** {'until ' + when(prefs.away_until or 0, 'f') if prefs.is_away(now) else 'no'}",
            "-# The stand-in plays for you while you're away." if prefs.is_away(now) else "",
            f"**Text only:** {'yes' if prefs.text_only else 'no'}",
            "-# They apply in every server. To change them: `/settings timezone:London quiet_hours:23-8`.",
        )
    )


def server_screen(prefs: ServerPrefs) -> Screen:
    return screen(
        lines(
            "### This server's settings",
            f"**A thread for each game:** {'yes' if prefs.threads else 'no'}",
            "-# Where I may not create threads, a game stays in its channel." if prefs.threads else "",
            f"**Default pace:** {PACES[prefs.pace].replace(' pace:', ',')}",
        )
    )


def forget_question() -> Screen:
    return say(
        "**Erase everything that I hold about you, in every server?** Your settings, ratings and name go. "
        "Your seats in past games become anonymous, and a computer takes over your running games. "
        "This can't be undone.",
        Button("Confirm", control("forget"), "danger"),
        Button("Back", control("keep")),
    )
