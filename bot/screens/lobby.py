"""The lobby message."""

from bot.screens.controls import control
from bot.screens.parts import Button, Option, Row, Screen, Select, lines, screen, when
from bot.tables import clocks, lobby
from bot.tables.model import PACES, Seat, Table
from bot.wording.registry import WORDINGS
from bot.wording.words import duration, escaped, listed
from rules.computer import Level

TEAMS = "ABC"


def options_line(table: Table) -> str:
    chosen = [
        f"`{name}`" if value is True else f"`{name}` {'off' if value is False else value}"
        for name, value in table.options.items()
    ]
    return " · ".join(
        [
            PACES[table.pace].words.capitalize(),
            *chosen,
            *["hints off"] * (not table.hints),
        ]
    )


def _duration(table: Table) -> str:
    setups = lobby.setups(table.rules, table.options)
    setup = next((each for each in setups if each.players >= len(table.seats)), setups[-1])
    people = max(setup.players - len(lobby.computers(table)), 1)
    if not PACES[table.pace].usual or people == 1:
        return "It goes as fast as you play."
    seconds = WORDINGS[table.game].waits(setup) * people / setup.players * PACES[table.pace].usual
    return f"With {people} people it takes roughly {duration(seconds)}."


def _seat_line(seat: Seat) -> str:
    team = "" if seat.team is None else f" · team {TEAMS[seat.team]}"
    name = f"**{escaped(seat.name)}**"
    return f"🤖 {name} ({seat.level})" if seat.level else f"👤 {name}{team}"


def lobby_screen(table: Table) -> Screen:
    sizes = [setup.players for setup in lobby.setups(table.rules, table.options)]
    room = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 2 else listed(map(str, sizes), "or")
    computers, teams = lobby.computers(table), lobby.team_count(table)
    changes = [
        Option(f"{seat.name}: {level}", f"{level} {seat.name}")
        for seat in computers
        for level in (*Level, "remove")
        if level != seat.level
    ]
    return screen(
        lines(
            f"## {table.rules.title}",
            WORDINGS[table.game].summary,
            f"-# {options_line(table)}. {_duration(table)}",
        ),
        lines(
            f"**Players** ({len(table.seats)} seated, for {room})",
            *map(_seat_line, table.seats),
            "Choose a team to be sure of your partner; everyone else is drawn at random." * bool(teams),
            lobby.obstacle(table) or "Press **Start** when everyone is here.",
            f"-# Game {table.id} · this lobby closes {when(clocks.expiry(table) or 0)}",
        ),
        Row(
            [
                Button("Join", control("join", table.id), "success"),
                Button("Leave", control("leave", table.id)),
                Button("Add computer", control("add", table.id, len(computers))),
            ]
        ),
        Row([Button(f"Team {TEAMS[team]}", control("team", table.id, team)) for team in range(teams)]),
        Select("Change or remove a computer", control("level", table.id, "-"), changes) if changes else None,
        Row(
            [
                Button("Start", control("start", table.id), "primary"),
                Button("Cancel", control("close", table.id)),
                Button("Rules", control("rules", table.game)),
            ]
        ),
    )
