"""/games, and posting a table again."""

from bot.chat.router import Router
from bot.chat.tap import Tap
from bot.screens.games import GAMES_PAGE, games_screen
from bot.screens.parts import say
from bot.tables import posting


def register(router: Router) -> None:
    router.command("games", "Your open games, those waiting for you first", my_games)
    router.control("games", my_games)
    router.control("post", post_again)


async def my_games(tap: Tap, page: int = 0) -> None:
    every = await tap.tables.open_for(tap.user, tap.guild)
    page = max(min(page, (len(every) - 1) // GAMES_PAGE), 0)
    first, end = page * GAMES_PAGE, (page + 1) * GAMES_PAGE
    tables = [await tap.tables.get(game.id) for game in every[first:end]]
    shown = [(table, await tap.tables.moment(table)) for table in tables if tap.user in table.people]
    await tap.show(games_screen(shown, tap.user, page, has_more=len(every) > end))


async def post_again(tap: Tap, game_id: int) -> None:
    await tap.table(game_id)
    channel = tap.channel()
    tap.services.post_limit.spend(tap.user)
    await tap.tables.change(game_id, lambda table, _: posting.moved_to(table, tap.user, channel))
    await tap.show(say("The table is being posted in this channel."))
