"""The daily deal's scores."""

from bot.screens.controls import control
from bot.screens.parts import Button, Row, Screen, lines, say, screen
from bot.screens.reasons import why_closed
from bot.services.daily import DayScores
from bot.tables.daily import day_ends
from bot.tables.model import Table
from bot.text import escaped, ordinal, when
from render.text import counted, format_number


def _par(day: DayScores) -> str:
    return "" if day.par is None else f"The hard computer scored {format_number(day.par)}."


def daily_notice(day: DayScores) -> str:
    terms = f"Everyone gets these cards today, and one attempt, which ends {when(day_ends(day.day))}."
    return f"{terms} {_par(day)}".strip()


def _own_day(table: Table, day: DayScores) -> str:
    """How a daily deal went, with no card or cell in it."""
    if not table.results:
        return why_closed(table)
    result = table.results[0]
    score = counted(result.score, "point")
    said = [f"✅ Won with **{score}**." if result.won else f"❌ Lost with **{score}**."]
    if day.par is not None:
        said.append(_par(day))
        if result.won and result.score > day.par:
            said.append("Beaten! 🎉")
    if day.streak > 1:
        said.append(f"🔥 {day.streak} days in a row.")
    return " ".join(said)


def daily_screen(table: Table, day: DayScores) -> Screen:
    places = [
        f"`{rank:>2}` **{escaped(each.name)}** {format_number(each.score)}{'' if each.won else ' (lost)'}"
        for rank, each in enumerate(day.top, 1)
    ]
    if day.own_rank:
        places.append(f"You are {ordinal(day.own_rank)} of {day.players} in this server.")
    return screen(
        lines(f"### {table.rules.title} · daily deal {day.day}", _own_day(table, day)),
        lines(*places, f"-# The next deal, and this one's replay, open {when(day_ends(day.day))}."),
        Row([Button("Share", control("share", table.id), "primary")]) if table.results else None,
    )


def shared_day(table: Table, day: DayScores) -> Screen:
    heading = f"**{escaped(table.names[0])}** played the {table.rules.title} daily deal of {table.day}."
    return say(f"{heading}\n{_own_day(table, day)}\n-# Try the same cards with `/{table.game} daily`.")
