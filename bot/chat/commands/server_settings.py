"""/server-settings."""

import discord

from bot.chat.router import Router
from bot.chat.slash import Argument, choices
from bot.chat.tap import Tap
from bot.limits import Refusal, Refusals
from bot.screens.reasons import PACES
from bot.screens.settings import all_but, server_screen
from bot.tables.pace import Pace
from bot.tables.prefs import ServerPrefs


def register(router: Router) -> None:
    router.command(
        "server-settings",
        "Threads, how games are usually played, regular posts, and a manager's tools",
        server_settings,
        Argument("threads", bool, "Play each game in a thread of its own"),
        Argument("pace", str, "The pace of games that don't choose one", choices(PACES)),
        Argument("lobby_role", discord.Role, "A role to ping when a lobby is open to all"),
        Argument("at_once", bool, "Play slow games all at once where they can be, unless one says otherwise"),
        Argument(
            "daily_channel",
            discord.TextChannel,
            "Where to post the daily deals and their winners, once a day",
        ),
        Argument("champions_channel", discord.TextChannel, "Where to announce each month's champions"),
        for_managers=True,
    )
    router.control("server", show_settings, for_managers=True)
    router.control("norole", stop_pinging, for_managers=True)
    router.control("nodaily", stop_posting, for_managers=True)
    router.control("nochampions", stop_announcing, for_managers=True)


async def server_settings(
    tap: Tap,
    threads: bool | None = None,
    pace: str | None = None,
    lobby_role: discord.Role | None = None,
    at_once: bool | None = None,
    daily_channel: discord.TextChannel | None = None,
    champions_channel: discord.TextChannel | None = None,
) -> None:
    tap.must_manage()
    prefs = old = await tap.services.servers.prefs(tap.guild)
    refused = Refusals()
    if threads is not None:
        prefs = prefs._replace(threads=threads)
    if pace:
        prefs = prefs._replace(pace=Pace(pace))
    if lobby_role:
        with refused.noting("lobby_role"):
            _check_role(tap, lobby_role)
            prefs = prefs._replace(lobby_role=lobby_role.id)
    if at_once is not None:
        prefs = prefs._replace(at_once=at_once)
    if daily_channel:
        with refused.noting("daily_channel"):
            _check_channel(daily_channel)
            prefs = prefs._replace(daily_channel=daily_channel.id)
    if champions_channel:
        with refused.noting("champions_channel"):
            _check_channel(champions_channel)
            prefs = prefs._replace(champions_channel=champions_channel.id)
    if prefs == old:
        refused.check()
    await tap.services.servers.change_prefs(tap.guild, prefs)
    await tap.show(all_but(refused.reasons, server_screen(prefs)))


async def show_settings(tap: Tap) -> None:
    await tap.show(server_screen(await tap.services.servers.prefs(tap.guild)))


def _check_role(tap: Tap, role: discord.Role) -> None:
    if role.is_default():
        raise Refusal("I don't ping everyone. Choose a role that people can take if they want to play.")
    if not role.mentionable and not tap.interaction.app_permissions.mention_everyone:
        raise Refusal("I may not ping that role. In its settings, allow anyone to mention it.")


def _check_channel(channel: discord.TextChannel) -> None:
    if not channel.permissions_for(channel.guild.me).send_messages:
        raise Refusal(f"I can't post in {channel.mention}. Allow me to view it and send messages there.")


async def stop_posting(tap: Tap) -> None:
    await _save(tap, (await tap.services.servers.prefs(tap.guild))._replace(daily_channel=None))


async def stop_announcing(tap: Tap) -> None:
    await _save(tap, (await tap.services.servers.prefs(tap.guild))._replace(champions_channel=None))


async def stop_pinging(tap: Tap) -> None:
    await _save(tap, (await tap.services.servers.prefs(tap.guild))._replace(lobby_role=None))


async def _save(tap: Tap, prefs: ServerPrefs) -> None:
    await tap.services.servers.change_prefs(tap.guild, prefs)
    await tap.show(server_screen(prefs))
