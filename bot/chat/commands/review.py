"""Review: the game's story, one move judged, and Try it again."""

from functools import partial

from bot.chat.router import Router
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens.retry import retry_screen, retry_tree, tried_screen
from bot.screens.review import story_screen, verdict_screen
from bot.tables.model import Table
from bot.tables.results import own_choices
from rules.review import Choice, retry, second_look


def register(router: Router) -> None:
    router.control("review", review)
    router.control("judge", judge)
    router.control("retry", try_again)


async def _own_game(tap: Tap, game_id: int) -> tuple[Table, int]:
    table = await tap.finished_table(game_id)
    seat = table.seat_held_by(tap.user)
    if seat is None:
        raise Refusal("A review is of your own moves, and you didn't play in this game.")
    return table, seat


def _choice_at(table: Table, seat: int, number: int) -> Choice:
    """The player's latest by the time that so many moves were made, or else their first."""
    if not (made := own_choices(table, seat)):
        raise Refusal("You made no choice in this game, so there is nothing to review.")
    return next((each for each in reversed(made) if each.number < number), made[0])


async def review(tap: Tap, game_id: int, page: int) -> None:
    """Page 0 is the story. The others are the mistakes after the costliest."""
    table, seat = await _own_game(tap, game_id)
    show = tap.show
    if (found := tap.services.reviews.cached(table, seat)) is None:
        await tap.begin_slow_work("The hard computer is going over your moves…")
        found, show = await tap.services.reviews.review(table, seat), tap.finish_slow_work
    if 0 < page < len(found.mistakes):
        await show(verdict_screen(table, found.mistakes[page], found))
    else:
        await show(story_screen(table, seat, found))


async def judge(tap: Tap, game_id: int, number: int) -> None:
    table, seat = await _own_game(tap, game_id)
    choice, found = _choice_at(table, seat, number), tap.services.reviews.cached(table, seat)
    verdict = found.settled(choice.number) if found else None
    verdict = verdict or await tap.services.reviews.run(table, tap.user, partial(second_look, choice))
    await tap.show(verdict_screen(table, verdict, found))


async def try_again(tap: Tap, game_id: int, number: int, *steps: str) -> None:
    table, seat = await _own_game(tap, game_id)
    choice = _choice_at(table, seat, number)
    tree = retry_tree(table, choice)
    path = tree.skip_ahead(steps if tree.has(steps) else ())
    if move := tree.move(path):
        tried = await tap.services.reviews.run(table, tap.user, partial(retry, choice, move))
        await tap.show(tried_screen(table, choice, tried))
    else:
        text_only = (await tap.tables.moment(table)).prefs(table.seats[seat]).text_only
        await tap.show(retry_screen(table, choice, tree, path, text_only))
