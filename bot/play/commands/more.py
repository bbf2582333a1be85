"""The More menu: reading, nudging, resigning and cancelling."""

from collections.abc import Callable
from functools import partial

from bot.chat.parts import Screen, say
from bot.chat.router import Router
from bot.limits import Refusal
from bot.play.commands.tap import GameTap
from bot.play.model import playing
from bot.play.model.table import Status, Table
from bot.play.screens import menus
from bot.play.screens.reasons import why_closed
from bot.play.screens.table import play_button
from render.language import tr


def register(router: Router) -> None:
    router.control("more", more)
    router.control("words", partial(of_board, menus.words_screen))
    router.control("unseen", partial(of_board, menus.unseen_screen))
    router.control("log", log)
    router.control("nudge", nudge)
    router.control("resign", ask_resign)
    router.control("resigned", resign)
    router.control("vote", ask_to_cancel)
    router.control("abort", ask_abort, for_managers=True)
    router.control("aborted", abort, for_managers=True)


async def more(tap: GameTap, game_id: int) -> None:
    await tap.show(menus.more_screen(await _watched(tap, game_id), tap.user, tap.is_manager))


async def of_board(show: Callable[..., Screen], tap: GameTap, game_id: int, board: int = 0) -> None:
    table = await _watched(tap, game_id)
    await tap.show(show(table, table.people.get(tap.user), board % len(table.position.boards)))


async def log(tap: GameTap, game_id: int, page: int) -> None:
    table = await _watched(tap, game_id)
    await tap.show(menus.log_screen(table, table.people.get(tap.user), page))


async def _watched(tap: GameTap, game_id: int) -> Table:
    """A game that this person may follow. A private one would give its cards away."""
    table = await tap.table(game_id)
    table.check_replays()
    if table.origin.is_private:
        table.own_seat(tap.user)
    if table.status not in (Status.PLAYING, Status.FINISHED):
        raise Refusal(why_closed(table) or tr("This game hasn't started yet."))
    return table


async def nudge(tap: GameTap, game_id: int) -> None:
    table = await tap.change(game_id, lambda table, moment: playing.nudge(table, tap.user, moment))
    await tap.say(tr("Nudged. Anyone in their quiet hours hears of it afterwards."), play_button(table))


async def ask_resign(tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    table.seat_of(tap.user)
    await tap.show(menus.resign_question(table, tap.user))


async def resign(tap: GameTap, game_id: int) -> None:
    table = await tap.change(game_id, lambda table, _: playing.resign(table, tap.user))
    if table.is_alone and table.results:  # there is no table to show it
        await tap.panels.open(tap.reply, game_id)
    else:
        await tap.say(tr("You resigned. Thanks for playing."))


async def ask_to_cancel(tap: GameTap, game_id: int) -> None:
    table = await tap.change(game_id, lambda table, _: playing.ask_to_cancel(table, tap.user))
    asked = tr(
        "You asked to cancel. The game ends, unrated, once all its players ask. A move withdraws that."
    )
    await tap.show(say(asked, play_button(table)) if table.is_open else say(why_closed(table)))


async def ask_abort(tap: GameTap, game_id: int) -> None:
    await tap.show(menus.abort_question(await tap.table(game_id)))


async def abort(tap: GameTap, game_id: int) -> None:
    table = await tap.change(game_id, lambda table, _: playing.cancel(table))
    await tap.say(why_closed(table))
