"""Ratings, leaderboards and seasons. Other features may read its ratings."""

from functools import partial

from bot.chat.slash import Argument
from bot.core import Core
from bot.features.ratings import commands, service, sql
from bot.features.ratings.screens import ALL_TIME, LAST_MONTH, MONTH, OVERALL, SEASON
from bot.slots import PostSetting
from rules.registry import GAMES


def register(core: Core) -> None:
    router, others = core.router, core.slots.boards
    games = {OVERALL: "All games"} | {name: game.title for name, game in GAMES.items()}
    periods = {SEASON: "this season", ALL_TIME: "all time", MONTH: "this month", LAST_MONTH: "last month"}
    periods |= {kind: f"this month's {each.title.lower()}" for kind, each in others.items()}
    also_by = "".join(f", or by the {each.title.lower()}" for each in others.values())
    router.command(
        "leaderboard",
        f"This server's players by rating{also_by}",
        partial(commands.leaderboard, others),
        Argument("game", str, "Which game", games),
        Argument("period", str, "Which games count (this season's unless you say)", periods),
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
        "Where to announce each month's champions",
        "Each month's champions announced in",
        "Stop announcing champions",
    )
