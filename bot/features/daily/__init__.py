"""The daily deal: the same cards for everyone, and one attempt."""

from functools import partial

from bot.core import Core
from bot.features.daily import commands, sql
from bot.features.daily.model import DAILY
from bot.features.daily.screens import COLUMNS, STARS
from bot.features.daily.service import Deals
from bot.play.commands.tap import game_command
from bot.play.model.attempts import SETUPS
from bot.slots import MonthlyBoard, PostSetting
from render.language import lazy
from rules.registry import GAMES


def register(core: Core) -> None:
    router, deals = core.router, Deals(core.database, core.clock, core.tables, core.search_pool)
    for name in SETUPS:
        about = lazy("Today's deal: the same cards for everyone, and one attempt")
        game_command(router, GAMES[name], "daily", about, partial(commands.daily, deals), in_direct=True)
    router.control("deal", partial(commands.deal_button, deals))
    router.control("daily", partial(commands.day_scores, deals))
    router.control("share", partial(commands.share, deals, core.reviews))
    router.control("week", partial(commands.week_board, deals))
    router.control("beside", commands.beside_best)
    core.scheduler.add(sql.DAYS, deals.see_to)
    core.tables.before_revealing.append(deals.check_revealed)
    core.departures.when_leaving.append(deals.person_goes)
    core.departures.when_forgotten.append(sql.forget)
    core.tables.when_ended.append(sql.game_ended)
    core.panels.codas[DAILY] = partial(commands.result_coda, core.database)
    core.posts.kinds[DAILY] = partial(commands.draft_post, core.database, core.clock)
    core.slots.commands.insert(0, lazy("each game's `daily`,"))
    core.slots.weeks.append(partial(commands.week_note, deals))
    core.slots.posts[DAILY] = PostSetting(
        lazy("Where to post each day's featured deal, and yesterday's best"),
        lazy("**Daily deals posted in:** {channel}"),
        lazy("Stop the daily post"),
    )
    core.slots.boards[DAILY] = MonthlyBoard(
        lazy("Daily deals"),
        this_month=lazy("this month's daily deals"),
        about=lazy("This server's players by rating, or by the daily deals"),
        columns=COLUMNS,
        footnote=STARS,
        if_empty=lazy("Nobody here has finished one. `/{command} daily` takes ten minutes."),
        placings=deals.month_table,
        first_month=sql.first_month,
        open_until=sql.open_until,
    )
