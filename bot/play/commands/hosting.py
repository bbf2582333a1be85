"""The controls under For the host."""

from bot.chat.parts import control, option_name
from bot.chat.router import Router
from bot.limits import Refusal
from bot.play.commands.lobby import opened_panel, steer
from bot.play.commands.tap import GameTap
from bot.play.model import lobby
from bot.play.model.table import Moment, Table
from bot.play.screens.hosting import hosting_screen
from bot.text import escaped, in_english, whole_number
from render.language import capitalized, lazy, lazyc, tr, trc
from rules.computer import Level
from rules.game import Option

_UNKNOWN = lazy("I don't recognise that choice.")
_USUAL = lazyc("typed", "usual")


def register(router: Router) -> None:
    router.control("hosting", show)
    router.control("host", as_host)
    router.control("add", add_computer)
    router.control("level", set_computer)
    router.control("option", turn_option)
    router.control("number", ask_number, modal=True)
    router.control("numbered", set_number)


async def show(tap: GameTap, game_id: int) -> None:
    table = await tap.table(game_id)
    if not await opened_panel(tap, table):
        lobby.check_gathering(table)
        if not tap.is_manager:
            lobby.check_steering(table, tap.user)
        await tap.show(hosting_screen(table, tap.user, tap.is_manager))


async def as_host(tap: GameTap, game_id: int, *choice: str) -> None:
    def change(table: Table, _: Moment) -> Table:
        match choice:
            case ["open"]:
                return lobby.open_up(table, tap.user)
            case ["rated" | "unrated" as word]:
                return lobby.set_rated(table, tap.user, word == "rated")
            case ["remove", user] if user.isdecimal():
                return lobby.remove(table, tap.user, int(user))
        raise Refusal(_UNKNOWN())

    await steer(tap, game_id, change)


async def add_computer(tap: GameTap, game_id: int, seen: int) -> None:
    await steer(tap, game_id, lambda table, _: lobby.add_computer(table, tap.user, seen))


async def set_computer(tap: GameTap, game_id: int, level: str, *words: str) -> None:
    name = " ".join(words)
    chosen = Level(level) if level in list(Level) else None  # any other word removes it
    await steer(tap, game_id, lambda table, _: lobby.set_computer(table, tap.user, name, chosen))


async def turn_option(tap: GameTap, game_id: int, name: str, how: str) -> None:
    await steer(tap, game_id, lambda table, _: lobby.set_option(table, tap.user, name, how == "on"))


def _number_option(table: Table, name: str) -> tuple[Option, range]:
    for option in table.rules.options:
        if option.name == name and option.span:
            return option, option.span
    raise Refusal(_UNKNOWN())


async def ask_number(tap: GameTap, game_id: int, name: str) -> None:
    table = await tap.table(game_id)
    lobby.check_host(table, tap.user)
    option, span = _number_option(table, name)
    title = capitalized(option_name(name))
    label = trc("box", "{option}: {least} to {most}, or usual", option=title, least=span[0], most=span[-1])
    await tap.reply.ask(table.title, label, control("numbered", game_id, name), example=tr(option.summary))


async def set_number(tap: GameTap, game_id: int, name: str) -> None:
    _, span = _number_option(await tap.table(game_id), name)
    typed = " ".join(tap.typed.split())
    if not (number := whole_number(typed)) and in_english(typed, _USUAL) != "usual":
        said, least, most = escaped(typed[:20]), span[0], span[-1]
        raise Refusal(
            tr(
                "“{typed}” isn't a whole number from {least} to {most}, or “usual”.",
                typed=said,
                least=least,
                most=most,
            )
        )
    value = int(number) if number else None
    await steer(tap, game_id, lambda table, _: lobby.set_option(table, tap.user, name, value))
