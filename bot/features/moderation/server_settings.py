"""/server-settings."""

from functools import partial
from typing import Any

import discord

from bot.alerts import post_sql
from bot.chat.language_choices import AUTOMATIC, choices
from bot.chat.parts import Button, Row, Screen, all_but, control, lines, screen
from bot.chat.router import Router
from bot.chat.slash import Argument
from bot.features.moderation.screens import tools
from bot.limits import Refusal, Refusals
from bot.play.commands.tap import GameTap
from bot.play.screens.reasons import MOVE_TIMES, PACE_NAMES, PACES
from bot.play.sql import servers
from bot.slots import Slots
from bot.store.database import Session
from render.language import language_name, lazy, tr

_BY_DISCORD = lazy("as Discord has it for a Community server, or else English")


def register(router: Router, slots: Slots) -> None:
    router.command(
        "server-settings",
        lazy("Threads, how games are usually played, regular posts, and a manager's tools"),
        partial(server_settings, slots),
        Argument("threads", bool, lazy("Play each game in a thread of its own")),
        Argument("pace", str, lazy("The pace of games that don't choose one"), PACES),
        Argument("lobby_role", discord.Role, lazy("A role to ping when a lobby is open to all")),
        Argument(
            "at_once", bool, lazy("Play slow games all at once where they can be, unless one says otherwise")
        ),
        Argument("language", str, lazy("The language of tables and posts"), choices(_BY_DISCORD)),
        *(Argument(f"{kind}_channel", discord.TextChannel, each.about) for kind, each in slots.posts.items()),
        for_managers=True,
    )
    router.control("server", partial(_show, slots), for_managers=True)
    router.control("norole", partial(stop_pinging, slots), for_managers=True)
    for kind in slots.posts:
        router.control(f"no{kind}", partial(stop_posting, slots, kind), for_managers=True)


async def server_settings(slots: Slots, tap: GameTap, **given: Any) -> None:
    refused, prefs, language = Refusals(), dict[str, Any](), given.pop("language", None)
    async with tap.database.session() as session:
        old, channels = await servers.prefs(session, tap.guild), await post_sql.channels(session, tap.guild)
        for name, value in given.items():
            with refused.noting(name):
                if isinstance(value, discord.TextChannel):
                    _check_channel(value)
                    await _set_channel(session, slots, tap, name.removesuffix("_channel"), value.id)
                elif isinstance(value, discord.Role):
                    _check_role(tap, value)
                    prefs[name] = value.id
                else:
                    prefs[name] = value
        if (
            not language
            and old._replace(**prefs) == old
            and await post_sql.channels(session, tap.guild) == channels
        ):
            refused.check()
        await servers.set_prefs(session, tap.guild, old._replace(**prefs))
        if language:
            await tap.languages.choose(session, tap.guild, None if language == AUTOMATIC else language)
    await tap.show(all_but(refused.reasons, await _screen(slots, tap)))


async def _set_channel(session: Session, slots: Slots, tap: GameTap, kind: str, channel: int | None) -> None:
    await post_sql.set_channel(session, tap.guild, kind, channel)
    chosen = await post_sql.channels(session, tap.guild)
    first = next((chosen[each] for each in slots.posts if each in chosen), None)
    for follower, first_at in slots.followers.items():
        await post_sql.follow(session, tap.guild, follower, first, first_at(tap.clock()))


def _check_role(tap: GameTap, role: discord.Role) -> None:
    if role.is_default():
        raise Refusal(tr("I don't ping everyone. Choose a role that people can take if they want to play."))
    if not role.mentionable and not tap.interaction.app_permissions.mention_everyone:
        raise Refusal(tr("I may not ping that role. In its settings, allow anyone to mention it."))


def _check_channel(channel: discord.TextChannel) -> None:
    if not channel.permissions_for(channel.guild.me).send_messages:
        raise Refusal(
            tr(
                "I can't post in {mention}. Allow me to view it and send messages there.",
                mention=channel.mention,
            )
        )


async def stop_posting(slots: Slots, kind: str, tap: GameTap) -> None:
    await tap.database.run(_set_channel, slots, tap, kind, None)
    await _show(slots, tap)


async def stop_pinging(slots: Slots, tap: GameTap) -> None:
    prefs = await tap.database.run(servers.prefs, tap.guild)
    await tap.database.run(servers.set_prefs, tap.guild, prefs._replace(lobby_role=None))
    await _show(slots, tap)


async def _show(slots: Slots, tap: GameTap) -> None:
    await tap.show(await _screen(slots, tap))


async def _screen(slots: Slots, tap: GameTap) -> Screen:
    prefs = await tap.database.run(servers.prefs, tap.guild)
    posted_in = await tap.database.run(post_sql.channels, tap.guild)
    channels = {kind: f"<#{each}>" for kind, each in posted_in.items()}
    role = (
        tr("{role}, at most once an hour", role=f"<@&{prefs.lobby_role}>")
        if prefs.lobby_role
        else tr("nobody")
    )
    pace = ", ".join(each() for each in (PACE_NAMES.get(prefs.pace), MOVE_TIMES[prefs.pace]) if each)
    threads, at_once = (
        tr("yes") if prefs.threads else tr("no"),
        tr("yes") if prefs.at_once else tr("only if chosen"),
    )
    language = language_name(await tap.languages.of_server(tap.guild))
    buttons = [Button(tr("Stop pinging the role"), control("norole"))] if prefs.lobby_role else []
    buttons += [
        Button(each.stop(), control(f"no{kind}")) for kind, each in slots.posts.items() if kind in channels
    ]
    said = lines(
        tr("### This server's settings"),
        tr("**A thread for each game:** {value}", value=threads),
        tr("-# Where I may not create threads, a game stays in its channel.") if prefs.threads else "",
        tr("**Default pace:** {pace}", pace=pace),
        tr("**Slow games all at once:** {value}", value=at_once),
        tr("**Language in public:** {language}", language=language),
        tr("**Pinged for open lobbies:** {role}", role=role),
        *(each.label(channel=channels.get(kind, tr("no channel"))) for kind, each in slots.posts.items()),
        tr("-# The first of these also gets a post about each week.")
        if slots.followers.keys() & channels
        else "",
    )
    return screen(said, Row(buttons), Row([*tools(), Button(tr("Test this channel"), control("test"))]))
