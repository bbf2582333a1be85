"""The daily deal's scores, a shared result, a server's post, and a game beside the day's best."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.parts import Button, Row, Screen, Style, control, lines, say, screen
from bot.features.daily.model import SETUPS, DayScore, day_ends, margin, rank
from bot.features.daily.service import DayScores
from bot.play.model.table import Table
from bot.play.screens import news
from bot.play.screens.one_screen import Keep, Line, one_screen
from bot.play.screens.reasons import why_closed
from bot.play.screens.standings import honour
from bot.play.screens.turns import described, table_after
from bot.text import escaped, isolated, ordinal, when
from render.text import counted, format_number, signed
from rules.registry import GAMES

_TOP = 5
_JUMP = 5  # moves


def _margin_words(game: str, margin: int) -> str:
    """A lead over the computers has its sign; a solitaire's score is plain."""
    players, _ = SETUPS[game]
    return signed(margin) if players > 1 else format_number(margin)


def _par(table: Table, day: DayScores) -> str:
    return "" if day.par is None else f"The hard computer made {_margin_words(table.game, day.par)}."


def daily_notice(table: Table, day: DayScores) -> str:
    aim = " Your score is your lead over the best computer." if len(table.seats) > 1 else ""
    return f"One attempt, until {when(table.origin.ends_at or 0, 't')}.{aim} {_par(table, day)}".strip()


def _own_day(table: Table, day: DayScores) -> str:
    """How a daily deal went, with no card or cell in it."""
    if not (own := day.own):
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
    words = _margin_words(score.game, score.margin)
    return f"{words} (lost)" if score.is_lost_solitaire else words


def daily_screen(table: Table, day: DayScores, now: float, server: str | None = None) -> Screen:
    """In a direct message, `server` names the one whose scores these are."""
    top = day.scores[:_TOP]
    places = [f"`{rank(each, day.scores):>2}` **{escaped(each.name)}** {_score(each)}" for each in top]
    own, ends, buttons = day.own, day_ends(day.day), []
    if own and any(each.game_id == table.id for each in day.scores):
        where = "this server" if server is None else escaped(server)
        places.append(f"You are {ordinal(rank(own, day.scores))} of {len(day.scores)} in {where}.")
    elif own and server is not None:
        places.append(f"To join a server's scores, type `/{table.game} daily` there.")
    if own and server is None and not day.is_shared:
        buttons.append(Button("Share", control("share", table.id), "primary"))
    if ends > now:
        replay = ", and `/history` then replays this one beside the day's best" if own else ""
        places.append(f"-# The next deal comes {when(ends)}{replay}.")
        if day.yesterday:
            buttons.append(Button("Yesterday's best", control("beside", day.yesterday)))
    elif own:
        buttons.append(Button("Beside the best", control("beside", table.id)))
    if ends <= now:
        buttons.append(_deal_button(table.game, "Play today's deal"))
    said = lines(f"### {table.short_title} · daily deal {day.day}", _own_day(table, day))
    return screen(said, lines(*places), Row(buttons))


def _deal_button(game: str, label: str) -> Button:
    return Button(label, control("deal", game), "primary")


def shared_day(table: Table, day: DayScores, name: str) -> Screen:
    heading = f"**{escaped(name)}** played the {table.short_title} daily deal of {day.day}."
    return say(f"{heading}\n{_own_day(table, day)}", _deal_button(table.game, "Play today's deal"))


def daily_post(today: str, winners: Sequence[Sequence[DayScore]], is_final: bool) -> Screen:
    said = [f"### Daily deals, {today}", "The same cards for everyone, one attempt, about ten minutes each."]
    if winners:
        said.append("Yesterday's best:" if is_final else "Yesterday's best so far:")
    for best in winners:
        said.append(honour(GAMES[best[0].game].short_title, [each.name for each in best], _score(best[0])))
    return say("\n".join(said), *(_deal_button(name, GAMES[name].short_title) for name in SETUPS))


def _own_moves(table: Table) -> list[int]:
    return [at for at, entry in enumerate(table.log) if entry.seat == 0]


def _after(table: Table, count: int) -> Table:
    """Once its player had made this many moves, and the computers had answered."""
    moves = _own_moves(table)
    return table_after(table, moves[count] if count < len(moves) else len(table.log))


def _line(table: Table, then: Table, count: int) -> Line:
    moves, did = _own_moves(table), "has finished" if count else "is about to begin"
    if 0 < count <= len(moves):
        did = described(table, moves[count - 1])
    so_far = _margin_words(table.game, margin(then.position.scores))
    return Line(f"**{escaped(table.names[0])}** ({so_far}): {did}", Keep.ALWAYS)


def beside_screen(own: Table, best: Table, count: int, shows_best: bool, is_best: bool) -> Screen:
    """Both players' moves in words, and one's picture: two would be too small to read, or too tall.

    `best` is the best of the other games, and `is_best` whether it is also the day's.
    """
    last = max(len(_own_moves(each)) for each in (own, best))
    count = min(count, last)
    own_then, best_then = _after(own, count), _after(best, count)
    shown, other = (best_then, own) if shows_best else (own_then, best)
    scene = news.scene_of(shown, 0)

    def button(label: str, to: int, of_best: bool = shows_best) -> Button:
        style: Style = "primary" if abs(to - count) == 1 else "secondary"
        return Button(label, control("beside", own.id, to, int(of_best)), style)

    strides = {f"−{_JUMP}": -_JUMP, "Previous": -1, "Next": 1, f"+{_JUMP}": _JUMP}
    steps = [button(label, count + by) for label, by in strides.items() if 0 <= count + by <= last]
    whose = f"This is **{escaped(shown.names[0])}**'s game"
    return one_screen(
        f"### {own.rules.short_title} daily · move {count} of {last}",
        [_line(best, best_then, count), _line(own, own_then, count)],
        own.presenter.picture(replace(scene, look=scene.look._replace(says_you=False))),
        f"{whose}, the day's best." if shows_best == is_best else f"{whose}.",
        [Row(steps), Row([button(f"Show {isolated(other.names[0])}'s", count, not shows_best)])],
    )
