"""Review."""

from bot.chat.router import Router
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens.review import review_screen


def register(router: Router) -> None:
    router.control("review", review)


async def review(tap: Tap, game_id: int, page: int) -> None:
    table = await tap.finished_table(game_id)
    seat = next((number for number, each in enumerate(table.seats) if each.user == tap.user), None)
    if seat is None:
        raise Refusal("A review is of your own moves, and you didn't play in this game.")
    if (mistakes := tap.services.reviews.cached(table, seat)) is not None:
        await tap.show(review_screen(table, seat, mistakes, page))
        return
    await tap.begin_slow_work("The hard computer is going over your moves…")
    mistakes = await tap.services.reviews.review(table, seat)
    await tap.finish_slow_work(review_screen(table, seat, mistakes, page))
