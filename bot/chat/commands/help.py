"""/help, each game's rules, and the lesson."""

from bot.chat.router import Router
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens import pages
from bot.screens.lesson import lesson_screen
from rules.game import AnyGame
from rules.registry import GAMES


def register(router: Router) -> None:
    router.command("help", "What I can play, and how to start", show_help)
    for game in GAMES.values():
        router.command("rules", f"Learn {game.title} on one screen", show_rules, game=game)
    router.control("rules", rules_button)
    router.control("lesson", lesson)


async def show_help(tap: Tap) -> None:
    await tap.show(pages.help_screen())


async def show_rules(tap: Tap, game: AnyGame) -> None:
    await tap.reply.private(pages.rules_screen(game))


async def rules_button(tap: Tap, name: str) -> None:
    if name not in GAMES:
        raise Refusal("I don't know that game. `/help` lists them.")
    await show_rules(tap, GAMES[name])


async def lesson(tap: Tap, step: int, verb: str, *path: str) -> None:
    await tap.show(lesson_screen(step, verb, path))
