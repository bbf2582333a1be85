"""/games, and posting a table again."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.chat.parts import Section
from bot.chat.router import Router
from bot.limits import RateLimit
from bot.play.commands.tap import GameTap
from bot.play.model import lobby, posting
from bot.play.model.seat import Answer
from bot.play.model.table import Table
from bot.play.screens.games import GAMES_PAGE, games_screen
from bot.play.sql import finding
from bot.times import Clock
from render.language import lazy, tr

Listing = Callable[[GameTap], Awaitable[list[Section]]]  # a feature's entries, which follow the games


def register(router: Router, clock: Clock, listings: Sequence[Listing]) -> None:
    show = partial(my_games, listings)
    router.command("games", lazy("Your invitations and games, and the open lobbies"), show, in_direct=True)
    router.control("games", show)
    limit = RateLimit(
        clock, 10, seconds=60, refusal=lazy("That's too many tables posted again in a short time.")
    )
    router.control("post", partial(post_again, limit))


async def my_games(listings: Sequence[Listing], tap: GameTap, page: int = 0) -> None:
    guild = tap.interaction.guild_id
    async with tap.database.session() as session:
        every = await finding.inviting(session, tap.user, guild)
        every += [game.id for game in await finding.open_for(session, tap.user, guild)]
        lobbies = await finding.lobbies(session, tap.user, guild)
    for game_id in lobbies:
        if game_id not in every and await _may_join(tap, await tap.tables.get(game_id)):
            every.append(game_id)
    others = [entry for listing in listings for entry in await listing(tap)]
    total = len(every) + len(others)
    page = max(min(page, (total - 1) // GAMES_PAGE), 0)
    first, end = page * GAMES_PAGE, (page + 1) * GAMES_PAGE
    tables = [await tap.tables.get(game_id) for game_id in every[first:end]]
    shown = [(table, await tap.tables.moment(table)) for table in tables if table.is_open]
    servers = None if guild else {table.guild: tap.server_name(table.guild) for table in tables}
    others = others[max(first - len(every), 0) : max(end - len(every), 0)]
    await tap.show(games_screen(shown, others, tap.user, page, has_more=total > end, servers=servers))


async def _may_join(tap: GameTap, table: Table) -> bool:
    invitation = lobby.invitation_of(table, tap.user)
    is_barred = invitation and invitation.answer is Answer.REMOVED
    return lobby.is_open_to_all(table) and not is_barred and await tap.members.can_see(table)


async def post_again(limit: RateLimit, tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    posting.check_may_move(table, tap.user)
    channel = await tap.channel()
    limit.spend(tap.user)
    await tap.members.check_all_can_follow(table)
    await tap.tables.change(game_id, lambda table, _: posting.moved_to(table, tap.user, channel))
    await tap.say(tr("The table is being posted in this channel."))
