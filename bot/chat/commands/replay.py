"""A finished game again: Replay, Animation and Export."""

from functools import partial

from bot.chat.router import Router
from bot.chat.tap import Tap
from bot.screens.news import scene_of
from bot.screens.replay import animate, animation_screen, export_screen, replay_screen


def register(router: Router) -> None:
    router.control("replay", replay)
    router.control("film", animation)
    router.control("export", export)


async def replay(tap: Tap, game_id: int, number: int, _button: str) -> None:
    table = await tap.finished_table(game_id)
    await tap.show(replay_screen(table, number, has_review=table.seat_held_by(tap.user) is not None))


async def animation(tap: Tap, game_id: int) -> None:
    table = await tap.finished_table(game_id)
    tap.reply.wants_pictures = True
    await tap.begin_slow_work("Drawing the game…")
    gif = await tap.services.reviews.run(
        table, tap.user, partial(animate, table.record(), scene_of(table, None).look)
    )
    await tap.finish_slow_work(animation_screen(table, gif))


async def export(tap: Tap, game_id: int) -> None:
    await tap.reply.private(export_screen(await tap.finished_table(game_id)))
