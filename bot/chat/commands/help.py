"""/help, each game's rules, and the lesson."""

from bot.chat.router import Router
from bot.chat.tap import Tap, game_named
from bot.screens import pages
from bot.screens.lesson import lesson_screen
from rules.game import AnyGame
from rules.registry import GAMES


def register(router: Router) -> None:
    router.command("help", "What I can play, and how to start", show_help)
    for game in GAMES.values():
        router.command("rules", f"Learn {game.title} in a few short pages", show_rules, game=game)
    router.control("rules", rules_button)
    router.control("page", rules_page)
    router.control("lesson", lesson)


async def show_help(tap: Tap) -> None:
    await tap.show(pages.help_screen())


async def show_rules(tap: Tap, game: AnyGame) -> None:
    await tap.reply.private(pages.rules_screen(game))


async def rules_button(tap: Tap, name: str) -> None:
    await show_rules(tap, game_named(name))


async def rules_page(tap: Tap, name: str, number: int) -> None:
    await tap.show(pages.rules_screen(game_named(name), number))


async def lesson(tap: Tap, step: int, verb: str, *path: str) -> None:
    await tap.show(lesson_screen(step, verb, path))
