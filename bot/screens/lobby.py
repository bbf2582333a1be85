"""The lobby message."""

from bot.games.registry import presenter_for
from bot.screens.controls import control
from bot.screens.parts import Button, Option, Row, Screen, Select, lines, screen
from bot.screens.reasons import PACES
from bot.tables import clocks, lobby
from bot.tables.model import Seat, Table
from bot.text import duration, escaped, listed, when
from rules.computer import Level

TEAMS = "ABC"


def _option(name: str, value: int) -> str:
    if isinstance(value, bool):
        return f"`{name}`" if value else f"`{name}` off"
    return f"`{name}` {value}"


def options_line(table: Table) -> str:
    chosen = [
        PACES[table.pace].capitalize(),
        *(_option(name, value) for name, value in table.options.items()),
    ]
    if not table.hints:
        chosen.append("hints off")
    return " · ".join(chosen)


def _duration(table: Table) -> str:
    setups = lobby.setups(table.rules, table.options)
    setup = next((each for each in setups if each.players >= len(table.seats)), setups[-1])
    people = max(setup.players - len(lobby.computers(table)), 1)
    waits, usual_wait = presenter_for(table.rules).guide.waits, table.pace.timing.usual_wait
    if not waits or not usual_wait or people == 1:
        return "It goes as fast as you play."
    seconds = waits(setup) * people / setup.players * usual_wait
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
            presenter_for(table.rules).guide.summary,
            f"-# {options_line(table)}. {_duration(table)}",
        ),
        lines(
            f"**Players** ({len(table.seats)} seated, for {room})",
            *map(_seat_line, table.seats),
            "Choose a team to be sure of your partner; everyone else is drawn at random." if teams else "",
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
