"""Opening and changing a lobby in answer to a tap."""

import discord

from bot.limits import Refusal
from bot.play.commands.tap import GameTap
from bot.play.model import lobby
from bot.play.model.pace import Pace
from bot.play.model.table import Change, Table
from bot.play.screens.table import link_button, table_screen
from bot.play.sql import servers
from rules.game import AnyGame


async def new_table(tap: GameTap, game: AnyGame, pace: Pace | None = None) -> Table:
    """An empty lobby in this channel, as its server likes them."""
    channel, server = await tap.channel(), await tap.database.run(servers.prefs, tap.guild)
    pace = pace or server.pace
    table = lobby.new_table(game, guild=tap.guild, host=tap.user, channel=channel, now=tap.clock(), pace=pace)
    granted = tap.interaction.app_permissions
    may_thread = granted.create_public_threads and granted.send_messages_in_threads
    wants_thread = server.threads and may_thread and not isinstance(tap.interaction.channel, discord.Thread)
    return table.edit_posting(wants_thread=wants_thread)


async def publish(tap: GameTap, table: Table) -> None:
    """Answer with a new table's message, and with the panel if its game has begun."""
    tap.game_id = table.id
    async with tap.poster.turn(table.id):
        if message := await tap.reply.publish(table_screen(table, await tap.tables.moment(table))):
            await tap.poster.note_posted(table, message)
    if table.is_dealt:
        await tap.panels.open(tap.reply, table.id)


async def change_lobby(tap: GameTap, game_id: int, change: Change, done: str = "Done.") -> None:
    """Make a change, and answer. Whoever starts the game gets their panel."""
    await tap.table(game_id)
    async with tap.poster.turn(game_id):
        table = await tap.tables.change(game_id, change)
        message = tap.reply.tapped_id or 0
        if is_on_lobby := message == table.posting.message:
            # Redrawing it through the tap costs none of the bot's requests.
            await tap.reply.update(table_screen(table, await tap.tables.moment(table)))
            await tap.poster.note_posted(table, message)
    if table.is_dealt and tap.user in table.people:
        await tap.panels.open(tap.reply, game_id)
    elif not is_on_lobby:
        tap.tables.looked_away(game_id, tap.user)  # this answer won't follow the lobby
        await tap.say(done, *([link_button(table)] if table.is_open else []))


async def opened_panel(tap: GameTap, table: Table) -> bool:
    """Answer a player who tapped a lobby's button too late. False if that isn't the case."""
    if table.is_dealt and tap.user in table.people:
        await tap.panels.open(tap.reply, table.id, notice="This game has already started.")
        return True
    return False


async def take_seat(tap: GameTap, game_id: int, is_welcome: bool = False) -> None:
    table = await tap.table(game_id)
    if await opened_panel(tap, table):
        return
    if tap.user not in table.invited and not await tap.members.can_see(table):
        raise Refusal("That game is in a channel that you can't see.")
    name = await tap.members.own_name(table.guild)
    who, seated = (tap.user, name, tap.username), "You're seated. I'll tell you when the game starts."
    await change_lobby(tap, game_id, lambda latest, _: lobby.join(latest, *who, is_welcome), seated)
