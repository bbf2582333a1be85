"""A person's open games, as a list and as a digest."""

from collections.abc import Sequence

from bot.screens.controls import control
from bot.screens.pager import pager
from bot.screens.parts import Button, Option, Row, Screen, Select, lines, rows, say, screen
from bot.screens.table import link
from bot.tables import clocks
from bot.tables.model import Moment, Status, Table
from bot.text import escaped, listed, when

GAMES_PAGE = 10


def is_mine(table: Table, user: int) -> bool:
    wait = table.seats[table.people[user]].wait if user in table.people else None
    return bool(wait and not wait.move_at)


def game_line(table: Table, user: int, moment: Moment) -> str:
    seat = table.seats[table.people[user]]
    others = listed(escaped(each.name[:16]) for each in table.seats if each is not seat)
    if table.status is Status.LOBBY:
        state = "in the lobby"
    elif table.posting.failures:
        state = "⚠️ paused: I can't post in its channel"
    elif is_mine(table, user):
        deadline = seat.wait and seat.wait.deadline
        state = f"**your move**, due {when(deadline)}" if deadline else "**your move**"
    else:
        state = "the stand-in has your seat" if clocks.is_held(table, seat, moment) else "waiting for others"
    name = f"{table.rules.short_title} {table.id}"
    name = f"[{name}]({link(table)})" if table.posting.channel else name
    return f"- {name} with {others}: {state}" if others else f"- {name}: {state}"


def play_buttons(tables: Sequence[Table], user: int) -> list[Row]:
    return rows(
        Button(
            f"{table.rules.short_title} {table.id}",
            control("play", table.id),
            "primary" if is_mine(table, user) else "secondary",
        )
        for table in tables
        if table.status is Status.PLAYING
    )


def games_screen(games: Sequence[tuple[Table, Moment]], user: int, page: int, has_more: bool) -> Screen:
    if not games:
        return say("You have no open games in this server. `/help` shows what you can start.")
    tables = [table for table, _ in games]
    posts = [
        Option(f"{table.rules.title}, game {table.id}", str(table.id)) for table in tables if not table.day
    ]
    return screen(
        lines("### Your games", *(game_line(table, user, moment) for table, moment in games)),
        *play_buttons(tables, user),
        Select("Post a table again, in this channel", control("post", "-"), posts) if posts else None,
        pager("games", (), page, has_more),
    )


def digest_screen(games: Sequence[tuple[Table, Moment]], user: int, total: int) -> Screen:
    rest = f"…and {total - len(games)} more: see `/games` in each server." if total > len(games) else ""
    return screen(
        lines(
            "### Games waiting for you", *(game_line(table, user, moment) for table, moment in games), rest
        ),
        *play_buttons([table for table, _ in games], user),
    )
