"""The daily deal's result and scores, a shared result, the week's board, and a server's post."""

from collections.abc import Sequence
from datetime import date

from bot.chat.parts import Button, Row, Screen, Text, control, lines, say, screen
from bot.features.daily.model import DayScore, day_ends, featured, rank
from bot.features.daily.service import DayScores
from bot.play.model.attempts import margin_words
from bot.play.model.table import Table
from bot.play.screens.panel import Coda
from bot.play.screens.reasons import why_closed
from bot.play.screens.standings import Placing, honour, standings
from bot.text import escaped, listed, ordinal, short_name, when
from render.standings import Entry, Section
from render.text import counted, signed
from rules.registry import GAMES

STARS = "A star each for finishing, winning, matching the hard computer, and the day's best."
_TOP, _NAMED, _ON_BOARD = 5, 8, 10  # people
_HOW_TO_POST = "-# A manager can have it posted daily: `/server-settings daily_channel`."


def _date(day: str) -> str:
    """Everyone's deal has the same date, so it isn't a time for Discord to put in each reader's zone."""
    return f"{date.fromisoformat(day).day} {date.fromisoformat(day):%B}"


def daily_notice(table: Table, day: DayScores) -> str:
    said = f"One attempt, until {when(table.origin.ends_at or 0, 't')}."
    if len(table.seats) > 1:
        said += " Your score is your lead over the best computer."
    return said if day.par is None else f"{said} The hard computer made {margin_words(table.game, day.par)}."


def _verdict(own: DayScore) -> str:
    """For someone who doesn't know the game's scores."""
    stars, outcome = f"{'★' * own.stars:☆<3}", "Won" if own.won else "Lost"
    if own.margin == 0 and not own.is_solitaire:
        outcome = "Tied"
    if own.par is None:
        return f"{stars} {outcome}."
    gap = counted(abs(own.margin - own.par), "point")
    how = {1: f"**{gap} better** than", 0: "**just as well** as", -1: f"**{gap} worse** than"}
    return (
        f"{stars} {outcome}, doing {how[(own.margin > own.par) - (own.margin < own.par)]} the hard computer."
    )


def _streak(day: DayScores) -> str:
    return f"🔥 {day.streak} days in a row." if day.streak > 1 else ""


def _score(score: DayScore) -> str:
    """Against the hard computer, once it has played."""
    words = margin_words(score.game, score.margin) if score.par is None else signed(score.margin - score.par)
    return f"{words} (lost)" if score.is_lost_solitaire else words


def _share_button(table: Table) -> Button:
    return Button("Share", control("share", table.id), "primary")


def _week_button(table: Table) -> Button:
    return Button("The week", control("week", table.id))


def deal_button(label: str, game: str = "") -> Button:
    """With no game, for whichever is featured when it is pressed."""
    return Button(label, control("deal", game) if game else control("deal"), "primary")


def coda(table: Table, own: DayScore, may_share: bool, is_tipped: bool) -> Coda:
    scores = table.origin.onward(table.id)
    buttons = [_share_button(table), scores._replace(style="secondary")] if may_share else [scores]
    return Coda(
        lines(_verdict(own), _HOW_TO_POST if is_tipped else "").words, [*buttons, _week_button(table)]
    )


def daily_screen(table: Table, day: DayScores, now: float, server: str | None = None) -> Screen:
    """In a direct message, `server` names the one whose scores these are."""
    top = day.scores[:_TOP]
    places = [f"`{rank(each, day.scores):>2}` **{escaped(each.name)}** {_score(each)}" for each in top]
    if places and day.par is not None:
        places.insert(0, "-# Against the hard computer:")
    own, ends, buttons = day.own, day_ends(day.day), []
    if own and any(each.game_id == table.id for each in day.scores):
        where = "this server" if server is None else escaped(server)
        places.append(f"You are {ordinal(rank(own, day.scores))} of {len(day.scores)} in {where}.")
    elif own and server is not None:
        places.append(f"To join a server's scores, type `/{table.game} daily` there.")
    if own and server is None and not day.is_shared:
        buttons.append(_share_button(table))
    if own:
        buttons.append(_week_button(table))
    if ends > now:
        coming = "Your replay and the next deal come" if own else "The next deal comes"
        places.append(f"-# {coming} {when(ends)}.")
        if day.yesterday:
            buttons.append(Button("Yesterday's best", control("beside", day.yesterday)))
    elif own:
        buttons.append(Button("Beside the best", control("beside", table.id)))
    if ends <= now:
        buttons.append(deal_button("Play today's deal", table.game))
    how = f"{_verdict(own)} {_streak(day)}".strip() if own else why_closed(table)
    return screen(
        lines(f"### {table.short_title} daily · {_date(day.day)}", how), lines(*places), Row(buttons)
    )


def shared_day(own: DayScore, day: DayScores, name: str, squares: Sequence[str]) -> Screen:
    said = lines(
        f"**{escaped(name)}** played the {GAMES[own.game].short_title} daily deal of {_date(own.day)}.",
        f"{_verdict(own)} {_streak(day)}".strip(),
        *squares,
        "-# From start to end: 🟩 as good as the computer's move, 🟨 weaker, 🟥 a mistake.",
    )
    return screen(said, Row([deal_button("Play today's deal", own.game)]))


def week_screen(table: Table, monday: str, placings: Sequence[Placing], user: int) -> Screen:
    title, back = f"### Daily deals · week of {_date(monday)}", table.origin.onward(table.id)
    if not placings:
        return say(f"{title}\nNobody here has finished one.", back)
    entries = [Entry(each.rank, each.name, each.username, each.figures) for each in placings[:_ON_BOARD]]
    own = [f"You are {ordinal(row.rank)}, with {row.total}." for row in placings if row.user == user]
    picture = standings(["Deals", "Stars"], [Section("", entries)])
    return screen(Text(title), picture, lines(*own, f"-# {STARS}"), Row([back]))


def daily_post(today: str, played: Sequence[DayScore], best: Sequence[DayScore], is_final: bool) -> Screen:
    """Of the featured deals: who has played today's, with no score, and who did best in yesterday's."""
    game = GAMES[featured(today)]
    said = [
        f"### {_date(today)}: {game.short_title}",
        "Today's deal: the same cards for all, and one attempt.",
    ]
    if best:
        what = f"Yesterday's {GAMES[best[0].game].short_title}{'' if is_final else ' so far'}"
        figure = _score(best[0]) if best[0].par is None else f"{_score(best[0])} against the hard computer"
        said.append(honour(what, [each.name for each in best], figure))
    names = [escaped(short_name(each.name)) for each in sorted(played, key=lambda each: each.game_id)]
    if len(names) > _NAMED:
        names[_NAMED - 1 :] = [counted(len(names) - _NAMED + 1, "other")]
    if names:
        said.append(f"Played so far: {listed(names)}.")
    said.append("-# About ten minutes. The other games' deals are under their `daily` commands.")
    return say("\n".join(said), deal_button(f"Play {game.short_title}", game.name))
