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
    option_name,
    say,
    screen,
)
from bot.play.model import clocks, lobby, starting
from bot.play.model.pace import Pace
from bot.play.model.seat import Seat
from bot.play.model.table import Table, Unrated
from bot.play.screens.reasons import LEVELS, PACES
from bot.text import duration, escaped, listed, when
from bot.times import DAY
from render.language import capitalized, lazy, tr, trc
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
        return tr("all at once") if value else tr("one at a time")
    if isinstance(value, bool):
        return f"`{option_name(name)}`" if value else tr("`{option}` off", option=option_name(name))
    return f"`{option_name(name)}` {value}"


def choices_made(pace: Pace, options: Mapping[str, int]) -> list[str]:
    return [capitalized(PACES[pace]()), *(_option(name, value) for name, value in options.items())]


def options_line(table: Table) -> str:
    chosen = choices_made(table.pace, table.terms.options)
    if not table.terms.hints:
        chosen.append(tr("hints off"))
    if table.unrated is Unrated.BY_CHOICE:
        chosen.append(tr("unrated"))
    return " · ".join(chosen)


def _seat_line(seat: Seat, name: str) -> str:
    team = "" if seat.team is None else " · " + tr("team {letter}", letter=TEAMS[seat.team])
    name = f"**{escaped(name)}**"
    if seat.level:
        return tr("🤖 {name} ({level} computer)", name=name, level=LEVELS[seat.level])
    return f"👤 {name}{team}"


def _next_step(table: Table) -> str:
    if table.invited or lobby.is_alone(table):  # the controls say it
        return ""
    if starting.has_teams_to_choose(table) and not lobby.obstacle(table):
        return tr("Choose a team to be sure of your partner, and then press **Start**.")
    if lobby.is_open_to_all(table):
        return lobby.obstacle(table) or tr("Press **Start**, or wait for more to join.")
    return lobby.obstacle(table) or tr("Press **Start** when you are ready.")


def learn_button(game: str) -> Button:
    return Button(tr("Learn by playing"), control("learn", game), "success")


def answer_buttons(table: Table) -> list[Button]:
    """For a guest, besides Join."""
    return [
        Button(tr("Decline"), control("decline", table.id)),
        Button(trc("a person", "Block"), control("block", table.id)),
    ]


def _controls(table: Table) -> list[Part]:
    """Five at most, for whoever is likeliest to want them. The host's own are behind one."""
    buttons = [Button(tr("Join"), control("join", table.id), "success")]
    select: Part | None = None
    if table.invited:
        buttons.append(answer_buttons(table)[0])
    elif lobby.is_alone(table):
        buttons.append(Button(tr("Play the computer"), control("solo", table.id), "primary"))
    elif table.people:
        buttons.append(Button(tr("Start"), control("start", table.id), "primary"))
    if starting.has_teams_to_choose(table):
        teams = [
            Option(tr("Team {letter}", letter=TEAMS[team]), str(team))
            for team in range(lobby.team_count(table))
        ]
        select = Select(
            tr("Choose a team, or leave"),
            control("team", table.id, "-"),
            [*teams, Option(tr("Leave"), "leave")],
        )
    elif lobby.others_seated(table, table.host):
        buttons.append(Button(tr("Leave"), control("leave", table.id)))
    elif table.invited:
        buttons.append(answer_buttons(table)[1])
    else:
        select = invite_select(table)
    last = Row(
        [
            Button(tr("For the host"), control("hosting", table.id)),
            Button(tr("Rules"), control("rules", table.game)),
        ]
    )
    return [Row(buttons), *([select] if select else []), last]


def invite_select(table: Table) -> PeopleSelect | None:
    free = lobby.free_seats(table)
    return PeopleSelect(tr("Invite"), control("invite", table.id, "-"), most=free) if free else None


def lobby_screen(table: Table) -> Screen:
    sizes = [setup.players for setup in lobby.setups(table.rules, table.terms.options)]
    room = listed(map(str, sizes), "or")
    if len(sizes) > 2:
        room = trc("players", "{least} to {most}", least=sizes[0], most=sizes[-1])
    heading = lazy("**Players** ({seated} seated, for {room})")
    if table.guests.invite_only:
        heading = lazy("**Players** ({seated} seated, for {room}, by invitation)")
    length = tr("It goes as fast as you play.")
    if seconds := likely_seconds(table):
        length = tr(
            "With {number} people it takes about {time}.", number=likely_people(table), time=duration(seconds)
        )
    return screen(
        lines(f"## {table.title}", table.presenter.guide.summary(), f"-# {options_line(table)}. {length}"),
        lines(
            heading(seated=len(table.seats), room=room),
            *map(_seat_line, table.seats, table.names),
            *(tr("✉️ {name} is invited", name=escaped(table.guest_names[user])) for user in table.invited),
            _next_step(table),
            tr(
                "-# Game {number} · this lobby closes {when}",
                number=table.number,
                when=when(clocks.expiry(table) or 0),
            ),
        ),
        *_controls(table),
    )


def cancel_question(table: Table, user: int) -> Screen:
    others = listed(escaped(table.names[number]) for each, number in table.people.items() if each != user)
    words = tr("**Cancel this {game} lobby?** I'll tell {others}.", game=table.short_title, others=others)
    confirm = Button(tr("Confirm"), control("closed", table.id), "danger")
    return say(words, confirm, Button(tr("Keep it"), control("unclosed")))


def challenge_question(user: int, name: str) -> Screen:
    games = filter(lobby.is_for_several, GAMES.values())
    buttons = (Button(game.short_title, control("challenge", game.name, user), "primary") for game in games)
    return say(tr("Challenge **{name}** to which game?", name=escaped(name)), *buttons)
