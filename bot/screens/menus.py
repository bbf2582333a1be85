"""The More menu, and the questions that it leads to."""

from bot.screens import origins, plans
from bot.screens.boards import most_wanted
from bot.screens.controls import control
from bot.screens.lobby import options_line
from bot.screens.parts import Button, Part, Row, Screen, lines, rows, say, screen
from bot.screens.table import play_button
from bot.tables.model import Table


def more_screen(table: Table, user: int, is_manager: bool) -> Screen:
    """Anyone may read; the rest is for the players of a running game, and for managers."""
    seat = table.people.get(user) if table.is_open else None
    board = table.position.latest if seat is None else most_wanted(table, seat)
    heading = [f"### {table.title}, game {table.number}", f"-# {options_line(table)}"]
    reading = [
        Button("In words", control("words", table.id, board)),
        Button("Log", control("log", table.id, 0)),
        Button("Rules", control("rules", table.game)),
    ]
    controls: list[Part] = [Row(reading)]
    buttons = []
    if seat is not None:
        said = plans.described(table, seat)
        heading += plans.planned(said)
        controls += plans.with_withdraw([], table, said)
        if len(table.people) > 1:
            buttons.append(Button("Nudge", control("nudge", table.id)))
        if len(table.people) > 1 and not table.origin.is_arranged:
            buttons.append(Button("Ask to cancel", control("vote", table.id)))
        if not table.origin.is_private:
            buttons.append(Button("Post table here", control("post", table.id)))
        buttons.append(Button("Resign", control("resign", table.id), "danger"))
    if is_manager and table.is_open:
        buttons.append(Button("Cancel as manager", control("abort", table.id), "danger"))
    return screen(
        lines(*heading), *controls, *rows(buttons), None if seat is None else Row([play_button(table)])
    )


def resign_question(table: Table, user: int) -> Screen:
    return say(
        f"**Resign from {table.title}?** {origins.resigning(table, user)}",
        Button("Confirm", control("resigned", table.id), "danger"),
        Button("Back", control("play", table.id)),
    )


def abort_question(table: Table) -> Screen:
    return say(
        f"**Cancel {table.title}, game {table.number}, for everyone?** It ends unrated.",
        Button("Confirm", control("aborted", table.id), "danger"),
        Button("Back", control("more", table.id)),
    )
