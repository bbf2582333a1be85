"""/history, and for a finished game: Replay, Animation, Export and Review."""

from functools import partial

import discord

from bot.chat.parts import say
from bot.features.review import sql
from bot.features.review.history import history_screen
from bot.features.review.replay import animate, animation_screen, export_screen, past_screen, replay_screen
from bot.features.review.screens import retry_screen, retry_tree, story_screen, tried_screen, verdict_screen
from bot.limits import Refusal
from bot.play.commands.tap import GameTap
from bot.play.model.table import Table
from bot.play.screens.news import scene_of
from bot.play.service.reviews import Reviews, own_choices
from bot.play.sql import games, members
from render.language import in_language, spoken_language, tr
from rules.review import Choice, retry, second_look


async def history(tap: GameTap, player: discord.User | None = None) -> None:
    await turn_page(tap, player.id if player else tap.user, 0)


async def turn_page(tap: GameTap, user: int, page: int) -> None:
    tap.check_may_look_up(user)
    unknown = tap.name if user == tap.user else tr("That player")
    name = await tap.database.run(members.name_of, tap.place, user) or unknown
    found, has_more = await tap.database.run(sql.history, tap.place, user, tap.user, page)
    await tap.show(history_screen(name, found, user, page, has_more))


async def open_game(tap: GameTap, game_id: int) -> None:
    table = await tap.finished_table(game_id)
    is_own = table.is_alone and table.guild == tap.interaction.guild_id and tap.user in table.people
    may_share = is_own and not await tap.database.run(games.is_shared, game_id)
    await tap.show(past_screen(table, tap.is_manager, may_share))


async def replay(tap: GameTap, game_id: int, number: int, _button: str) -> None:
    table = await tap.finished_table(game_id)
    await tap.show(replay_screen(table, number, has_review=table.seat_held_by(tap.user) is not None))


async def animation(reviews: Reviews, tap: GameTap, game_id: int) -> None:
    table = await tap.finished_table(game_id)
    tap.reply.wants_pictures = True
    reviews.limit.spend(tap.user)
    await tap.reply.private(say(tr("Drawing the game…")))
    job = partial(animate, table.record(), scene_of(table, None).look)
    gif = await reviews.run(table, tap.user, partial(in_language, spoken_language(), job))
    await tap.reply.show_later(animation_screen(table, gif))


async def export(tap: GameTap, game_id: int) -> None:
    await tap.reply.private(export_screen(await tap.finished_table(game_id)))


async def _own_game(tap: GameTap, game_id: int) -> tuple[Table, int]:
    table = await tap.finished_table(game_id)
    seat = table.seat_held_by(tap.user)
    if seat is None:
        raise Refusal(tr("A review is of your own moves, and you didn't play in this game."))
    return table, seat


def _choice_at(table: Table, seat: int, number: int) -> Choice:
    """The player's latest by the time that so many moves were made, or else their first."""
    if not (made := own_choices(table, seat)):
        raise Refusal(tr("You made no choice in this game, so there is nothing to review."))
    return next((each for each in reversed(made) if each.number < number), made[0])


async def review(reviews: Reviews, tap: GameTap, game_id: int) -> None:
    table, seat = await _own_game(tap, game_id)
    if found := reviews.cached(table, seat):
        await tap.show(story_screen(table, seat, found))
        return
    reviews.limit.spend(tap.user)
    await tap.reply.private(say(tr("The hard computer is going over your moves…")))
    await tap.reply.show_later(story_screen(table, seat, await reviews.review(table, seat)))


async def judge(reviews: Reviews, tap: GameTap, game_id: int, number: int) -> None:
    table, seat = await _own_game(tap, game_id)
    choice, found = _choice_at(table, seat, number), reviews.cached(table, seat)
    verdict = found.settled(choice.number) if found else None
    verdict = verdict or await reviews.run(table, tap.user, partial(second_look, choice))
    await tap.show(verdict_screen(table, verdict, found))


async def try_again(reviews: Reviews, tap: GameTap, game_id: int, number: int, *steps: str) -> None:
    table, seat = await _own_game(tap, game_id)
    choice = _choice_at(table, seat, number)
    tree = retry_tree(table, choice)
    path = tree.skip_ahead(steps if tree.has(steps) else ())
    if move := tree.move(path):
        tried = await reviews.run(table, tap.user, partial(retry, choice, move))
        await tap.show(tried_screen(table, choice, tried))
    else:
        text_only = (await tap.people.prefs(tap.user)).text_only
        await tap.show(retry_screen(table, choice, tree, path, text_only))
