"""A player's stats."""

from collections.abc import Sequence
from functools import partial

from bot.games.presenter import Picture
from bot.screens.controls import control
from bot.screens.parts import Button, Row, Screen, lines, say, screen
from bot.store.stats import Stats, Tally
from bot.text import duration, escaped, listed
from render import charts
from render.text import counted, format_number
from rules.computer import Level
from rules.registry import GAMES, short_title_of, title_of


def _won(tallies: Sequence[Tally]) -> str:
    return f"won {sum(each.wins for each in tallies)} of {sum(each.games for each in tallies)}"


def _game_lines(game: str, stats: Stats) -> list[str]:
    every = [each for each in stats.tallies if each.game == game]
    if not every:
        return []
    rating = f" · rating {stats.ratings[game]}" if game in stats.ratings else ""
    said = [f"**{title_of(game)}**{rating} · best single play {max(each.best_play for each in every)}"]
    if seasons := [str(season) for name, season in stats.titles if name == game]:
        said.append(f"- 🏆 league champion, {'season' if len(seasons) == 1 else 'seasons'} {listed(seasons)}")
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
    series = {short_title_of(game): ratings for game, ratings in stats.chart.items()}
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
            if any(stats.head_to_head)
            else "",
        ),
        Picture(partial(charts.rating_chart, series), alt) if series else None,
        Row([Button("History", control("history", user, 0))]),
    )
