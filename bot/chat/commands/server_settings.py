"""/server-settings."""

import discord

from bot.chat.router import Router
from bot.chat.slash import Argument, choices
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens.reasons import PACES
from bot.screens.settings import server_screen
from bot.tables.pace import Pace
from bot.tables.prefs import ServerPrefs


def register(router: Router) -> None:
    router.command(
        "server-settings",
        "Threads, the default pace and a role to ping",
        server_settings,
        Argument("threads", bool, "Play each game in a thread of its own"),
        Argument("pace", str, "The pace of games that don't choose one", choices(PACES)),
        Argument("lobby_role", discord.Role, "A role to ping when a lobby is open to all"),
        for_managers=True,
    )
    router.control("norole", stop_pinging)


async def server_settings(
    tap: Tap, threads: bool | None = None, pace: str | None = None, lobby_role: discord.Role | None = None
) -> None:
    tap.must_manage()
    prefs = await tap.services.servers.prefs(tap.guild)
    if threads is not None:
        prefs = prefs._replace(threads=threads)
    if pace:
        prefs = prefs._replace(pace=Pace(pace))
    if lobby_role:
        _check_role(tap, lobby_role)
        prefs = prefs._replace(lobby_role=lobby_role.id)
    await _save(tap, prefs)


def _check_role(tap: Tap, role: discord.Role) -> None:
    if role.is_default():
        raise Refusal("I don't ping everyone. Choose a role that people can take if they want to play.")
    if not role.mentionable and not tap.interaction.app_permissions.mention_everyone:
        raise Refusal("I may not ping that role. In its settings, allow anyone to mention it.")


async def stop_pinging(tap: Tap) -> None:
    tap.must_manage()
    await _save(tap, (await tap.services.servers.prefs(tap.guild))._replace(lobby_role=None))


async def _save(tap: Tap, prefs: ServerPrefs) -> None:
    await tap.services.servers.change_prefs(tap.guild, prefs)
    await tap.show(server_screen(prefs))
