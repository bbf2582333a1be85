"""A manager's tools, under /server-settings. Each tap checks Manage Server again."""

from bot.chat import errors
from bot.chat.direct import send_direct
from bot.chat.payload import Payload
from bot.chat.router import Handler, Router
from bot.chat.tap import Tap
from bot.limits import Refusal
from bot.screens import managing
from bot.screens.controls import control
from bot.screens.parts import say
from bot.services.managing import PAGE
from bot.tables import results
from bot.tables.pace import DAY
from bot.text import clean_name
from render.text import counted


def register(router: Router) -> None:
    handlers: dict[str, Handler] = {
        "opengames": open_games,
        "stop": ask_cancel,
        "stopped": cancel,
        "stopidle": ask_cancel_idle,
        "stoppedidle": cancel_idle,
        "results": list_results,
        "void": ask_void,
        "voided": void,
        "bars": list_bars,
        "bar": ask_bar,
        "barred": set_barred,
        "season": ask_fresh_season,
        "seasoned": fresh_season,
    }
    for verb, handler in handlers.items():
        router.control(verb, handler, for_managers=True)


async def open_games(tap: Tap, page: int) -> None:
    idle = await tap.services.managing.idle(tap.guild)
    page = max(min(page, (len(idle) - 1) // PAGE), 0)
    tables = [await tap.tables.get(game_id) for game_id in list(idle)[page * PAGE : (page + 1) * PAGE]]
    await tap.show(managing.open_games_screen(tables, idle, page, tap.tables.clock()))


async def _chosen(tap: Tap, chosen: tuple[str, ...]) -> list[int]:
    return [game_id for game_id in await tap.services.managing.idle(tap.guild) if str(game_id) in chosen]


async def _idle_before(tap: Tap, moment: float) -> list[int]:
    return [
        game_id for game_id, since in (await tap.services.managing.idle(tap.guild)).items() if since <= moment
    ]


async def ask_cancel(tap: Tap, *chosen: str) -> None:
    if not (ids := await _chosen(tap, chosen)):
        raise Refusal("Those games are already over.")
    what = managing.titles([await tap.tables.get(game_id) for game_id in ids])
    await tap.show(managing.cancel_question(what, control("stopped", *ids)))


async def ask_cancel_idle(tap: Tap) -> None:
    moment = int(tap.tables.clock() - managing.STALE)
    count = len(await _idle_before(tap, moment))
    what = f"{counted(count, 'game')} idle for {managing.STALE // DAY} days or more"
    await tap.show(managing.cancel_question(what, control("stoppedidle", moment)))


async def cancel(tap: Tap, *chosen: str) -> None:
    await _cancel(tap, await _chosen(tap, chosen))


async def cancel_idle(tap: Tap, moment: int) -> None:
    await _cancel(tap, await _idle_before(tap, moment))


async def _cancel(tap: Tap, ids: list[int]) -> None:
    count = await tap.services.managing.cancel(tap.guild, ids)
    await tap.show(say(f"Cancelled {counted(count, 'game')}.", managing.TOOLS[0]))


async def list_results(tap: Tap, page: int) -> None:
    tables, has_more = await tap.services.managing.results(tap.guild, page)
    await tap.show(managing.results_screen(tables, page, has_more))


async def ask_void(tap: Tap, game_id: int) -> None:
    table = await tap.table(game_id)
    results.check_voidable(table)
    await tap.show(managing.void_question(table))


async def void(tap: Tap, game_id: int) -> None:
    await tap.change(game_id, lambda table, _: results.voided(table))
    await tap.show(say("That result is void. The ratings and any league are being put right."))


async def list_bars(tap: Tap) -> None:
    await tap.show(managing.bars_screen(await tap.services.members.barred(tap.guild)))


async def ask_bar(tap: Tap, user: int) -> None:
    await tap.show(managing.bar_question(user, user in await tap.services.members.barred(tap.guild)))


async def set_barred(tap: Tap, user: int, is_barred: int) -> None:
    await tap.services.members.set_barred(tap.guild, user, bool(is_barred))
    done = f"<@{user}> is {'barred' if is_barred else 'readmitted'}"
    server, now = tap.interaction.guild, tap.tables.clock()
    news = managing.bar_news(clean_name(server.name) if server else "a server", bool(is_barred))
    is_quiet = (await tap.tables.prefs(user)).is_quiet(now)
    try:
        await send_direct(
            tap.interaction.client, tap.services.accounts, user, silent=is_quiet, **Payload(news).to_send()
        )
    except errors.FAILURES as error:
        errors.report(f"Server {tap.guild}: could not tell someone of a bar", error)
        await tap.show(say(f"{done}. I couldn't send them a direct message, so please tell them."))
    else:
        await tap.show(say(f"{done}, and has been told."))


async def ask_fresh_season(tap: Tap) -> None:
    await tap.show(managing.season_question(await tap.services.servers.season(tap.guild)))


async def fresh_season(tap: Tap, ending: int) -> None:
    await tap.services.servers.end_season(tap.guild, ending)
    await tap.show(say(f"Season {ending} is over."))
    await tap.reply.publish(managing.season_news(ending + 1))
