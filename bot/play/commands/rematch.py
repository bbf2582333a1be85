"""Rematch: the same game again, with whoever pressed it seated and the others invited."""

from collections.abc import Mapping

from bot.chat.parts import say
from bot.chat.router import Router
from bot.limits import Refusal
from bot.play.commands import alone
from bot.play.commands.lobby import take_seat
from bot.play.commands.start import new_table, publish
from bot.play.commands.tap import GameTap, game_named
from bot.play.model import lobby, starting
from bot.play.model.results import is_between_people
from bot.play.model.seat import Invitation, Seat
from bot.play.model.table import Status, Table, Unrated
from bot.play.screens.table import link_button
from bot.play.service.admission import why_not_invited
from bot.play.sql import games
from bot.text import escaped
from render.language import tr


def register(router: Router) -> None:
    router.control("rematch", rematch, public=True)


async def rematch(tap: GameTap, game_id: int) -> None:
    old = await tap.table(game_id)
    if old.status is not Status.FINISHED or old.seat_held_by(tap.user) is None:
        raise Refusal(
            tr(
                "Only those who played can ask for a rematch. Start your own with `/{command} start`.",
                command=old.game,
            )
        )
    if old.origin.is_one_attempt:
        raise Refusal(old.origin.no_rematch())
    if not is_between_people(old):
        await alone.again(tap, old)
        return
    if asked_id := await tap.database.run(games.open_rematch, game_id):
        await _press_again(tap, await tap.tables.get(asked_id))
        return
    table = await _seated(tap, old, await _lobby(tap, old))
    async with tap.tables.transaction() as session:
        if await games.open_rematch(session, game_id):
            raise Refusal(tr("Someone has just asked for a rematch. Press **Rematch** again to join it."))
        table = await tap.tables.create_in(session, table)
        await games.set_rematch(session, game_id, table.id)
    if table.posting.channel == tap.interaction.channel_id:
        await publish(tap, table)
    elif table.is_dealt:
        await tap.panels.open(tap.reply, table.id)
    else:
        await _press_again(tap, table)


async def _press_again(tap: GameTap, rematch: Table) -> None:
    if rematch.is_lobby and tap.user in rematch.people:
        await tap.reply.private(say(tr("You're seated in the rematch's lobby."), link_button(rematch)))
    else:
        await take_seat(tap, rematch.id, is_welcome=True)  # also if they couldn't be invited


async def _lobby(tap: GameTap, old: Table) -> Table:
    """A lobby where the last game was, since its players are known to see that channel."""
    game, home = game_named(old.game), old.posting.parent or old.posting.channel
    if not home or tap.interaction.channel_id in (home, old.posting.channel):
        return await new_table(tap, game, old.pace)
    if not await tap.members.can_see(old):
        raise Refusal(tr("That game was in a channel that you can no longer see."))
    table = lobby.new_table(game, guild=old.guild, host=tap.user, channel=home, now=tap.clock())
    return table.edit_terms(pace=old.pace).edit_posting(not_before=0, wants_thread=bool(old.posting.parent))


async def _guests(tap: GameTap, table: Table, others: Mapping[int, Seat]) -> list[Invitation]:
    """Those who can be invited. If nobody can, it says why not."""
    guests, reasons = [], []
    for user, seat in others.items():
        guest = Invitation(user, seat.name, tap.clock(), is_rematch=True, username=seat.username)
        if not await tap.roll_call.is_member(table.guild, user):
            reasons.append(tr("{name} has left this server.", name=escaped(seat.name)))
        elif reason := await tap.database.run(why_not_invited, tap.people, table, guest):
            reasons.append(reason)
        else:
            guests.append(guest)
    if not guests:
        raise Refusal(" ".join(dict.fromkeys(reasons)))
    return guests


async def _seated(tap: GameTap, old: Table, table: Table) -> Table:
    name = await tap.members.own_name(old.guild)
    table = table.edit_terms(options=old.terms.options, hints=old.terms.hints)
    table = lobby.join(table, tap.user, name, tap.username)
    table = lobby.set_rated(table, tap.user, old.unrated is not Unrated.BY_CHOICE)
    table = lobby.with_computers(table, [seat.level for seat in old.seats if seat.level and not seat.user])
    if others := {seat.user: seat for seat in old.seats if seat.user and seat.user != tap.user}:
        return lobby.invite(table, tap.user, await _guests(tap, table, others))
    return table if lobby.obstacle(table) else starting.start(table, tap.user, await tap.tables.moment(table))
