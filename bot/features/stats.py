"""/stats: a player's record in one server, or in a direct message their own in all."""

from collections.abc import Sequence
from functools import partial
from statistics import median
from typing import NamedTuple

import discord

from bot.chat.parts import Button, Picture, Row, Screen, control, lines, say, screen
from bot.chat.slash import Argument
from bot.core import Core
from bot.features.ratings import sql as ratings
from bot.features.ratings.periods import season_period
from bot.play.commands.tap import GameTap
from bot.play.screens.reasons import LEVELS
from bot.play.sql import members, results
from bot.slots import Slots
from bot.store.database import Session
from bot.text import clean_name, duration, escaped, labelled
from render import charts
from render.language import lazy, tr, trn
from render.text import format_number
from rules.computer import Level
from rules.registry import GAMES

_RECENT = 100  # games behind the rating chart and the usual time


def register(core: Core) -> None:
    player = Argument("player", discord.User, lazy("Whose (yours unless you say)"))
    core.router.command(
        "stats", lazy("A player's record here"), partial(show, core.slots), player, in_direct=True
    )
    core.slots.commands.append("`/stats`")


class Tally(NamedTuple):
    game: str
    solitaire: bool
    versus: str | None  # the strongest computer opposed
    games: int
    wins: int
    best: int | None  # of the scores that they made themselves; in a solitaire, of the deals won
    best_play: int


class Stats(NamedTuple):
    tallies: list[Tally]
    ratings: dict[str, int]  # by game, this season
    chart: dict[str, list[int]]  # by game, oldest first
    seconds: float | None
    head_to_head: Sequence[int]  # the asker ahead, level, behind
    honours: list[dict[str, str]]  # each by game
    rivalries: list[str]


async def _stats(session: Session, slots: Slots, guild: int, user: int, asker: int) -> Stats:
    sql = f"""SELECT game, players = 1, versus, count(*), sum(won),
             max(CASE WHEN (won OR players > 1) AND took_part AND NOT resigned THEN score END), max(best_play)
             FROM results WHERE {results.whose(guild)} GROUP BY game, players, versus"""
    tallies = [Tally(*row) for row in await session.all(sql, user, guild, asker)]
    season, chart = await ratings.season(session, guild), dict[str, list[int]]()
    sql = """SELECT game, rating FROM standings INDEXED BY standings_by_user
             WHERE (user, guild, period) = (?, ?, ?)"""
    rated: dict[str, int] = dict(await session.all(sql, user, guild, season_period(season)))
    recent = """FROM results WHERE (user, guild) = (?, ?) AND {} IS NOT NULL
                ORDER BY ended_at DESC, id DESC LIMIT ?"""
    sql = f"SELECT game, season, rating_before, rating_after {recent.format('rating_after')}"
    for game, of_season, before, after in reversed(await session.all(sql, user, guild, _RECENT)):
        if of_season == season:
            chart.setdefault(game, [before]).append(after)
    times = await session.column(f"SELECT seconds {recent.format('seconds')}", user, guild, _RECENT)
    sql = """SELECT total(mine.place < theirs.place), total(mine.place = theirs.place),
             total(mine.place > theirs.place)
             FROM results mine INDEXED BY results_met CROSS JOIN results theirs INDEXED BY results_met
             ON (theirs.user, theirs.guild, theirs.game_id) = (?3, ?2, mine.game_id)
             WHERE (mine.user, mine.guild) = (?1, ?2) AND mine.team != theirs.team AND ?1 != ?3"""
    [met] = await session.all(sql, asker, guild, user)
    honours = [await each(session, guild, user) for each in slots.honours]
    honours += [await each(session, user) for each in slots.progress if user == asker]
    rivalries = [await each(session, guild, asker, user) for each in slots.rivalries if user != asker]
    return Stats(
        tallies, rated, chart, median(times) if times else None, [*map(int, met)], honours, rivalries
    )


def _won(tallies: Sequence[Tally]) -> str:
    won, games = sum(each.wins for each in tallies), sum(each.games for each in tallies)
    return tr("won {won} of {games}", won=won, games=games)


def _game_lines(game: str, stats: Stats) -> list[str]:
    every = [each for each in stats.tallies if each.game == game]
    honours = [f"- {each[game]}" for each in stats.honours if game in each]
    if not every:
        return [f"**{GAMES[game].title}**", *honours] if honours else []
    rating = [tr("rating {rating}", rating=stats.ratings[game])] if game in stats.ratings else []
    points = max(each.best_play for each in every)
    said = [
        " · ".join([f"**{GAMES[game].title}**", *rating, tr("best single play {points}", points=points)]),
        *honours,
    ]
    for label, solitaire in (("", False), (tr("solitaire") + ": ", True)):
        if some := [each for each in every if each.solitaire == solitaire]:
            scores = [each.best for each in some if each.best is not None]
            best = ", " + tr("best score {points}", points=format_number(max(scores))) if scores else ""
            said.append(f"- {label}{_won(some)}{best}")
    against = {level: [each for each in every if each.versus == level] for level in Level}
    if versus := [labelled(LEVELS[level], _won(some)) for level, some in against.items() if some]:
        said.append("- " + tr("against the computer, {records}", records="; ".join(versus)))
    return said


def stats_screen(name: str, stats: Stats, user: int) -> Screen:
    if not stats.tallies and not any([*stats.honours, *stats.rivalries]):
        return say(tr("**{name}** hasn't finished a game here yet.", name=escaped(name)))
    series = {GAMES[game].short_title: ratings for game, ratings in stats.chart.items()}
    alt = [
        tr("Rating chart."),
        *(
            tr("{game}: from {first} to {last}.", game=game, first=each[0], last=each[-1])
            for game, each in series.items()
        ),
    ]
    chart = Picture(partial(charts.rating_chart, series), " ".join(alt)) if series else None
    # Apart, or whatever follows a list is drawn as more of its last item.
    by_game, said = [lines(*_game_lines(game, stats)) for game in GAMES], []
    if stats.seconds is not None:
        time = duration(stats.seconds) if stats.seconds >= 1 else tr("under a second")
        said.append(tr("Usual time to move: {time}.", time=time))
    ahead, level, behind = stats.head_to_head
    if ahead or level or behind:
        said.append(
            trn(
                "Head to head, you finished ahead {count} time, level {level} and behind {behind}.",
                "Head to head, you finished ahead {count} times, level {level} and behind {behind}.",
                ahead,
                level=level,
                behind=behind,
            )
        )
    return screen(
        lines(f"### {escaped(name)}"),
        *by_game,
        lines(*said, *stats.rivalries),
        chart,
        Row([Button(tr("History"), control("history", user, 0))]),
    )


async def show(slots: Slots, tap: GameTap, player: discord.User | None = None) -> None:
    whose = player or tap.interaction.user
    tap.check_may_look_up(whose.id)
    found = await tap.database.run(_stats, slots, tap.place, whose.id, asker=tap.user)
    name = await tap.database.run(members.name_of, tap.place, whose.id) or clean_name(whose.display_name)
    await tap.show(stats_screen(name, found, whose.id))
