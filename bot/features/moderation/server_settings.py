"""/server-settings."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord

from bot.alerts import posts
from bot.chat.parts import Button, Row, Screen, all_but, control, lines, screen
from bot.chat.router import Router
from bot.chat.slash import Argument
from bot.features.moderation.screens import TOOLS
from bot.limits import Refusal, Refusals
from bot.play.commands.tap import GameTap
from bot.play.screens.reasons import PACES
from bot.play.sql import servers
from bot.slots import PostSetting

Offered = Mapping[str, PostSetting]


def register(router: Router, offered: Offered) -> None:
    router.command(
        "server-settings",
        "Threads, how games are usually played, regular posts, and a manager's tools",
        partial(server_settings, offered),
        Argument("threads", bool, "Play each game in a thread of its own"),
        Argument("pace", str, "The pace of games that don't choose one", PACES),
        Argument("lobby_role", discord.Role, "A role to ping when a lobby is open to all"),
        Argument("at_once", bool, "Play slow games all at once where they can be, unless one says otherwise"),
        *(Argument(f"{kind}_channel", discord.TextChannel, each.about) for kind, each in offered.items()),
        for_managers=True,
    )
    router.control("server", partial(_show, offered), for_managers=True)
    router.control("norole", partial(stop_pinging, offered), for_managers=True)
    for kind in offered:
        router.control(f"no{kind}", partial(stop_posting, offered, kind), for_managers=True)


async def server_settings(offered: Offered, tap: GameTap, **given: Any) -> None:
    refused, prefs = Refusals(), dict[str, Any]()
    async with tap.database.session() as session:
        old, channels = await servers.prefs(session, tap.guild), await posts.channels(session, tap.guild)
        for name, value in given.items():
            with refused.noting(name):
                if isinstance(value, discord.TextChannel):
                    _check_channel(value)
                    await posts.set_channel(session, tap.guild, name.removesuffix("_channel"), value.id)
                elif isinstance(value, discord.Role):
                    _check_role(tap, value)
                    prefs[name] = value.id
                else:
                    prefs[name] = value
        if old._replace(**prefs) == old and await posts.channels(session, tap.guild) == channels:
            refused.check()
        await servers.set_prefs(session, tap.guild, old._replace(**prefs))
    await tap.show(all_but(refused.reasons, await _screen(offered, tap)))


def _check_role(tap: GameTap, role: discord.Role) -> None:
    if role.is_default():
        raise Refusal("I don't ping everyone. Choose a role that people can take if they want to play.")
    if not role.mentionable and not tap.interaction.app_permissions.mention_everyone:
        raise Refusal("I may not ping that role. In its settings, allow anyone to mention it.")


def _check_channel(channel: discord.TextChannel) -> None:
    if not channel.permissions_for(channel.guild.me).send_messages:
        raise Refusal(f"I can't post in {channel.mention}. Allow me to view it and send messages there.")


async def stop_posting(offered: Offered, kind: str, tap: GameTap) -> None:
    await tap.database.run(posts.set_channel, tap.guild, kind, None)
    await _show(offered, tap)


async def stop_pinging(offered: Offered, tap: GameTap) -> None:
    prefs = await tap.database.run(servers.prefs, tap.guild)
    await tap.database.run(servers.set_prefs, tap.guild, prefs._replace(lobby_role=None))
    await _show(offered, tap)


async def _show(offered: Offered, tap: GameTap) -> None:
    await tap.show(await _screen(offered, tap))


async def _screen(offered: Offered, tap: GameTap) -> Screen:
    prefs = await tap.database.run(servers.prefs, tap.guild)
    posted_in = await tap.database.run(posts.channels, tap.guild)
    channels = {kind: f"<#{each}>" for kind, each in posted_in.items()}
    role = f"<@&{prefs.lobby_role}>, at most once an hour" if prefs.lobby_role else "nobody"
    buttons = [Button("Stop pinging the role", control("norole"))] if prefs.lobby_role else []
    buttons += [Button(each.stop, control(f"no{kind}")) for kind, each in offered.items() if kind in channels]
    said = lines(
        "### This server's settings",
        f"**A thread for each game:** {'yes' if prefs.threads else 'no'}",
        "-# Where I may not create threads, a game stays in its channel." if prefs.threads else "",
        f"**Default pace:** {PACES[prefs.pace].replace(' pace:', ',')}",
        f"**Slow games all at once:** {'yes' if prefs.at_once else 'only if chosen'}",
        f"**Pinged for open lobbies:** {role}",
        *(f"**{each.label}:** {channels.get(kind, 'no channel')}" for kind, each in offered.items()),
    )
    return screen(said, Row(buttons), Row([*TOOLS, Button("Test this channel", control("test"))]))
