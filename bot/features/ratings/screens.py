"""The leaderboard, each month's champions, and a fresh season."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.chat import parts
from bot.chat.parts import Button, Option, Screen, Select, Text, control, lines, say, screen
from bot.features.ratings import periods
from bot.features.ratings.model import OPPONENTS
from bot.features.ratings.periods import ALL
from bot.features.ratings.sql import PAGE, Leaderboard, Ranked
from bot.play.screens.standings import Placing, honour, standings
from bot.slots import MonthlyBoard
from bot.text import month_and_year, ordinal
from render.language import tr, trc, trn
from render.standings import Entry, Section
from render.text import format_number
from rules.registry import GAMES

# A game and some periods, as commands and controls name them. Any month or season is a period too.
OVERALL = "overall"
ALL_TIME, SEASON, MONTH, LAST_MONTH = "all", "season", "month", "last"


class Calendar(NamedTuple):
    """The periods that a server has boards for."""

    month: str
    first_month: str
    season: int
    others: Mapping[str, MonthlyBoard]  # by kind


class Board(NamedTuple):
    game: str  # or ALL
    period: str  # as a ladder's
    kind: str  # "" for ratings; for any other, the period is a month
    page: int

    @property
    def words(self) -> tuple[str, str]:
        """As in a control."""
        return self.game or OVERALL, f"{self.kind}-{self.period}" if self.kind else self.period or ALL_TIME


def board_named(game: str, period: str, page: int, calendar: Calendar) -> Board:
    kind = next((each for each in calendar.others if period.startswith(each)), "")
    named = {SEASON: periods.season_period(calendar.season), LAST_MONTH: periods.month_before(calendar.month)}
    named |= {MONTH: calendar.month, kind: calendar.month}
    period = named.get(period, period.removeprefix(f"{kind}-"))
    if not periods.is_month(period):
        kind = ""
        if not periods.season_number(period) or calendar.season == 1:  # the only season is all time
            period = ALL
    return Board(game if game in GAMES else ALL, period, kind, page)


def period_name(period: str) -> str:
    if periods.is_month(period):
        return month_and_year(periods.first_day(period))
    return (
        tr("Season {number}", number=number) if (number := periods.season_number(period)) else tr("All time")
    )


def game_name(game: str) -> str:
    return GAMES[game].short_title if game else tr("All games")


def _title(board: Board, name: str = "") -> str:
    name = name or tr("Leaderboard")
    return f"### {name} · {game_name(board.game)} · {period_name(board.period)}"


def _earlier(board: Board, calendar: Calendar) -> Select | None:
    """Around the period that is shown, so that any can be reached."""
    past = periods.months_back(calendar.month, calendar.first_month)[1:]
    if not board.kind:
        past = [*map(periods.season_period, range(calendar.season - 1, 0, -1)), *past]
    first = max(past.index(board.period) - parts.MAX_OPTIONS // 2, 0) if board.period in past else 0
    near = [each for each in past[first : first + parts.MAX_OPTIONS] if each != board.period]
    options = [Option(period_name(each), f"{board._replace(period=each).words[1]} 0") for each in near]
    return Select(tr("Earlier"), control("leaders", board.words[0], "-"), options) if options else None


def _controls(board: Board, calendar: Calendar, has_more: bool) -> list[parts.Part | None]:
    first = board._replace(page=0)
    games = {game_name(game): first._replace(game=game) for game in (ALL, *GAMES)}
    names = {tr("This season"): SEASON} if calendar.season > 1 else {}
    names |= {tr("All time"): ALL_TIME, tr("This month"): MONTH}
    names |= {each.title(): kind for kind, each in calendar.others.items()}
    times = {label: board_named(board.game, name, 0, calendar) for label, name in names.items()}
    rows = [parts.pager("leaders", board.words, board.page, has_more)]
    for boards in games, times:
        others = {label: each.words for label, each in boards.items() if each != first}
        rows += parts.rows(Button(label, control("leaders", *words, 0)) for label, words in others.items())
    return [*rows, _earlier(board, calendar)]


def _rated_entry(row: Ranked, board: Board, ladder: Leaderboard) -> Entry:
    figures = [f"{row.wins}/{row.games}", f"{row.rating}?" if ladder.is_provisional(row) else str(row.rating)]
    if board.game:
        figures.insert(0, "–" if row.best is None else format_number(row.best))
    return Entry(row.rank, row.name, row.username, figures, has_medal=ladder.has_honours(row))


def leaderboard_screen(board: Board, calendar: Calendar, ladder: Leaderboard, asker: int) -> Screen:
    controls = _controls(board, calendar, ladder.has_more)
    if not ladder.rows:
        nobody = tr("Nobody is rated here. Only games between people count: `/help` starts one.")
        return screen(lines(_title(board), nobody), *controls)
    columns = [trc("column", "Won"), tr("Rating")]
    if board.game:
        columns.insert(0, trc("column", "Best"))
    who = f"<@{asker}>"
    standing = tr("{who} has no rated game here.", who=who)
    if own := ladder.own:
        standing = trn(
            "{who} is {place}, with {rating} from {count} game.",
            "{who} is {place}, with {rating} from {count} games.",
            own.games,
            who=who,
            place=ordinal(own.rank),
            rating=own.rating,
        )
    mark = tr("-# ? has yet to play {least} different people, which the top places need.", least=OPPONENTS)
    picture = standings(columns, [Section("", [_rated_entry(row, board, ladder) for row in ladder.rows])])
    said = lines(
        standing,
        tr("-# Only rated games between people count."),
        mark if any(map(ladder.is_provisional, ladder.rows)) else "",
    )
    return screen(Text(_title(board)), picture, said, *controls)


def on_page(scores: Sequence[Placing], page: int) -> Sequence[Placing]:
    return scores[page * PAGE : (page + 1) * PAGE]


def monthly_screen(board: Board, calendar: Calendar, placings: Sequence[Placing], asker: int) -> Screen:
    kind = calendar.others[board.kind]
    title = _title(board, kind.title())
    controls = _controls(board, calendar, has_more=bool(on_page(placings, board.page + 1)))
    if not (shown := on_page(placings, board.page)):
        return screen(lines(title, kind.if_empty(command=board.game or next(iter(GAMES)))), *controls)
    entries = [Entry(each.rank, each.name, each.username, each.figures) for each in shown]
    who = f"<@{asker}>"
    own = [
        tr("{who} is {place}, with {total}.", who=who, place=ordinal(row.rank), total=row.total)
        for row in placings
        if row.user == asker
    ]
    picture = standings([each() for each in kind.columns], [Section("", entries)])
    return screen(Text(title), picture, lines(*own, f"-# {kind.footnote}"), *controls)


def champions_post(month: str, firsts: Mapping[str, Sequence[Placing]]) -> Screen | None:
    """From those who came first on each board. None if there are none."""
    honours = [honour(what, [each.name for each in top], top[0].total) for what, top in firsts.items() if top]
    said = lines(tr("### Champions of {month}", month=period_name(month)), *honours)
    return (
        say(said.words, Button(tr("Leaderboard"), control("leaders", OVERALL, month, 0))) if honours else None
    )


def season_question(season: int) -> Screen:
    words = tr(
        "**End season {season}, and start everyone's ratings afresh?** Its boards stay under "
        "`/leaderboard`, and games that are running count for the new one. I'll announce it in this channel.",
        season=season,
    )
    return parts.are_you_sure(words, control("seasoned", season), control("server"))


def season_news(season: int) -> Screen:
    last = control("leaders", OVERALL, periods.season_period(season - 1), 0)
    said = tr(
        "**Season {season} has begun.** A manager has started everyone's ratings afresh.", season=season
    )
    return say(said, Button(tr("Season {number}'s board", number=season - 1), last))
