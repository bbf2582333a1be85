"""Looking after games: their rules, the list, nudges, resigning and cancelling."""

from bot.chat.router import on
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens import menus, pages
from bot.screens.lesson import lesson_screen
from bot.screens.parts import say
from bot.screens.table import play_button
from bot.store import games
from bot.tables import play, posting
from bot.tables.model import PLAYING
from bot.wording.registry import WORDINGS


@on("rules")
async def rules(tap: Tap, game: str) -> None:
    if game not in WORDINGS:
        raise Refusal("I don't know that game. `/help` lists them.")
    await tap.reply.private(pages.rules_screen(game))


@on("lesson")
async def lesson(tap: Tap, step: int, verb: str, *path: str) -> None:
    await tap.show(lesson_screen(step, verb, path))


@on("games")
async def my_games(tap: Tap, page: int) -> None:
    async with tap.keeper.database.session() as session:
        every = await games.open_for(session, tap.user, tap.guild)
    page = max(min(page, (len(every) - 1) // menus.GAMES_PAGE), 0)
    first, end = page * menus.GAMES_PAGE, (page + 1) * menus.GAMES_PAGE
    tables = [await tap.keeper.get(game_id) for game_id, _ in every[first:end]]
    shown = [(table, await tap.keeper.moment(table)) for table in tables if tap.user in table.people]
    await tap.show(menus.games_screen(shown, tap.user, page, len(every) > end))


@on("more")
async def more(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    if not tap.is_manager or table.status != PLAYING:
        table.seat_of(tap.user)
    await tap.show(menus.more_screen(table, tap.user, tap.is_manager))


@on("post")
async def post_again(tap: Tap, game_id: int) -> None:
    await tap.table(game_id)
    channel = tap.channel()
    tap.bot.post_allowance.spend(tap.user, tap.keeper.clock())
    await tap.keeper.change(game_id, lambda table, _: posting.moved_to(table, tap.user, channel))
    await tap.show(say("The table is being posted in this channel."))


@on("nudge")
async def nudge(tap: Tap, game_id: int) -> None:
    await tap.table(game_id)
    table = await tap.keeper.change(game_id, lambda table, moment: play.nudge(table, tap.user, moment))
    await tap.show(say("Nudged. Anyone in their quiet hours hears of it afterwards.", play_button(table)))


@on("resign")
async def ask_resign(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    table.seat_of(tap.user)
    await tap.show(menus.resign_question(table))


@on("resigned")
async def resign(tap: Tap, game_id: int) -> None:
    await tap.table(game_id)
    await tap.keeper.change(game_id, lambda table, _: play.resign(table, tap.user))
    await tap.show(say("You resigned. Thanks for playing."))


@on("vote")
async def ask_to_cancel(tap: Tap, game_id: int) -> None:
    await tap.table(game_id)
    table = await tap.keeper.change(game_id, lambda table, _: play.ask_to_cancel(table, tap.user))
    asked = say(
        "The table now says that you ask to cancel. Making a move withdraws that.", play_button(table)
    )
    await tap.show(asked if table.is_open else say(table.note))


@on("abort")
async def ask_abort(tap: Tap, game_id: int) -> None:
    tap.must_manage()
    await tap.show(menus.abort_question(await tap.table(game_id)))


@on("aborted")
async def abort(tap: Tap, game_id: int) -> None:
    tap.must_manage()
    await tap.table(game_id)
    table = await tap.keeper.change(game_id, lambda table, _: play.cancel(table))
    await tap.show(say(table.note))
