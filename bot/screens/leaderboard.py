"""The leaderboard: ratings, or the daily deals' stars."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.controls import control
from bot.screens.pager import pager
from bot.screens.parts import (
    MAX_OPTIONS,
    Button,
    Option,
    Part,
    Row,
    Screen,
    Select,
    Text,
    lines,
    rows,
    screen,
)
from bot.screens.standings import standings
from bot.store.leaderboards import PAGE, Leaderboard, Ranked
from bot.tables import periods
from bot.tables.daily import MonthScore
from bot.tables.periods import ALL
from bot.tables.ratings import OPPONENTS
from bot.text import ordinal
from render.standings import Entry, Section
from render.text import counted, format_number
from rules.registry import GAMES, short_title_of

# A game and some periods, as commands and controls name them. Any month or season is a period too.
OVERALL = "overall"
ALL_TIME, SEASON, MONTH, LAST_MONTH, DAILY = "all", "season", "month", "last", "daily"


class Calendar(NamedTuple):
    """The periods that a server has boards for."""

    month: str
    first_month: str
    season: int


class Board(NamedTuple):
    game: str  # or ALL
    period: str  # as a ladder's
    is_daily: bool  # then the period is a month
    page: int

    @property
    def words(self) -> tuple[str, str]:
        """As in a control."""
        return self.game or OVERALL, f"{DAILY}-{self.period}" if self.is_daily else self.period or ALL_TIME


def board_named(game: str, period: str, page: int, calendar: Calendar) -> Board:
    is_daily = period.startswith(DAILY)
    period = {
        SEASON: periods.season_period(calendar.season),
        MONTH: calendar.month,
        DAILY: calendar.month,
        LAST_MONTH: periods.month_before(calendar.month),
    }.get(period, period.removeprefix(f"{DAILY}-"))
    if not periods.is_month(period):
        is_daily = False
        if not periods.season_number(period) or calendar.season == 1:  # the only season is all time
            period = ALL
    return Board(game if game in GAMES else ALL, period, is_daily, page)


def period_name(period: str) -> str:
    if periods.is_month(period):
        return f"{periods.first_day(period):%B %Y}"
    return f"Season {number}" if (number := periods.season_number(period)) else "All time"


def game_name(game: str) -> str:
    return short_title_of(game) if game else "All games"


def _title(board: Board) -> str:
    kind = "Daily deals" if board.is_daily else "Leaderboard"
    return f"### {kind} · {game_name(board.game)} · {period_name(board.period)}"


def _earlier(board: Board, calendar: Calendar) -> Select | None:
    """Around the period that is shown, so that any can be reached."""
    past = periods.months_back(calendar.month, calendar.first_month)[1:]
    if not board.is_daily:
        past = [*map(periods.season_period, range(calendar.season - 1, 0, -1)), *past]
    first = max(past.index(board.period) - MAX_OPTIONS // 2, 0) if board.period in past else 0
    options = [
        Option(period_name(period), f"{board._replace(period=period).words[1]} 0")
        for period in past[first : first + MAX_OPTIONS]
        if period != board.period
    ]
    return Select("Earlier", control("leaders", board.words[0], "-"), options) if options else None


def _controls(board: Board, calendar: Calendar, has_more: bool) -> list[Part | None]:
    first = board._replace(page=0)
    games = {game_name(game): first._replace(game=game) for game in (ALL, *GAMES)}
    names = {"This season": SEASON} if calendar.season > 1 else {}
    names |= {"All time": ALL_TIME, "This month": MONTH, "Daily deals": DAILY}
    times = {label: board_named(board.game, name, 0, calendar) for label, name in names.items()}

    def buttons(boards: dict[str, Board]) -> list[Row]:
        return rows(
            Button(label, control("leaders", *each.words, 0))
            for label, each in boards.items()
            if each != first
        )

    return [
        pager("leaders", board.words, board.page, has_more),
        *buttons(games),
        *buttons(times),
        _earlier(board, calendar),
    ]


def _rated_entry(row: Ranked, board: Board, ladder: Leaderboard) -> Entry:
    figures = [f"{row.wins}/{row.games}", f"{row.rating}?" if ladder.is_provisional(row) else str(row.rating)]
    if board.game:
        figures.insert(0, "–" if row.best is None else format_number(row.best))
    return Entry(row.rank, row.name, row.username, figures, has_medal=ladder.has_honours(row))


def leaderboard_screen(board: Board, calendar: Calendar, ladder: Leaderboard, asker: int) -> Screen:
    controls = _controls(board, calendar, ladder.has_more)
    if not ladder.rows:
        nobody = "Nobody is rated here. Only games between people count: `/help` starts one."
        return screen(lines(_title(board), nobody), *controls)
    columns = ["Best", "Won", "Rating"] if board.game else ["Won", "Rating"]
    standing = f"<@{asker}> has no rated game here."
    if own := ladder.own:
        standing = f"<@{asker}> is {ordinal(own.rank)}, with {own.rating} from {counted(own.games, 'game')}."
    is_marked = any(map(ladder.is_provisional, ladder.rows))
    return screen(
        Text(_title(board)),
        standings(columns, [Section("", [_rated_entry(row, board, ladder) for row in ladder.rows])]),
        lines(
            standing,
            f"-# ? has yet to play {OPPONENTS} different people, which the top places need."
            if is_marked
            else "",
        ),
        *controls,
    )


def on_page(scores: Sequence[MonthScore], page: int) -> Sequence[MonthScore]:
    return scores[page * PAGE : (page + 1) * PAGE]


def daily_leaderboard_screen(
    board: Board, calendar: Calendar, scores: Sequence[MonthScore], asker: int
) -> Screen:
    controls = _controls(board, calendar, len(scores) > (board.page + 1) * PAGE)
    if not (shown := on_page(scores, board.page)):
        nobody = (
            f"Nobody here has finished one. `/{board.game or next(iter(GAMES))} daily` takes ten minutes."
        )
        return screen(lines(_title(board), nobody), *controls)
    entries = [
        Entry(each.rank, each.name, each.username, [str(each.deals), str(each.stars)]) for each in shown
    ]
    own = next((each for each in scores if each.user == asker), None)
    return screen(
        Text(_title(board)),
        standings(["Deals", "Stars"], [Section("", entries)]),
        lines(
            f"<@{asker}> is {ordinal(own.rank)}, with {counted(own.stars, 'star')}." if own else "",
            "-# A star each for finishing, winning, matching the hard computer, and the day's best.",
        ),
        *controls,
    )
