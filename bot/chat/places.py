"""Whether the bot can run a game where it was asked to. An interaction is answered even where it can't."""

from collections.abc import Iterable

import discord

from bot.chat import errors
from bot.limits import Refusal
from bot.text import listed
from render.language import lazy, tr

_NEEDED = {
    "view_channel": lazy("View Channel"),
    "send_messages": lazy("Send Messages"),
    "attach_files": lazy("Attach Files"),
}
_INVITED_WITH = dict.fromkeys([*_NEEDED, "send_messages_in_threads", "create_public_threads"], True)
VOICE = (discord.VoiceChannel, discord.StageChannel)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=discord.Permissions(**_INVITED_WITH))


def check_server(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal(tr("That works only in a server."))
    if not interaction.client.get_guild(interaction.guild_id):
        raise Refusal(
            tr(
                "My commands were added to this server without me, so I can't post here. Someone who "
                "manages it can [add me]({link}).",
                link=invite_link(interaction.application_id),
            )
        )
    return interaction.guild_id


def sees(member: discord.Member, channel: discord.abc.GuildChannel) -> bool:
    granted = channel.permissions_for(member)
    return granted.view_channel and (granted.connect or not isinstance(channel, VOICE))


def is_open_to(channel: discord.abc.GuildChannel | None, players: Iterable[discord.Member]) -> bool:
    """Whether the bot can post a table there unasked, which all of them would see."""
    if not isinstance(channel, (discord.TextChannel, *VOICE)):
        return False
    granted = channel.permissions_for(me := channel.guild.me)
    return all(getattr(granted, flag) for flag in _NEEDED) and all(
        sees(each, channel) for each in (me, *players)
    )


def may_thread(granted: discord.Permissions) -> bool:
    return granted.create_public_threads and granted.send_messages_in_threads


async def is_let_in(channel: object, user: int) -> bool:
    """A private thread is open only to its members, whatever the permissions say."""
    if isinstance(channel, discord.Thread) and channel.is_private():
        with errors.needed_for_tap("Could not look a thread's member up"):
            try:
                await channel.fetch_member(user)
            except (discord.Forbidden, discord.NotFound):
                return False
    return True


async def check_channel(interaction: discord.Interaction) -> int:
    check_server(interaction)
    channel, me, needed = interaction.channel, interaction.client.user, dict(_NEEDED)
    assert me and interaction.channel_id
    if isinstance(channel, discord.Thread):
        if channel.locked:
            raise Refusal(tr("This thread is locked, so buttons wouldn't work in it. Use another channel."))
        del needed["send_messages"]
        needed["send_messages_in_threads"] = lazy("Send Messages in Threads")
    elif isinstance(channel, VOICE):
        needed["connect"] = lazy("Connect")
    if not await is_let_in(channel, me.id):
        raise Refusal(
            tr(
                "I'm not in this private thread. Mention {mention} here to add me, and try again.",
                mention=me.mention,
            )
        )
    granted = interaction.app_permissions
    if missing := [f"**{name}**" for flag, name in needed.items() if not getattr(granted, flag)]:
        permissions = listed(missing)
        raise Refusal(
            tr(
                "I can't run a game in this channel without {permissions}. Ask a moderator to allow that "
                "for me here, or use another channel.",
                permissions=permissions,
            )
        )
    return interaction.channel_id
