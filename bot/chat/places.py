"""Whether the bot can run a game where it was asked to. An interaction is answered even where it can't."""

from collections.abc import Iterable

import discord

from bot.chat import errors
from bot.limits import Refusal
from bot.text import listed

_NEEDED = {"view_channel": "View Channel", "send_messages": "Send Messages", "attach_files": "Attach Files"}
_INVITED_WITH = dict.fromkeys([*_NEEDED, "send_messages_in_threads", "create_public_threads"], True)
VOICE = (discord.VoiceChannel, discord.StageChannel)


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=discord.Permissions(**_INVITED_WITH))


def check_server(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("That works only in a server.")
    if not interaction.client.get_guild(interaction.guild_id):
        raise Refusal(
            "My commands were added to this server without me, so I can't post here. "
            f"Someone who manages it can [add me]({invite_link(interaction.application_id)})."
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
            raise Refusal("This thread is locked, so buttons wouldn't work in it. Use another channel.")
        del needed["send_messages"]
        needed["send_messages_in_threads"] = "Send Messages in Threads"
    elif isinstance(channel, VOICE):
        needed["connect"] = "Connect"
    if not await is_let_in(channel, me.id):
        raise Refusal(f"I'm not in this private thread. Mention {me.mention} here to add me, and try again.")
    granted = interaction.app_permissions
    if missing := [f"**{name}**" for flag, name in needed.items() if not getattr(granted, flag)]:
        raise Refusal(
            f"I can't run a game in this channel without {listed(missing)}. "
            "Ask a moderator to allow that for me here, or use another channel."
        )
    return interaction.channel_id
