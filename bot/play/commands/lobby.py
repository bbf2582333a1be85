"""The lobby's controls."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.chat.router import Router, read_number
from bot.limits import Refusal
from bot.play.commands.tap import GameTap
from bot.play.model import lobby, starting
from bot.play.model.table import Change, Moment, Table
from bot.play.screens.hosting import hosting_screen
from bot.play.screens.lobby import cancel_question
from bot.play.screens.table import link_button, table_screen
from bot.play.sql import finding
from bot.play.sql.invitations import add_block
from render.language import tr

Blocked = Callable[[int, int], Awaitable[None]]  # given who blocks, and whom


def register(router: Router, when_blocked: Sequence[Blocked]) -> None:
    router.control("join", join, public=True)
    router.control("leave", leave, public=True)
    router.control("invite", invite, public=True)
    router.control("decline", decline, public=True)
    router.control("block", partial(block, when_blocked))
    router.control("team", choose_team, public=True)
    router.control("close", ask_cancel, public=True)
    router.control("closed", cancel, public=True)
    router.control("unclosed", lambda tap: tap.say(tr("Nothing was cancelled.")))
    router.control("start", partial(start, starting.start), public=True)
    router.control("solo", partial(start, starting.play_computer), public=True)


async def join(tap: GameTap, game_id: int) -> None:
    await take_seat(tap, game_id)


async def leave(tap: GameTap, game_id: int) -> None:
    await change_lobby(tap, game_id, lambda table, _: lobby.leave(table, tap.user))


async def choose_team(tap: GameTap, game_id: int, team: str) -> None:
    if (number := read_number(team)) is None:
        await leave(tap, game_id)
    else:
        await change_lobby(tap, game_id, lambda table, _: lobby.choose_team(table, tap.user, number))


async def invite(tap: GameTap, game_id: int, *chosen: str) -> None:
    table = await tap.table(game_id)
    lobby.check_host(table, tap.user)
    users, now = dict.fromkeys(int(user) for user in chosen if user.isdecimal()), tap.clock()
    invited = [await tap.members.guest(table.guild, table.posting.channel, user, now) for user in users]
    await steer(tap, game_id, lambda table, _: lobby.invite(table, tap.user, invited))


async def decline(tap: GameTap, game_id: int) -> None:
    done = tr("You declined. I'll pass that on.")
    await change_lobby(tap, game_id, lambda table, _: lobby.decline(table, tap.user), done)


async def block(when_blocked: Sequence[Blocked], tap: GameTap, game_id: int) -> None:
    """Also once the lobby has closed, or cancelling it would be a way to go on pestering."""
    table = await tap.table(game_id)
    if not lobby.invitation_of(table, tap.user) or table.host in (None, tap.user):
        raise Refusal(tr("You have no invitation to this game."))

    def declined(each: Table, _: Moment) -> Table:
        return lobby.decline(each, tap.user) if each.host == table.host and tap.user in each.invited else each

    await tap.database.run(add_block, tap.user, table.host or 0)
    await tap.tables.change_each(await tap.database.run(finding.inviting, tap.user), declined)
    for hook in when_blocked:
        await hook(tap.user, table.host or 0)
    await tap.say(
        tr(
            "<@{host}> can no longer invite you, and isn't told so. `/settings` can lift that.",
            host=table.host,
        )
    )


async def ask_cancel(tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    lobby.check_may_cancel(table, tap.user, tap.is_manager)
    if lobby.others_seated(table, tap.user):
        await tap.show(cancel_question(table, tap.user))
    else:
        await cancel(tap, game_id)


async def cancel(tap: GameTap, game_id: int) -> None:
    done = tr("The lobby is cancelled.")
    await change_lobby(tap, game_id, lambda table, _: lobby.cancel(table, tap.user, tap.is_manager), done)


async def start(how: Callable[[Table, int, Moment], Table], tap: GameTap, game_id: int) -> None:
    if not await opened_panel(tap, await tap.table(game_id)):
        await change_lobby(tap, game_id, lambda table, moment: how(table, tap.user, moment))


async def steer(tap: GameTap, game_id: int, change: Change) -> None:
    await change_lobby(tap, game_id, change, done=None)


async def change_lobby(tap: GameTap, game_id: int, change: Change, done: str | None = "") -> None:
    """Make a change, and answer: with None, by For the host. Whoever starts the game gets their panel."""
    await tap.table(game_id)
    async with tap.poster.turn(game_id):
        table = await tap.tables.change(game_id, change)
        message = tap.reply.tapped_id or 0
        if is_on_lobby := message == table.posting.message:  # a game against computers has no table
            # Redrawing it through the tap costs none of the bot's requests.
            async with tap.in_public():
                await tap.reply.update(table_screen(table, await tap.tables.moment(table)))
            await tap.poster.note_posted(table, message)
    if table.is_dealt and tap.user in table.people:
        await tap.panels.open(tap.reply, game_id)
    elif not is_on_lobby:
        tap.tables.looked_away(game_id, tap.user)  # this answer won't follow the lobby
        if done is None:
            await tap.show(hosting_screen(table, tap.user, tap.is_manager))
        else:
            await tap.say(done or tr("Done."), *([link_button(table)] if table.is_open else []))


async def opened_panel(tap: GameTap, table: Table) -> bool:
    """Answer a player who tapped a lobby's button too late. False if that isn't the case."""
    if table.is_dealt and tap.user in table.people:
        await tap.panels.open(tap.reply, table.id, notice=tr("This game has already started."))
        return True
    return False


async def take_seat(tap: GameTap, game_id: int, *, is_welcome: bool = False) -> None:
    table = await tap.table(game_id)
    if await opened_panel(tap, table):
        return
    if tap.user not in table.invited and not await tap.members.can_see(table):
        raise Refusal(tr("That game is in a channel that you can't see."))
    name = await tap.members.own_name(table.guild)
    who, seated = (tap.user, name, tap.username), tr("You're seated. I'll tell you when the game starts.")
    await change_lobby(tap, game_id, lambda latest, _: lobby.join(latest, *who, is_welcome), seated)
