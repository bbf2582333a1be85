"""Leaderboards, stats, history and the daily deal's table."""

from collections.abc import Sequence
from functools import partial

from bot.screens.controls import control
from bot.screens.menus import pager
from bot.screens.parts import Button, Option, Row, Screen, Select, lines, say, screen, when
from bot.store.days import DayTable
from bot.store.figures import Leaderboard, Past, Ranked, Stats, Tally
from bot.tables import clocks
from bot.tables.model import Table
from bot.tables.ratings import PROVISIONAL
from bot.wording.base import Figure
from bot.wording.words import counted, duration, escaped, ordinal
from render import charts
from render.text import format_number
from rules.computer import Level
from rules.registry import GAMES

OVERALL, ALL_TIME, MONTH = "overall", "all", "month"
_PROVISIONAL = f"-# ? marks a provisional rating: fewer than {PROVISIONAL} games."


def _rating(rating: int, games: int) -> str:
    return f"{rating}{'?' * (games < PROVISIONAL)}"


def _ranked(row: Ranked, asker: int) -> str:
    record = f"{counted(row.games, 'game')}, {counted(row.wins, 'win')}, best {format_number(row.best)}"
    line = f"`{row.rank:>2}` **{escaped(row.name)}** {_rating(row.rating, row.games)} · {record}"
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
    shown = [*board.rows, *([board.own] if board.own and board.own not in board.rows else [])]
    return screen(
        lines(f"### Leaderboard · {title}"),
        Figure(partial(charts.podium, title, leaders), alt) if page == 0 else None,
        lines(
            *(_ranked(row, asker) for row in sorted(shown)),
            "-# You have no rated game here yet." * (board.own is None),
            _PROVISIONAL * any(row.games < PROVISIONAL for row in shown),
        ),
        pager("leaders", (game, period), page, board.has_more),
    )


def _won(tallies: Sequence[Tally]) -> str:
    return f"won {sum(each.wins for each in tallies)} of {sum(each.games for each in tallies)}"


def _game_lines(game: str, stats: Stats) -> list[str]:
    every = [each for each in stats.tallies if each.game == game]
    if not every:
        return []
    rating = f" · rating {_rating(*stats.ratings[game])}" if game in stats.ratings else ""
    said = [f"**{GAMES[game].title}**{rating} · best single play {max(each.best_play for each in every)}"]
    for label, solitaire in (("", False), ("solitaire: ", True)):
        if some := [each for each in every if each.solitaire == solitaire]:
            best = [each.best for each in some if each.best is not None]
            said.append(
                f"- {label}{_won(some)}" + (f", best score {format_number(max(best))}" if best else "")
            )
    against = {level: [each for each in every if each.versus == level] for level in Level}
    if versus := [f"{level}: {_won(some)}" for level, some in against.items() if some]:
        said.append(f"- against the computer, {'; '.join(versus)}")
    return said


def stats_screen(name: str, stats: Stats, user: int) -> Screen:
    if not stats.tallies:
        return say(f"**{escaped(name)}** hasn't finished a game in this server yet.")
    series = {game.title(): ratings for game, ratings in stats.chart.items()}
    alt = "Rating chart. " + " ".join(
        f"{game}: from {each[0]} to {each[-1]}." for game, each in series.items()
    )
    ahead, level, behind = stats.head_to_head
    return screen(
        lines(
            f"### {escaped(name)}",
            *(line for game in GAMES for line in _game_lines(game, stats)),
            "" if stats.seconds is None else f"Usual time to move: {duration(stats.seconds)}.",
            f"Head to head, you finished ahead {counted(ahead, 'time')}, level {level} and behind {behind}."
            * any(stats.head_to_head),
            _PROVISIONAL * any(games < PROVISIONAL for _, games in stats.ratings.values()),
        ),
        Figure(partial(charts.rating_chart, series), alt) if series else None,
        Row([Button("History", control("history", user, 0))]),
    )


def _past(past: Past) -> tuple[str, str]:
    kind = (
        f"daily deal {past.day}"
        if past.day
        else "solitaire"
        if past.players == 1
        else f"{past.players} players"
    )
    ending = "won" if past.won else "lost" if past.players == 1 else ordinal(past.place)
    return f"{past.game.title()} {past.game_id}", f"{kind}, {ending} with {counted(past.score, 'point')}"


def history_screen(name: str, games: Sequence[Past], user: int, page: int, has_more: bool) -> Screen:
    if not games:
        return say(f"**{escaped(name)}** has no finished games in this server.")
    return screen(
        lines(
            f"### {escaped(name)}'s games",
            *(
                "- **{}** {}: {}".format(_past(each)[0], when(each.ended_at, "d"), _past(each)[1])
                for each in games
            ),
        ),
        Select(
            "Open a game",
            control("past", "-"),
            [Option(title, str(each.game_id), detail) for each in games for title, detail in [_past(each)]],
        ),
        pager("history", (user,), page, has_more),
    )


def _own_day(table: Table, day: DayTable) -> str:
    """How a daily deal went, with no card or cell in it."""
    if not table.results:
        return table.note
    result = table.results[0]
    par = "" if day.par is None else f" The hard computer scored {format_number(day.par)}."
    beaten = " Beaten! 🎉" * (day.par is not None and bool(result.won) and result.score > (day.par or 0))
    streak = f" 🔥 {day.streak} days in a row." * (day.streak > 1)
    ending = "✅ Won" if result.won else "❌ Lost"
    return f"{ending} with **{counted(result.score, 'point')}**.{par}{beaten}{streak}"


def daily_screen(table: Table, day: DayTable) -> Screen:
    assert table.day
    places = [
        f"`{rank:>2}` **{escaped(each.name)}** {format_number(each.score)}{'' if each.won else ' (lost)'}"
        for rank, each in enumerate(day.top, 1)
    ]
    return screen(
        lines(f"### {table.rules.title} · daily deal {table.day}", _own_day(table, day)),
        lines(
            *places,
            f"You are {ordinal(day.own_rank or 0)} of {day.players} in this server." * bool(day.own_rank),
            f"-# The next deal, and this one's replay, open {when(clocks.day_ends(table.day))}.",
        ),
        Row([Button("Share", control("share", table.id), "primary")] if table.results else []),
    )


def shared_day(table: Table, day: DayTable) -> Screen:
    heading = f"**{escaped(table.names[0])}** played the {table.rules.title} daily deal of {table.day}."
    return say(f"{heading}\n{_own_day(table, day)}\n-# Try the same cards with `/{table.game} daily`.")
