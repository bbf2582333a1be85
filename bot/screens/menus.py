"""The More menu, and the questions that it leads to."""

from bot.screens.controls import control
from bot.screens.parts import Button, Row, Screen, lines, rows, say, screen
from bot.screens.table import play_button
from bot.tables.model import Table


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
    footer = [Button("Rules", control("rules", table.game))]
    heading = [f"### {table.rules.title}, game {table.id}"]
    if user in table.people:
        footer.insert(0, play_button(table))
        if len(table.people) > 1:
            heading.append(
                "A nudge pings whoever is awaited. A game is cancelled, unrated, once all its players ask."
            )
    return screen(lines(*heading), *rows(buttons), Row(footer))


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
