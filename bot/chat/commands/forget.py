"""/forget-me."""

from bot.chat.router import Router
from bot.chat.tap import Tap
from bot.screens.parts import say
from bot.screens.settings import forget_question, forgotten


def register(router: Router) -> None:
    router.command("forget-me", "Erase your settings, ratings and name", ask_to_forget, in_direct=True)
    router.control("forget", forget)
    router.control("keep", keep)


async def ask_to_forget(tap: Tap) -> None:
    await tap.show(forget_question())


async def forget(tap: Tap) -> None:
    tap.services.forget_limit.spend(tap.user)
    is_barred = await tap.services.departures.forget(tap.user)
    await tap.show(forgotten(is_barred))


async def keep(tap: Tap) -> None:
    await tap.show(say("Nothing was erased."))
