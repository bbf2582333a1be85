"""The lobby message, with how long its game is likely to take."""

import json
from collections.abc import Mapping
from pathlib import Path

from bot.chat.parts import (
    Button,
    Option,
    Part,
    PeopleSelect,
    Row,
    Screen,
    Select,
    control,
    lines,
    say,
    screen,
)
from bot.play.model import clocks, lobby, starting
from bot.play.model.pace import Pace
from bot.play.model.seat import Seat
from bot.play.model.table import Table, Unrated
from bot.play.screens.reasons import PACES
from bot.text import duration, escaped, listed, when
from bot.times import DAY
from render.widgets import TEAMS
from rules.game import AT_ONCE, Setup
from rules.registry import GAMES

# Median days at the daily pace, by game, way of playing and players. benchmarks/days.py writes it.
MEASURED = Path(__file__).with_name("lengths.json")
_DAYS: dict[str, dict[str, dict[str, float]]] = json.loads(MEASURED.read_text(encoding="utf-8"))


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
    if name == AT_ONCE:
        return "all at once" if value else "one at a time"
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


def _seat_line(seat: Seat, name: str) -> str:
    team = "" if seat.team is None else f" · team {TEAMS[seat.team]}"
    name = f"**{escaped(name)}**"
    return f"🤖 {name} ({seat.level} computer)" if seat.level else f"👤 {name}{team}"


def _next_step(table: Table) -> str:
    if table.invited or lobby.is_alone(table):  # the controls say it
        return ""
    if starting.has_teams_to_choose(table) and not lobby.obstacle(table):
        return "Choose a team to be sure of your partner, and then press **Start**."
    if lobby.is_open_to_all(table):
        return lobby.obstacle(table) or "Press **Start**, or wait for more to join."
    return lobby.obstacle(table) or "Press **Start** when you are ready."


def learn_button(game: str) -> Button:
    return Button("Learn by playing", control("learn", game), "success")


def answer_buttons(table: Table) -> list[Button]:
    """For a guest, besides Join."""
    return [Button("Decline", control("decline", table.id)), Button("Block", control("block", table.id))]


def _controls(table: Table) -> list[Part]:
    """Five at most, for whoever is likeliest to want them. The host's own are behind one."""
    buttons = [Button("Join", control("join", table.id), "success")]
    select: Part | None = None
    if table.invited:
        buttons.append(answer_buttons(table)[0])
    elif lobby.is_alone(table):
        buttons.append(Button("Play the computer", control("solo", table.id), "primary"))
    elif table.people:
        buttons.append(Button("Start", control("start", table.id), "primary"))
    if starting.has_teams_to_choose(table):
        teams = [Option(f"Team {TEAMS[team]}", str(team)) for team in range(lobby.team_count(table))]
        select = Select(
            "Choose a team, or leave", control("team", table.id, "-"), [*teams, Option("Leave", "leave")]
        )
    elif lobby.others_seated(table, table.host):
        buttons.append(Button("Leave", control("leave", table.id)))
    elif table.invited:
        buttons.append(answer_buttons(table)[1])
    else:
        select = invite_select(table)
    last = Row(
        [Button("For the host", control("hosting", table.id)), Button("Rules", control("rules", table.game))]
    )
    return [Row(buttons), *([select] if select else []), last]


def invite_select(table: Table) -> PeopleSelect | None:
    free = lobby.free_seats(table)
    return PeopleSelect("Invite", control("invite", table.id, "-"), most=free) if free else None


def lobby_screen(table: Table) -> Screen:
    sizes = [setup.players for setup in lobby.setups(table.rules, table.terms.options)]
    room = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 2 else listed(map(str, sizes), "or")
    closed = ", by invitation" if table.guests.invite_only else ""
    length = "It goes as fast as you play."
    if seconds := likely_seconds(table):
        length = f"With {likely_people(table)} people it takes about {duration(seconds)}."
    return screen(
        lines(f"## {table.title}", table.presenter.guide.summary, f"-# {options_line(table)}. {length}"),
        lines(
            f"**Players** ({len(table.seats)} seated, for {room}{closed})",
            *map(_seat_line, table.seats, table.names),
            *(f"✉️ {escaped(table.guest_names[user])} is invited" for user in table.invited),
            _next_step(table),
            f"-# Game {table.number} · this lobby closes {when(clocks.expiry(table) or 0)}",
        ),
        *_controls(table),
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
