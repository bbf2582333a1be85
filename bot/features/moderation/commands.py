"""A manager's tools: cancelling games, voiding results and barring people."""

from dataclasses import replace

from bot.alerts.sender import Sender, nonce_for
from bot.chat.parts import control
from bot.features.moderation import screens, sql
from bot.features.moderation.sql import PAGE
from bot.limits import Refusal
from bot.play.commands.tap import GameTap
from bot.play.model import playing
from bot.play.model.results import is_between_people
from bot.play.model.table import Closed, Moment, Status, Table
from bot.play.service.roster import Roster
from bot.text import clean_name, listed
from bot.times import DAY
from render.language import speaking, tr, trn


async def open_games(tap: GameTap, page: int) -> None:
    idle = await tap.database.run(sql.idle, tap.guild)
    page = max(min(page, (len(idle) - 1) // PAGE), 0)
    tables = [await tap.tables.get(game_id) for game_id in list(idle)[page * PAGE : (page + 1) * PAGE]]
    await tap.show(screens.open_games_screen(tables, idle, page, tap.clock()))


async def _chosen(tap: GameTap, chosen: tuple[str, ...]) -> list[int]:
    return [game_id for game_id in await tap.database.run(sql.idle, tap.guild) if str(game_id) in chosen]


async def _idle_before(tap: GameTap, moment: float) -> list[int]:
    idle = await tap.database.run(sql.idle, tap.guild)
    return [game_id for game_id, since in idle.items() if since <= moment]


async def ask_cancel(tap: GameTap, *chosen: str) -> None:
    if not (ids := await _chosen(tap, chosen)):
        raise Refusal(tr("Those games are already over."))
    games = listed([screens.title(await tap.tables.get(game_id)) for game_id in ids])
    await tap.show(screens.cancel_question(tr("**Cancel {games}?**", games=games), control("stopped", *ids)))


async def ask_cancel_idle(tap: GameTap) -> None:
    moment = int(tap.clock() - screens.STALE)
    count = len(await _idle_before(tap, moment))
    question = trn(
        "**Cancel {count} game idle for {days} days or more?**",
        "**Cancel {count} games idle for {days} days or more?**",
        count,
        days=screens.STALE // DAY,
    )
    await tap.show(screens.cancel_question(question, control("stoppedidle", moment)))


async def cancel(tap: GameTap, *chosen: str) -> None:
    await _cancel(tap, await _chosen(tap, chosen))


async def cancel_idle(tap: GameTap, moment: int) -> None:
    await _cancel(tap, await _idle_before(tap, moment))


async def _cancel(tap: GameTap, ids: list[int]) -> None:
    await tap.tables.change_each(ids, lambda table, _: playing.cancel_if_open(table))
    await tap.say(trn("Cancelled {count} game.", "Cancelled {count} games.", len(ids)), screens.tools()[0])


async def list_results(tap: GameTap, page: int) -> None:
    ids = await tap.database.run(sql.voidable, tap.guild, page)
    tables = [await tap.tables.get(each) for each in ids[:PAGE]]
    await tap.show(screens.results_screen(tables, page, has_more=len(ids) > PAGE))


def _check_voidable(table: Table) -> None:
    if table.status is not Status.FINISHED:
        raise Refusal(tr("That game has no result, or it has been voided already."))
    if not is_between_people(table):
        raise Refusal(tr("Only a game between people can be voided."))


def _voided(table: Table, _: Moment) -> Table:
    _check_voidable(table)
    return replace(table.closed(Closed.VOIDED), results=())


async def ask_void(tap: GameTap, game_id: int) -> None:
    _check_voidable(table := await tap.table(game_id))
    await tap.show(screens.void_question(table))


async def void(tap: GameTap, game_id: int) -> None:
    await tap.change(game_id, _voided)
    await tap.say(tr("That result is void. Ratings and standings are being put right."))


async def list_bars(tap: GameTap) -> None:
    await tap.show(screens.bars_screen(await tap.database.run(sql.barred, tap.guild)))


async def ask_bar(tap: GameTap, user: int) -> None:
    await tap.show(screens.bar_question(user, user in await tap.database.run(sql.barred, tap.guild)))


async def set_barred(roster: Roster, sender: Sender, tap: GameTap, user: int, is_barred: int) -> None:
    """They are told once, at once: if that fails, the manager is there to do it."""
    await roster.set_barred(tap.guild, user, bool(is_barred))
    server, is_quiet = tap.interaction.guild, (await tap.people.prefs(user)).is_quiet(tap.clock())
    with speaking(await tap.languages.of_person(user, tap.guild)):
        news = screens.bar_news(clean_name(server.name) if server else tr("a server"), bool(is_barred))
    telling = sender.direct(user, news, nonce_for(tap.interaction.id), silent=is_quiet)
    who = f"<@{user}>"
    if await sender.attempt(None, f"Server {tap.guild}: could not tell someone of a bar", telling):
        done = tr("{who} is barred.", who=who) if is_barred else tr("{who} is readmitted.", who=who)
        await tap.say(done + " " + tr("I couldn't send them a direct message, so please tell them."))
    elif is_barred:
        await tap.say(tr("{who} is barred, and has been told.", who=who))
    else:
        await tap.say(tr("{who} is readmitted, and has been told.", who=who))
