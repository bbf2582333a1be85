"""The lobby message, with how long its game is likely to take."""

import json
from collections.abc import Mapping
from pathlib import Path

from bot.chat.parts import Button, Option, PeopleSelect, Row, Screen, Select, control, lines, say, screen
from bot.play.model import clocks, lobby, starting
from bot.play.model.pace import Pace
from bot.play.model.seat import Seat
from bot.play.model.table import Table, Unrated
from bot.play.screens.reasons import PACES
from bot.text import duration, escaped, isolated, listed, when
from bot.times import DAY
from rules.computer import Level
from rules.game import AT_ONCE, Setup
from rules.registry import GAMES

# Median days at the daily pace, by game, way of playing and players. benchmarks/days.py writes it.
MEASURED = Path(__file__).with_name("lengths.json")
_DAYS: dict[str, dict[str, dict[str, float]]] = json.loads(MEASURED.read_text(encoding="utf-8"))
TEAMS = "ABC"


def _likely_setup(table: Table) -> Setup:
    setups, gathered = lobby.setups(table.rules, table.terms.options), len(table.seats) + len(table.invited)
    return next((each for each in setups if each.players >= gathered), setups[-1])


def likely_people(table: Table) -> int:
    return max(_likely_setup(table).players - len(lobby.computers(table)), 1)


def likely_seconds(table: Table) -> float | None:
    """None if nobody would be kept waiting, or the game hasn't been measured."""
    setup, people = _likely_setup(table), likely_people(table)
    waits, measured = table.presenter.guide.waits, _DAYS.get(table.game)
    if not waits or not measured or people == 1:
        return None
    share, usual_wait = people / setup.players, table.pace.timing.usual_wait
    if table.pace is Pace.LIVE:
        return waits(setup) * share * usual_wait
    players = str(setup.players)
    days = measured["published"][players] * waits(setup) / waits(table.rules.setup(setup.players, {}))
    if setup.at_once:  # boards side by side take about as long, however many there are
        days = min(days, measured[AT_ONCE][players])
    return days * DAY * share * usual_wait / Pace.DAILY.timing.usual_wait


def _option(name: str, value: int) -> str:
    if isinstance(value, bool):
        return f"`{name}`" if value else f"`{name}` off"
    return f"`{name}` {value}"


def choices_made(pace: Pace, options: Mapping[str, int]) -> list[str]:
    return [PACES[pace].capitalize(), *(_option(name, value) for name, value in options.items())]


def options_line(table: Table) -> str:
    chosen = choices_made(table.pace, table.terms.options)
    if not table.terms.hints:
        chosen.append("hints off")
    if table.unrated is Unrated.BY_CHOICE:
        chosen.append("unrated")
    return " · ".join(chosen)


def _at_once_button(table: Table) -> list[Button]:
    """In a slow lobby, the other way to play and what it does to the game's length."""
    is_on = bool(table.terms.options.get(AT_ONCE))
    if not (other := lobby.played_at_once(table, not is_on)):
        return []
    now, then = likely_seconds(table), likely_seconds(other)
    if is_on:
        label = f"One at a time: about {duration(then)}" if then else "One at a time"
        return [Button(label, control("atonce", table.id, 0))]
    if table.pace is Pace.LIVE or not now or not then or duration(then) == duration(now):
        return []
    count, unit = duration(now).split()
    instead = count if duration(then).endswith(unit) else f"{count} {unit}"
    return [Button(f"All at once: about {duration(then)}, not {instead}", control("atonce", table.id, 1))]


def _seat_line(seat: Seat, name: str) -> str:
    team = "" if seat.team is None else f" · team {TEAMS[seat.team]}"
    name = f"**{escaped(name)}**"
    return f"🤖 {name} ({seat.level})" if seat.level else f"👤 {name}{team}"


def _next_step(table: Table) -> str:
    if table.invited or lobby.is_alone(table):  # the controls say it
        return ""
    if starting.has_teams_to_choose(table) and not lobby.obstacle(table):
        return "Choose a team to be sure of your partner, and then press **Start**."
    if lobby.is_open_to_all(table):
        return lobby.obstacle(table) or "Press **Start**, or wait for more to join."
    return lobby.obstacle(table) or "Press **Start** when you are ready."


