"""/league, and the buttons of a league's message."""

from functools import partial

from bot.alerts import sql as alerts
from bot.chat.router import Router
from bot.chat.slash import Argument, option_argument, whole_number
from bot.features.leagues import model, screens, season, sql
from bot.features.leagues.model import League, Stage
from bot.features.leagues.season import Season
from bot.features.leagues.service import Leagues
from bot.limits import Refusal
from bot.play.commands.tap import GameTap, game_named
from bot.play.model import lobby
from bot.play.model.pace import Pace
from bot.play.screens.reasons import PACES
from bot.play.sql import servers
from bot.text import listed, when
from render.language import Lazy, lazy, tr
from rules.game import AnyGame, Option
from rules.registry import GAMES


def register(router: Router, leagues: Leagues) -> None:
    games = [game for game in GAMES.values() if lobby.is_for_several(game)]
    which = Argument("game", str, lazy("Which game"), {game.name: game.title for game in games})
    sizes = range(lobby.SMALLEST, max(game.players.stop for game in games))
    command = partial(router.command, group=("league", lazy("A season in which everyone plays everyone")))
    command(
        "start",
        lazy("For managers: open a league's sign-up in this channel"),
        partial(start, leagues),
        which._replace(required=True),
        Argument("players", whole_number(sizes), lazy("How many at a table (2 unless you say)")),
        Argument(
            "pace", str, lazy("How long each move may take"), {each: PACES[each] for each in model.PACES}
        ),
        Argument("repeat", bool, lazy("A new season each month, with promotion and relegation")),
        *_option_arguments(games),
    )
    command("table", lazy("A league's standings, or its sign-up"), partial(table, leagues), which)
    about = lazy("For managers: cancel a league, or stop it repeating")
    command("cancel", about, partial(ask_cancel, leagues), which._replace(required=True))
    router.control("league", partial(show, leagues))
    router.control("enter", partial(join, leagues))
    router.control("unenter", partial(leave, leagues))
    router.control("fixtures", partial(show_results, leagues))
    router.control("kickoff", partial(ask_start, leagues), for_managers=True)
    router.control("kickedoff", partial(start_now, leagues), for_managers=True)
    router.control("retire", partial(ask_withdraw, leagues))
    router.control("retired", partial(withdraw, leagues))
    router.control("disbanded", partial(cancel, leagues), for_managers=True)
    router.control("lastseason", partial(make_last, leagues), for_managers=True)


def _whose(titles: list[str], about: Lazy) -> str:
    return f"{listed(titles)}: {about}"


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
        about = lazy("as in their own `start`") if others else lazy(option.summary)
        arguments.append(option_argument(option)._replace(about=Lazy(partial(_whose, list(owners), about))))
    return arguments


async def _found(leagues: Leagues, tap: GameTap, league_id: int) -> Season:
    """A league that may be shown here: in its server, or in a direct message to one of its players."""
    found, here = await leagues.get(league_id), tap.interaction.guild_id
    if here != found.league.guild and (here is not None or not found.league.entrant(tap.user)):
        raise Refusal(tr("That league no longer exists."))
    await tap.check_member(found.league.guild)
    return found


async def start(
    leagues: Leagues,
    tap: GameTap,
    game: str,
    players: int = 2,
    pace: str | None = None,
    repeat: bool = False,
    **options: int,
) -> None:
    tap.must_manage()
    usual = (await tap.database.run(servers.prefs, tap.guild)).pace
    league = League(
        game=game_named(game).name,
        guild=tap.guild,
        channel=await tap.channel(),
        players=players,
        pace=Pace(pace or (usual if usual in model.PACES else Pace.DAILY)),
        options=options,
        repeats=repeat,
        starts_at=tap.clock() + model.SIGN_UP,
    )
    await tap.show(screens.opened_note(await leagues.create(season.with_usual_options(league))))


async def table(leagues: Leagues, tap: GameTap, game: str | None = None) -> None:
    if not (league_id := await tap.database.run(sql.most_wanted, tap.guild, game, tap.clock())):
        none = tr("This server has no league.")
        if game:
            none = tr("This server has no {game} league.", game=game_named(game).short_title)
        raise Refusal(none + " " + tr("A manager opens one with `/league start`."))
    await show(leagues, tap, league_id, 0)


async def show(leagues: Leagues, tap: GameTap, league_id: int, page: int) -> None:
    found = await _found(leagues, tap, league_id)
    seasons = await tap.database.run(sql.every, tap.guild) if tap.interaction.guild_id else []
    await tap.show(screens.league_screen(found, page, seasons))
    await tap.database.run(alerts.answer_news, model.LEAGUE, league_id, [tap.user], tap.clock())


async def show_results(leagues: Leagues, tap: GameTap, league_id: int, page: int) -> None:
    await tap.show(screens.results_screen(await _found(leagues, tap, league_id), page))


async def join(leagues: Leagues, tap: GameTap, league_id: int) -> None:
    found = await _found(leagues, tap, league_id)
    if not await tap.members.can_see_channel(found.league.guild, found.league.channel):
        raise Refusal(tr("That league is in a channel that you can't see."))
    league = await leagues.join(league_id, tap.user, tap.name, tap.username)
    await tap.say(
        tr(
            "You're in. I'll tell you when your games start, {when} at the latest.",
            when=when(league.starts_at),
        )
    )


async def leave(leagues: Leagues, tap: GameTap, league_id: int) -> None:
    await _found(leagues, tap, league_id)
    await leagues.withdraw(league_id, tap.user, Stage.SIGN_UP)
    await tap.say(tr("You've left the league."))


async def ask_start(leagues: Leagues, tap: GameTap, league_id: int) -> None:
    season.check_ready(league := (await _found(leagues, tap, league_id)).league)
    await tap.show(screens.start_question(league))


async def start_now(leagues: Leagues, tap: GameTap, league_id: int) -> None:
    await _found(leagues, tap, league_id)
    await leagues.start_now(league_id)
    await tap.say(tr("The season has started, and its players are being told."))


async def ask_withdraw(leagues: Leagues, tap: GameTap, league_id: int) -> None:
    found = await _found(leagues, tap, league_id)
    season.check_in(found.league, tap.user)
    await tap.show(screens.withdraw_question(found, tap.user))


async def withdraw(leagues: Leagues, tap: GameTap, league_id: int) -> None:
    for game_id in (await _found(leagues, tap, league_id)).open_games(tap.user):
        tap.tables.saw(game_id, tap.user)  # so that they aren't alerted to their own resignation
    await leagues.withdraw(league_id, tap.user, Stage.PLAYING)
    await tap.say(tr("You've withdrawn. Thanks for playing."))


async def ask_cancel(leagues: Leagues, tap: GameTap, game: str) -> None:
    tap.must_manage()
    if not (league_id := await tap.database.run(sql.open_one, tap.guild, game)):
        raise Refusal(tr("This server has no {game} league running.", game=game_named(game).short_title))
    await tap.show(screens.cancel_question(await _found(leagues, tap, league_id)))


async def cancel(leagues: Leagues, tap: GameTap, league_id: int) -> None:
    await _found(leagues, tap, league_id)
    await leagues.change(league_id, lambda league: season.cancelled(league, tap.clock()))
    await tap.say(tr("The league is cancelled, and its players are being told."))


async def make_last(leagues: Leagues, tap: GameTap, league_id: int) -> None:
    await _found(leagues, tap, league_id)
    await leagues.change(league_id, season.made_last)
    await tap.say(tr("This season is the last."))
