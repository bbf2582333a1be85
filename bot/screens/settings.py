"""A person's settings, and a server's."""

from collections.abc import Mapping

from bot.screens.controls import control
from bot.screens.managing import TOOLS
from bot.screens.parts import MAX_OPTIONS, Button, Option, Row, Screen, Select, lines, say, screen
from bot.screens.reasons import PACES
from bot.screens.zones import clock_time, local_time
from bot.tables.absence import HOLIDAY
from bot.tables.pace import DAY
from bot.tables.prefs import Notify, Prefs, ServerPrefs
from bot.text import listed, when
from render.text import counted

NOTIFY = {Notify.MENTION: "by mention", Notify.DM: "by direct message", Notify.DIGEST: "in one daily digest"}


def _quiet(prefs: Prefs) -> str:
    if prefs.quiet_from is None or prefs.quiet_to is None:
        return "none"
    hours = f"{clock_time(prefs.quiet_from)} to {clock_time(prefs.quiet_to)}"
    return hours if prefs.zone else f"{hours}, once you have a time zone"


def all_but(refused: Mapping[str, str], shown: Screen) -> Screen:
    """Which options weren't saved, and why, above what was."""
    said = [f"⚠️ `{name}` is unchanged. {why}" for name, why in refused.items()]
    return screen(lines(*said, "The rest is saved." if said else ""), *shown.parts)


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


def settings_screen(prefs: Prefs, blocked: Mapping[int, str], now: float) -> Screen:
    zone = f"`{prefs.zone}`, where it is {local_time(prefs.zone, now)}" if prefs.zone else "not set"
    digest, is_away = prefs.next_digest(now), prefs.is_away(now)
    buttons = [
        Button("Time zone", control("zone"))
        if prefs.zone
        else Button("Set my time zone", control("zone"), "primary")
    ]
    if prefs.zone:
        buttons.append(Button("Quiet hours", control("setting", "quiet_hours")))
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
            f"-# Each game waits up to {HOLIDAY // DAY} days, unless the others go on with the stand-in. "
            "In a league they can't."
            if is_away
            else "",
            f"**Text only:** {'yes' if prefs.text_only else 'no'}",
            f"**Invitations:** {'yes' if prefs.invitations else 'no'}",
            blocks,
        ),
        Row(buttons),
        Select("Notify me another way", control("set", "notify", "-"), means),
        lift,
    )


def _channel(channel: int | None) -> str:
    return f"<#{channel}>" if channel else "no channel"


def server_screen(prefs: ServerPrefs) -> Screen:
    role = f"<@&{prefs.lobby_role}>, at most once an hour" if prefs.lobby_role else "nobody"
    buttons = [Button("Stop pinging the role", control("norole"))] if prefs.lobby_role else []
    if prefs.daily_channel:
        buttons.append(Button("Stop the daily post", control("nodaily")))
    if prefs.champions_channel:
        buttons.append(Button("Stop announcing champions", control("nochampions")))
    return screen(
        lines(
            "### This server's settings",
            f"**A thread for each game:** {'yes' if prefs.threads else 'no'}",
            "-# Where I may not create threads, a game stays in its channel." if prefs.threads else "",
            f"**Default pace:** {PACES[prefs.pace].replace(' pace:', ',')}",
            f"**Slow games all at once:** {'yes' if prefs.at_once else 'only if chosen'}",
            f"**Pinged for open lobbies:** {role}",
            f"**Daily deals posted in:** {_channel(prefs.daily_channel)}",
            f"**Each month's champions announced in:** {_channel(prefs.champions_channel)}",
        ),
        Row(buttons),
        Row([*TOOLS, Button("Test this channel", control("test"))]),
    )


def forget_question() -> Screen:
    return say(
        "**Erase what I hold about you, in every server?** Your settings, ratings and name go. "
        "Your seats in past games become anonymous, and a computer takes over your running games, "
        "in which you rank last. This can't be undone.",
        Button("Confirm", control("forget"), "danger"),
        Button("Back", control("keep")),
    )


def forgotten(is_barred: bool) -> Screen:
    kept = ", except that a server has barred you" if is_barred else ""
    return say(
        f"Done. My database and its backups no longer name you{kept}. I'm taking your name off the tables "
        "and standings that I have posted. A moderator can delete any other post that has it, such as a "
        "leaderboard."
    )