def answer_buttons(table: Table) -> list[Button]:
    """For a guest, besides Join."""
    return [Button("Decline", control("decline", table.id)), Button("Block", control("block", table.id))]


def _main_buttons(table: Table) -> list[Button]:
    buttons = [Button("Join", control("join", table.id), "success")]
    if table.invited:
        buttons += answer_buttons(table)
    elif lobby.is_alone(table):
        buttons.append(Button("Play the computer", control("solo", table.id), "primary"))
    elif table.people:
        buttons.append(Button("Start", control("start", table.id), "primary"))
    return [*buttons, Button("Leave", control("leave", table.id))]


def _computer_select(table: Table) -> Select | None:
    changes = [
        Option(f"{seat.name}: {level}", f"{level} {seat.name}")
        for seat in lobby.computers(table)
        for level in (*Level, "remove")
        if level != seat.level
    ]
    target = control("level", table.id, "-")
    return Select("Change or remove a computer", target, changes) if changes else None


def _host_select(table: Table) -> Select | None:
    guests = {user: table.names[number] for user, number in table.people.items() if user != table.host}
    guests |= {user: table.guest_names[user] for user in table.invited}
    changes = [Option(f"Remove {isolated(name)}", f"remove {user}") for user, name in guests.items()]
    if table.guests.invite_only:
        changes.append(Option("Let anyone join", "open"))
    if table.unrated and not lobby.others_seated(table, table.host):
        changes.append(Option("Make it rated", "rated"))
    elif not table.unrated and not lobby.computers(table):
        changes.append(Option("Make it unrated", "unrated"))
    return Select("For the host", control("host", table.id, "-"), changes) if changes else None


def lobby_screen(table: Table) -> Screen:
    sizes = [setup.players for setup in lobby.setups(table.rules, table.terms.options)]
    room = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 2 else listed(map(str, sizes), "or")
    closed = ", by invitation" if table.guests.invite_only else ""
    length = "It goes as fast as you play."
    if seconds := likely_seconds(table):
        length = f"With {likely_people(table)} people it takes about {duration(seconds)}."
    free, teams = lobby.free_seats(table), lobby.team_count(table)
    add = [Button("Add computer", control("add", table.id, len(lobby.computers(table))))] if free else []
    cancel = Button("Cancel", control("close", table.id))
    return screen(
        lines(f"## {table.title}", table.presenter.guide.summary, f"-# {options_line(table)}. {length}"),
        lines(
            f"**Players** ({len(table.seats)} seated, for {room}{closed})",
            *map(_seat_line, table.seats, table.names),
            *(f"✉️ {escaped(table.guest_names[user])} is invited" for user in table.invited),
            _next_step(table),
            f"-# Game {table.number} · this lobby closes {when(clocks.expiry(table) or 0)}",
        ),
        Row(_main_buttons(table)),
        Row(_at_once_button(table)),
        Row([Button(f"Team {TEAMS[team]}", control("team", table.id, team)) for team in range(teams)]),
        PeopleSelect("Invite", control("invite", table.id, "-"), most=free) if free else None,
        _computer_select(table),
        _host_select(table),
        Row([*add, cancel, Button("Rules", control("rules", table.game))]),
    )


def cancel_question(table: Table, user: int) -> Screen:
    others = listed(escaped(table.names[number]) for each, number in table.people.items() if each != user)
    words = f"**Cancel this {table.short_title} lobby?** I'll tell {others}."
    confirm = Button("Confirm", control("closed", table.id), "danger")
    return say(words, confirm, Button("Keep it", control("unclosed")))


def challenge_question(user: int, name: str) -> Screen:
    games = filter(lobby.is_for_several, GAMES.values())
    buttons = (Button(game.short_title, control("challenge", game.name, user), "primary") for game in games)
    return say(f"Challenge **{escaped(name)}** to which game?", *buttons)
