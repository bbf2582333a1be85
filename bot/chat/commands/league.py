"""/league, and the buttons of a league's message."""

from bot.chat.router import Router
from bot.chat.slash import Argument, choices, option_argument, whole_number
from bot.chat.tap import Tap, game_named
from bot.limits import Refusal
from bot.screens.league import (
    cancel_question,
    league_screen,
    opened_note,
    results_screen,
    start_question,
    withdraw_question,
)
from bot.screens.parts import say
from bot.screens.reasons import PACES
from bot.tables import lobby
from bot.tables.leagues import model, season
from bot.tables.leagues.model import Stage
from bot.tables.leagues.season import Season
from bot.tables.pace import Pace
from bot.text import listed, when
from rules.game import AnyGame, Option
from rules.registry import GAMES

_GROUP = "league", "A season in which everyone plays everyone"


def register(router: Router) -> None:
    games = [game for game in GAMES.values() if lobby.is_for_several(game)]
    which = Argument("game", str, "Which game", choices({game.name: game.title for game in games}))
    sizes = range(lobby.SMALLEST, max(game.players.stop for game in games))
    router.command(
        "start",
        "For managers: open a league's sign-up in this channel",
        start,
        which._replace(required=True),
        Argument("players", whole_number(sizes), "How many at a table (2 unless you say)"),
        Argument(
            "pace", str, "How long each move may take", choices({each: PACES[each] for each in model.PACES})
        ),
        Argument("repeat", bool, "A new season each month, with promotion and relegation"),
        *_option_arguments(games),
        group=_GROUP,
    )
    router.command("table", "A league's standings, or its sign-up", table, which, group=_GROUP)
    about = "For managers: cancel a league, or stop it repeating"
    router.command("cancel", about, ask_cancel, which._replace(required=True), group=_GROUP)
    router.control("league", show)
    router.control("enter", join)
    router.control("unenter", leave)
    router.control("fixtures", show_results)
    router.control("kickoff", ask_start, for_managers=True)
    router.control("kickedoff", start_now, for_managers=True)
    router.control("retire", ask_withdraw)
    router.control("retired", withdraw)
    router.control("disbanded", cancel, for_managers=True)
    router.control("lastseason", make_last, for_managers=True)


def _option_arguments(games: list[AnyGame]) -> list[Argument]:
    """Every game's options that a league can have, each saying whose it is."""
    by_name: dict[str, dict[str, Option]] = {}
    for game in games:
        for option in game.options:
            sizes = range(lobby.SMALLEST, game.players.stop)
            if any(season.suits(game, size, {option.name: option.unusual}) for size in sizes):
                by_name.setdefault(option.name, {})[game.short_title] = option
    arguments = []
    for owners in by_name.values():
        option, *others = owners.values()
        about = "as in their own `start`" if others else option.summary
        arguments.append(option_argument(option)._replace(about=f"{listed(owners)}: {about}"))
    return arguments


async def _found(tap: Tap, league_id: int) -> Season:
    """A league that may be shown here: in its server, or in a direct message to one of its players."""
    found, here = await tap.services.leagues.get(league_id), tap.interaction.guild_id
    if here != found.league.guild and (here is not None or not found.league.entrant(tap.user)):
        raise Refusal("That league no longer exists.")
    await tap.check_member(found.league.guild)
    return found


async def start(
    tap: Tap, game: str, players: int = 2, pace: str | None = None, repeat: bool = False, **options: int
) -> None:
    tap.must_manage()
    usual = (await tap.services.servers.prefs(tap.guild)).pace
    league = season.new_league(
        game_named(game),
        guild=tap.guild,
        channel=await tap.channel(),
        players=players,
        pace=Pace(pace or (usual if usual in model.PACES else Pace.DAILY)),
        options=options,
        repeats=repeat,
        now=tap.tables.clock(),
    )
    await tap.services.leagues.create(league)
    await tap.show(opened_note(league))


async def table(tap: Tap, game: str | None = None) -> None:
    if not (league_id := await tap.services.leagues.most_wanted(tap.guild, game)):
        kind = f"{game_named(game).short_title} league" if game else "league"
        raise Refusal(f"This server has no {kind}. A manager opens one with `/league start`.")
    await show(tap, league_id, 0)


async def show(tap: Tap, league_id: int, page: int) -> None:
    found = await _found(tap, league_id)
    seasons = await tap.services.leagues.every(tap.guild) if tap.interaction.guild_id else []
    await tap.show(league_screen(found, page, seasons))
    await tap.services.leagues.looked(league_id, tap.user)


async def show_results(tap: Tap, league_id: int, page: int) -> None:
    await tap.show(results_screen(await _found(tap, league_id), page))


async def join(tap: Tap, league_id: int) -> None:
    found = await _found(tap, league_id)
    if not await tap.members.can_see_channel(found.league.guild, found.league.channel):
        raise Refusal("That league is in a channel that you can't see.")
    league = await tap.services.leagues.join(league_id, tap.user, tap.name, tap.username)
    await tap.show(
        say(f"You're in. I'll tell you when your games start, {when(league.starts_at)} at the latest.")
    )


async def leave(tap: Tap, league_id: int) -> None:
    await _found(tap, league_id)
    await tap.services.leagues.withdraw(league_id, tap.user, Stage.SIGN_UP)
    await tap.show(say("You've left the league."))


async def ask_start(tap: Tap, league_id: int) -> None:
    season.check_ready(league := (await _found(tap, league_id)).league)
    await tap.show(start_question(league))


async def start_now(tap: Tap, league_id: int) -> None:
    await _found(tap, league_id)
    await tap.services.leagues.start_now(league_id)
    await tap.show(say("The season has started, and its players are being told."))


async def ask_withdraw(tap: Tap, league_id: int) -> None:
    found = await _found(tap, league_id)
    season.check_in(found.league, tap.user)
    await tap.show(withdraw_question(found, tap.user))


async def withdraw(tap: Tap, league_id: int) -> None:
    for game_id in (await _found(tap, league_id)).open_games(tap.user):
        tap.tables.saw(game_id, tap.user)  # so that they aren't alerted to their own resignation
    await tap.services.leagues.withdraw(league_id, tap.user, Stage.PLAYING)
    await tap.show(say("You've withdrawn. Thanks for playing."))


async def ask_cancel(tap: Tap, game: str) -> None:
    tap.must_manage()
    if not (league_id := await tap.services.leagues.open_one(tap.guild, game)):
        raise Refusal(f"This server has no {game_named(game).short_title} league running.")
    await tap.show(cancel_question(await _found(tap, league_id)))


async def cancel(tap: Tap, league_id: int) -> None:
    await _found(tap, league_id)
    await tap.services.leagues.cancel(league_id)
    await tap.show(say("The league is cancelled, and its players are being told."))


async def make_last(tap: Tap, league_id: int) -> None:
    await _found(tap, league_id)
    await tap.services.leagues.change(league_id, season.made_last)
    await tap.show(say("This season is the last."))
