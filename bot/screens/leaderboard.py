"""The leaderboard."""

from collections.abc import Sequence
from functools import partial

from bot.games.presenter import Picture
from bot.screens.pager import pager
from bot.screens.parts import Screen, lines, say, screen
from bot.store.stats import PAGE, Leaderboard, Ranked
from bot.tables.daily import MonthScore
from bot.tables.ratings import PROVISIONAL
from bot.text import escaped
from render import charts
from render.text import counted, format_number
from rules.registry import GAMES

OVERALL, ALL_TIME, MONTH, DAILY = "overall", "all", "month", "daily"
PROVISIONAL_NOTE = f"-# ? marks a provisional rating: fewer than {PROVISIONAL} games."


def rating_words(rating: int, games: int) -> str:
    return f"{rating}?" if games < PROVISIONAL else str(rating)


def _ranked(row: Ranked, asker: int) -> str:
    record = f"{counted(row.games, 'game')}, {counted(row.wins, 'win')}, best {format_number(row.best)}"
    line = f"`{row.rank:>2}` **{escaped(row.name)}** {rating_words(row.rating, row.games)} · {record}"
    return f"{line} ◀" if row.user == asker else line


def leaderboard_screen(board: Leaderboard, game: str, period: str, page: int, asker: int) -> Screen:
    name = GAMES[game].title if game in GAMES else "All games"
    title = f"{name}, {'this month' if period == MONTH else 'all time'}"
    if not board.rows:
        return say(
            f"### {title}\nNobody is rated here yet. Only games between people count: `/help` starts one."
        )
    leaders = [(row.name, row.rating) for row in board.rows[:3]]
    alt = "Podium. " + ", ".join(
        f"{place}: {name}, {rating}" for place, (name, rating) in enumerate(leaders, 1)
    )
    shown = {*board.rows, board.own} if board.own else set(board.rows)
    return screen(
        lines(f"### Leaderboard · {title}"),
        Picture(partial(charts.podium, title, leaders), alt) if page == 0 else None,
        lines(
            *(_ranked(row, asker) for row in sorted(shown)),
            "-# You have no rated game here yet." if board.own is None else "",
            PROVISIONAL_NOTE if any(row.games < PROVISIONAL for row in shown) else "",
        ),
        pager("leaders", (game, period), page, board.has_more),
    )


def _starred(row: MonthScore, asker: int) -> str:
    line = f"`{row.rank:>2}` **{escaped(row.name)}** {row.stars} ⭐ in {counted(row.deals, 'deal')}"
    return f"{line} ◀" if row.user == asker else line


def daily_leaderboard_screen(rows: Sequence[MonthScore], game: str, page: int, asker: int) -> Screen:
    title = f"### {GAMES[game].short_title if game in GAMES else 'All games'} · this month's daily deals"
    if not rows:
        example = game if game in GAMES else next(iter(GAMES))
        return say(f"{title}\nNobody here has finished one yet. `/{example} daily` takes ten minutes.")
    on_page = range(page * PAGE, (page + 1) * PAGE)
    shown = [row for at, row in enumerate(rows) if at in on_page or row.user == asker]
    return screen(
        lines(
            title,
            *(_starred(row, asker) for row in shown),
            "-# A star each for finishing, winning, matching the hard computer, and the day's best.",
        ),
        pager("leaders", (game, DAILY), page, len(rows) > on_page.stop),
    )
