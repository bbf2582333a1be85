"""A person's settings."""

from collections.abc import Mapping

from bot.chat.parts import MAX_OPTIONS, Button, Option, Row, Screen, Select, control, lines, screen
from bot.chat.prefs import Notify, Prefs
from bot.features.settings.zone_screens import clock_time, local_time
from bot.play.model.absence import HOLIDAY
from bot.play.model.origins import ORIGINS
from bot.text import listed, when
from bot.times import DAY
from render.text import counted

NOTIFY = {Notify.MENTION: "by mention", Notify.DM: "by direct message", Notify.DIGEST: "in one daily digest"}


def _quiet(prefs: Prefs) -> str:
    if prefs.quiet_from is None or prefs.quiet_to is None:
        return "none"
    hours = f"{clock_time(prefs.quiet_from)} to {clock_time(prefs.quiet_to)}"
    return hours if prefs.zone else f"{hours}, once you have a time zone"


def _blocks(blocked: Mapping[int, str]) -> tuple[str, Select | None]:
    latest = list(blocked)[:MAX_OPTIONS]
    if not latest:
        return "", None
    names = [f"<@{user}>" for user in latest]
    if len(blocked) > len(latest):
        names.append(counted(len(blocked) - len(latest), "other"))
    options = [
        Option(blocked[user] or f"Number {at} in the list", str(user)) for at, user in enumerate(latest, 1)
    ]
    return f"**Blocked:** {listed(names)}", Select("Lift a block", control("unblock", "-"), options)


def _holiday_note() -> str:
    said = f"-# Each game waits up to {HOLIDAY // DAY} days, unless the others go on with the stand-in."
    return " ".join(
        [said, *(f"In a {kind} they can't." for kind, each in ORIGINS.items() if each.is_arranged)]
    )


def settings_screen(prefs: Prefs, blocked: Mapping[int, str], now: float) -> Screen:
    zone = f"`{prefs.zone}`, where it is {local_time(prefs.zone, now)}" if prefs.zone else "not set"
    digest, is_away = prefs.next_digest(now), prefs.is_away(now)
    buttons = [Button("Set my time zone", control("zone"), "primary")]
    if prefs.zone:
        buttons = [
            Button("Time zone", control("zone")),
            Button("Quiet hours", control("setting", "quiet_hours")),
        ]
    if is_away:
        buttons.append(Button("I'm back", control("set", "away_until", "off"), "success"))
    else:
        buttons.append(Button("I'll be away", control("setting", "away_until")))
    if prefs.text_only:
        buttons.append(Button("Show pictures", control("set", "text_only", "off")))
    else:
        buttons.append(Button("Text only", control("set", "text_only", "on")))
    if prefs.invitations:
        buttons.append(Button("Stop invitations", control("set", "invitations", "off")))
    else:
        buttons.append(Button("Allow invitations", control("set", "invitations", "on")))
    blocks, lift = _blocks(blocked)
    means = [
        Option(words.capitalize(), notify) for notify, words in NOTIFY.items() if notify is not prefs.notify
    ]
    return screen(
        lines(
            "### Your settings, in every server",
            f"**Time zone:** {zone}",
            f"**Quiet hours:** {_quiet(prefs)}",
            f"**Notify me:** {NOTIFY[prefs.notify]}",
            f"-# The next is {when(digest)}. Games faster than daily still mention you." if digest else "",
            f"**Away:** {'until ' + when(prefs.away_until or 0, 'f') if is_away else 'no'}",
            _holiday_note() if is_away else "",
            f"**Text only:** {'yes' if prefs.text_only else 'no'}",
            f"**Invitations:** {'yes' if prefs.invitations else 'no'}",
            blocks,
        ),
        Row(buttons),
        Select("Notify me another way", control("set", "notify", "-"), means),
        lift,
    )
