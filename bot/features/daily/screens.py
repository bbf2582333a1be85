"""The daily deal's scores, a shared result, and a server's post."""

from collections.abc import Sequence

from bot.chat.parts import Button, Row, Screen, control, lines, say, screen
from bot.features.daily.model import SETUPS, DayScore, day_ends, rank
from bot.features.daily.service import DayScores
from bot.play.model.table import Table
from bot.play.screens.reasons import why_closed
from bot.play.screens.standings import honour
from bot.text import escaped, ordinal, when
from render.text import counted, format_number, signed
from rules.registry import GAMES

_TOP = 5


def margin_words(game: str, margin: int) -> str:
    """A lead over the computers has its sign; a solitaire's score is plain."""
    players, _ = SETUPS[game]
    return signed(margin) if players > 1 else format_number(margin)


def _par(table: Table, day: DayScores) -> str:
    return "" if day.par is None else f"The hard computer made {margin_words(table.game, day.par)}."


def daily_notice(table: Table, day: DayScores) -> str:
    aim = " Your score is your lead over the best computer." if len(table.seats) > 1 else ""
    return f"One attempt, until {when(table.origin.ends_at or 0, 't')}.{aim} {_par(table, day)}".strip()


def _own(table: Table, day: DayScores) -> DayScore | None:
    return next((each for each in day.scores if each.game_id == table.id), None)


def _own_day(table: Table, day: DayScores) -> str:
    """How a daily deal went, with no card or cell in it."""
    if not (own := _own(table, day)):
        return why_closed(table)
    if len(table.seats) == 1:
        score = counted(own.margin, "point")
        said = [f"✅ Won with **{score}**." if own.won else f"❌ Lost with **{score}**."]
    elif own.margin:
        said = [f"{'✅' if own.won else '❌'} **{signed(own.margin)}** against the best computer."]
    else:
        said = ["🤝 **Level** with the best computer."]
    said.append(_par(table, day))
    if own.made_par:
        said.append("Matched! 🎉" if own.margin == day.par else "Beaten! 🎉")
    if day.streak > 1:
        said.append(f"🔥 {day.streak} days in a row.")
    return " ".join(filter(None, said))


def _score(score: DayScore) -> str:
    words = margin_words(score.game, score.margin)
    return f"{words} (lost)" if score.is_lost_solitaire else words


def daily_screen(table: Table, day: DayScores, now: float, in_server: bool) -> Screen:
    places = [
        f"`{rank(each, day.scores):>2}` **{escaped(each.name)}** {_score(each)}" for each in day.scores[:_TOP]
    ]
    own, ends, buttons = _own(table, day), day_ends(day.day), []
    if own:
        places.append(f"You are {ordinal(rank(own, day.scores))} of {len(day.scores)} in this server.")
    if own and in_server and not day.is_shared:
        buttons.append(Button("Share", control("share", table.id), "primary"))
    if ends > now:
        replay = ", and `/history` then replays this one beside the day's best" if own else ""
        places.append(f"-# The next deal comes {when(ends)}{replay}.")
        if day.yesterday:
            buttons.append(Button("Yesterday's best", control("beside", day.yesterday)))
    elif own:
        buttons.append(Button("Beside the best", control("beside", table.id)))
    if ends <= now and in_server:
        buttons.append(deal_button(table.game, "Play today's deal"))
    return screen(
        lines(f"### {table.short_title} · daily deal {day.day}", _own_day(table, day)),
        lines(*places),
        Row(buttons),
    )


def deal_button(game: str, label: str) -> Button:
    return Button(label, control("deal", game), "primary")


def shared_day(table: Table, day: DayScores) -> Screen:
    heading = f"**{escaped(table.names[0])}** played the {table.short_title} daily deal of {day.day}."
    return say(f"{heading}\n{_own_day(table, day)}", deal_button(table.game, "Play today's deal"))


def _winners_line(best: Sequence[DayScore]) -> str:
    return honour(GAMES[best[0].game].short_title, [each.name for each in best], _score(best[0]))


def daily_post(today: str, winners: Sequence[Sequence[DayScore]], is_final: bool) -> Screen:
    said = lines(
        f"### Daily deals, {today}",
        "The same cards for everyone, one attempt, about ten minutes each.",
        ("Yesterday's best:" if is_final else "Yesterday's best so far:") if winners else "",
        *map(_winners_line, winners),
    )
    return say(said.words, *(deal_button(name, GAMES[name].short_title) for name in SETUPS))
