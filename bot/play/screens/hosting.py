"""For the host: a lobby's private screen, with whatever its reader may change."""

from bot.chat.parts import Button, Option, Screen, Select, control, lines, option_name, rows, screen
from bot.limits import Refusal
from bot.play.model import lobby
from bot.play.model.table import Table
from bot.play.screens.lobby import invite_select, likely_seconds, options_line
from bot.play.screens.reasons import LEVELS
from bot.text import duration, isolated, labelled
from render.language import Lazy, capitalized, lazyc, tr, trn
from rules import game
from rules.game import AT_ONCE


def _computers(table: Table) -> Select | None:
    choices: dict[str, Lazy] = {
        **{level.value: name for level, name in LEVELS.items()},
        "remove": lazyc("a computer from a lobby", "remove"),
    }
    changes = [
        Option(labelled(seat.shown_name, label), f"{level} {seat.name}")
        for seat in lobby.computers(table)
        for level, label in choices.items()
        if level != seat.level
    ]
    target = control("level", table.id, "-")
    return Select(tr("Change or remove a computer"), target, changes) if changes else None


def _guests(table: Table) -> Select | None:
    guests = {user: table.names[number] for user, number in table.people.items() if user != table.host}
    guests |= {user: table.guest_names[user] for user in table.invited}
    changes = [
        Option(tr("Remove {name}", name=isolated(name)), f"remove {user}") for user, name in guests.items()
    ]
    if table.guests.invite_only:
        changes.append(Option(tr("Let anyone join"), "open"))
    if table.unrated and not lobby.others_seated(table, table.host):
        changes.append(Option(tr("Make it rated"), "rated"))
    elif not table.unrated and not lobby.computers(table):
        changes.append(Option(tr("Make it unrated"), "unrated"))
    return Select(tr("Who plays, and ratings"), control("host", table.id, "-"), changes) if changes else None


def _switch(table: Table, user: int, option: game.Option) -> Option | None:
    """None if this person can't turn it, or the other options forbid that."""
    is_on = bool(table.terms.options.get(option.name, option.default))
    try:
        turned = lobby.set_option(table, user, option.name, not is_on)
    except Refusal:
        return None
    name = option_name(option.name).replace("_", " ")
    label = tr("Turn {option} off", option=name) if is_on else tr("Turn {option} on", option=name)
    if option.name == AT_ONCE:
        label, seconds = tr("One at a time") if is_on else tr("All at once"), likely_seconds(turned)
        label = tr("{label}: about {time}", label=label, time=duration(seconds)) if seconds else label
    return Option(label, f"{option.name} {'off' if is_on else 'on'}", tr(option.summary))


def hosting_screen(table: Table, user: int, is_manager: bool) -> Screen:
    is_host, buttons = user == table.host, []
    may_steer = is_host or user in table.people
    if may_steer and lobby.free_seats(table):
        buttons.append(Button(tr("Add computer"), control("add", table.id, len(lobby.computers(table)))))
    for option in (each for each in table.rules.options if each.span and is_host):
        value = table.terms.options.get(option.name, option.default or tr("usual"))
        buttons.append(
            Button(
                labelled(capitalized(option_name(option.name)), value),
                control("number", table.id, option.name),
            )
        )
    if user in table.people:
        buttons.append(Button(tr("Leave"), control("leave", table.id)))
    if is_host or is_manager:
        buttons.append(Button(tr("Cancel"), control("close", table.id), "danger"))
    switches = list(
        filter(None, (_switch(table, user, each) for each in table.rules.options if not each.span))
    )
    seated = trn("{count} seated", "{count} seated", len(table.seats))
    if table.invited:
        seated += ", " + trn("{count} invited", "{count} invited", len(table.invited))
    return screen(
        lines(labelled(f"### {table.short_title} {table.number}", seated), options_line(table)),
        invite_select(table) if is_host else None,
        _guests(table) if is_host else None,
        _computers(table) if may_steer else None,
        Select(tr("The game's options"), control("option", table.id, "-"), switches) if switches else None,
        *rows(buttons),
    )
