"""Private menus for looking after games."""

from collections.abc import Sequence

from bot.screens.controls import control
from bot.screens.parts import Button, Option, Row, Screen, Select, lines, rows, say, screen, when
from bot.screens.table import link, play_button
from bot.tables import clocks
from bot.tables.model import LOBBY, PLAYING, Moment, Table
from bot.wording.words import escaped, listed

GAMES_PAGE = 10


def more_screen(table: Table, user: int, is_manager: bool) -> Screen:
    buttons = []
    if user in table.people:
        if len(table.people) > 1:
            buttons.append(Button("Nudge", control("nudge", table.id)))
            buttons.append(Button("Ask to cancel", control("vote", table.id)))
        if not table.day:
            buttons.append(Button("Post table here", control("post", table.id)))
        buttons.append(Button("Resign", control("resign", table.id), "danger"))
    if is_manager:
        buttons.append(Button("Cancel as manager", control("abort", table.id), "danger"))
    way_back = [play_button(table)] * (user in table.people)
    return screen(
        lines(
            f"### {table.rules.title}, game {table.id}",
            "A nudge pings whoever is awaited. A game is cancelled, unrated, once all its players ask."
            * (user in table.people and len(table.people) > 1),
        ),
        *rows(buttons),
        Row([*way_back, Button("Rules", control("rules", table.game))]),
    )


def resign_question(table: Table) -> Screen:
    effect = {1: "This deal ends without a score.", 2: "The game ends, and you lose it."}.get(
        len(table.seats), "A computer takes your seat, and you rank last."
    )
    return say(
        f"**Resign from {table.rules.title}?** {effect}",
        Button("Confirm", control("resigned", table.id), "danger"),
        Button("Back", control("play", table.id)),
    )


def abort_question(table: Table) -> Screen:
    return say(
        f"**Cancel {table.rules.title}, game {table.id}, for everyone?** It ends unrated.",
        Button("Confirm", control("aborted", table.id), "danger"),
        Button("Back", control("more", table.id)),
    )


def is_mine(table: Table, user: int) -> bool:
    wait = table.seats[table.people[user]].wait if user in table.people else None
    return bool(wait and not wait.move_at)


def game_line(table: Table, user: int, moment: Moment) -> str:
    seat = table.seats[table.people[user]]
    others = listed(escaped(each.name[:16]) for each in table.seats if each is not seat)
    if table.status == LOBBY:
        state = "in the lobby"
    elif table.posting.failures:
        state = "⚠️ paused: I can't post in its channel"
    elif is_mine(table, user):
        state = "**your move**" + (
            f", due {when(seat.wait.deadline)}" if seat.wait and seat.wait.deadline else ""
        )
    else:
        state = "the stand-in has your seat" if clocks.is_held(table, seat, moment) else "waiting for others"
    name = f"{table.rules.title.split()[0]} {table.id}"
    name = f"[{name}]({link(table)})" if table.posting.channel else name
    return f"- {name}{f' with {others}' if others else ''}: {state}"


def play_buttons(tables: Sequence[Table], user: int) -> list[Row]:
    return rows(
        Button(
            f"{table.rules.title.split()[0]} {table.id}",
            control("play", table.id),
            "primary" if is_mine(table, user) else "secondary",
        )
        for table in tables
        if table.status == PLAYING
    )


def pager(verb: str, args: Sequence[object], page: int, has_more: bool) -> Row:
    turns = [("Previous", page - 1)] * (page > 0) + [("Next", page + 1)] * has_more
    return Row([Button(label, control(verb, *args, to)) for label, to in turns])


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
    rest = f"…and {total - len(games)} more: see `/games` in each server." * (total > len(games))
    return screen(
        lines(
            "### Games waiting for you", *(game_line(table, user, moment) for table, moment in games), rest
        ),
        *play_buttons([table for table, _ in games], user),
    )
