"""Opening and changing a lobby in answer to a tap."""

from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens.parts import say
from bot.screens.table import link_button, table_screen
from bot.tables import lobby, posting
from bot.tables.model import Change, Invitation, Table
from bot.tables.pace import Pace
from rules.game import AnyGame


async def new_table(tap: Tap, game: AnyGame, pace: Pace | None = None) -> Table:
    """An empty lobby in this channel, as its server likes them."""
    channel, server = await tap.channel(), await tap.services.servers.prefs(tap.guild)
    table = lobby.new_table(
        game,
        guild=tap.guild,
        host=tap.user,
        channel=channel,
        now=tap.tables.clock(),
        pace=pace or server.pace,
    )
    granted = tap.interaction.app_permissions
    may_thread = granted.create_public_threads and granted.send_messages_in_threads
    wants_thread = server.threads and may_thread and not isinstance(tap.interaction.channel, discord.Thread)
    return replace(table, posting=replace(table.posting, wants_thread=wants_thread))


async def guests(tap: Tap, table: Table, users: Iterable[int]) -> list[Invitation]:
    """Or a Refusal that says why one of them can't be invited to its channel."""
    found = []
    for user, name in (await tap.members.guests(table.guild, table.posting.channel, users)).items():
        member = await tap.members.find(table.guild, user)
        found.append(Invitation(user, name, tap.tables.clock(), username=member.name if member else ""))
    return found


async def publish(tap: Tap, table: Table) -> None:
    """Answer with a new table's message, and with the panel if its game has begun."""
    tap.game_id = table.id
    async with tap.context.poster.locks[table.id]:
        if message := await tap.reply.publish(table_screen(table, await tap.tables.moment(table))):
            await tap.tables.change(table.id, lambda latest, now: posting.posted(latest, table, message, now))
    if table.seed:
        await tap.panels.open(tap.reply, table.id)


async def change_lobby(tap: Tap, game_id: int, change: Change, done: str = "Done.") -> None:
    """Make a change, and answer. Whoever starts the game gets their panel."""
    await tap.table(game_id)
    async with tap.context.poster.locks[game_id]:
        table = await tap.tables.change(game_id, change)
        message = tap.reply.tapped_id or 0
        if is_on_lobby := message == table.posting.message:
            # Redrawing it through the tap costs none of the bot's requests.
            await tap.reply.update(table_screen(table, await tap.tables.moment(table)))
            await tap.tables.change(game_id, lambda latest, now: posting.posted(latest, table, message, now))
    if table.seed and tap.user in table.people:
        await tap.panels.open(tap.reply, game_id)
    elif not is_on_lobby:
        tap.tables.looked_away(game_id, tap.user)  # this answer won't follow the lobby
        await tap.show(say(done, *([link_button(table)] if table.is_open else [])))


async def opened_panel(tap: Tap, table: Table) -> bool:
    """Answer a player who tapped a lobby's button too late. False if that isn't the case."""
    if table.seed and tap.user in table.people:
        await tap.panels.open(tap.reply, table.id, notice="This game has already started.")
        return True
    return False


async def take_seat(tap: Tap, game_id: int, is_welcome: bool = False) -> None:
    table = await tap.table(game_id)
    if await opened_panel(tap, table):
        return
    if tap.user not in table.invited and not await tap.members.can_see(table):
        raise Refusal("That game is in a channel that you can't see.")
    name = await tap.members.own_name(table.guild)
    seated = "You're seated. I'll tell you when the game starts."
    await change_lobby(
        tap, game_id, lambda latest, _: lobby.join(latest, tap.user, name, tap.username, is_welcome), seated
    )
