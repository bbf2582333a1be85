"""Ratings, leaderboards and seasons. Other features may read its ratings."""

from functools import partial

from bot.chat.slash import Argument
from bot.core import Core
from bot.features.ratings import commands, service, sql
from bot.features.ratings.screens import ALL_TIME, LAST_MONTH, MONTH, OVERALL, SEASON
from bot.slots import PostSetting
from render.language import Lazy, lazy
from rules.registry import GAMES


def register(core: Core) -> None:
    router, others = core.router, core.slots.boards
    games: dict[str, Lazy | str] = {OVERALL: lazy("All games")}
    games |= {name: game.title for name, game in GAMES.items()}
    periods = {
        SEASON: lazy("this season"),
        ALL_TIME: lazy("all time"),
        MONTH: lazy("this month"),
        LAST_MONTH: lazy("last month"),
    }
    periods |= {kind: each.this_month for kind, each in others.items()}
    about = next((each.about for each in others.values()), lazy("This server's players by rating"))
    router.command(
        "leaderboard",
        about,
        partial(commands.leaderboard, others),
        Argument("game", str, lazy("Which game"), games),
        Argument("period", str, lazy("Which games count (this season's unless you say)"), periods),
        public=True,
    )
    router.control("leaders", partial(commands.turn_page, others))
    router.control("season", commands.ask_fresh_season, for_managers=True)
    router.control("seasoned", commands.fresh_season, for_managers=True)
    core.scheduler.add(sql.RERATE, partial(service.rerate, core.database, core.clock, core.tables))
    core.tables.when_ended.append(service.game_ended)
    core.departures.when_forgotten.append(sql.forget)
    core.servers.when_purged.append(sql.purge)
    draft = partial(commands.draft_champions, others, core.database, core.clock, core.roll_call)
    core.posts.kinds["champions"] = draft
    core.slots.commands.append("`/leaderboard`")
    core.slots.posts["champions"] = PostSetting(
        lazy("Where to announce each month's champions"),
        lazy("**Each month's champions announced in:** {channel}"),
        lazy("Stop announcing champions"),
    )
