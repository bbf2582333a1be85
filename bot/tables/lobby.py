"""Gathering players, and seating them."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import permutations
from random import SystemRandom

from bot.limits import Refusal
from bot.tables.model import Closed, Moment, Posting, Seat, Status, Table
from bot.tables.pace import Pace
from render.text import counted
from rules.computer import Level
from rules.errors import BadSetup
from rules.game import AnyGame, Setup

SMALLEST = 2  # a game of one starts without a lobby
_ANSWER_FIRST = 20  # seconds; if the answer that posts a new game is lost, it is posted after this


def new_table(
    game: AnyGame, *, guild: int, host: int, channel: int | None, now: float, pace: Pace = Pace.NO_CLOCK
) -> Table:
    """An empty lobby with the usual options. With no channel, it is played privately."""
    posting = Posting(channel, not_before=now + _ANSWER_FIRST)
    return Table(
        guild=guild,
        host=host,
        game=game.name,
        revision=game.revision,
        pace=pace,
        created_at=now,
        posting=posting,
    )


def _reason(error: BadSetup) -> str:
    return f"That makes no game: {str(error).rstrip('.')}."


def setups(game: AnyGame, options: Mapping[str, int], sizes: Sequence[int] = ()) -> list[Setup]:
    """The ways to play with these options, by default one for each size of lobby that they allow."""
    found, errors = [], []
    for players in sizes or range(SMALLEST, game.players.stop):
        try:
            found.append(game.setup(players, options))
        except BadSetup as error:
            errors.append(error)
    if not found:
        raise Refusal(_reason(errors[0]))
    return found


def team_count(table: Table) -> int:
    """How many teams there are to choose from: none unless the game is played with partners."""
    largest = setups(table.rules, table.options)[-1]
    teams = table.rules.teams(largest)
    return len(teams) if len(teams) < largest.players else 0


def obstacle(table: Table) -> str:
    """Why the game can't start as it stands, or ""."""
    if not table.people:
        return "Nobody has joined yet. Press **Join** to take a seat."
    if len(table.seats) < SMALLEST:
        return "It takes at least two. Wait for someone to join, or press **Add computer**."
    try:
        setup = table.rules.setup(len(table.seats), table.options)
    except BadSetup as error:
        return _reason(error)
    teams = table.rules.teams(setup)
    if len({seat.team for seat in table.seats} - {None}) > len(teams):
        return f"{setup.players} players make only {len(teams)} teams. Someone must change team."
    return ""


def _gathering(table: Table) -> None:
    if table.status is not Status.LOBBY:
        raise Refusal(
            "This game has already started." if table.status is Status.PLAYING else "This lobby is closed."
        )


def _steered_by(table: Table, user: int) -> None:
    _gathering(table)
    if user != table.host and user not in table.people:
        raise Refusal("Only those in this game can do that. Press **Join** first.")


def _seated(table: Table, user: int) -> int:
    _gathering(table)
    if user not in table.people:
        raise Refusal("You're not seated in this game. Press **Join** to take a seat.")
    return table.people[user]


def _with(table: Table, seat: Seat) -> Table:
    most = setups(table.rules, table.options)[-1].players
    if len(table.seats) >= most:
        raise Refusal(f"This table is full: it seats {most}.")
    return replace(table, seats=(*table.seats, seat)).changed()


def _without(table: Table, number: int) -> Table:
    return replace(table, seats=table.seats[:number] + table.seats[number + 1 :]).changed()


def join(table: Table, user: int, name: str) -> Table:
    _gathering(table)
    if user in table.people:
        raise Refusal("You're already seated. Press **Start** when everyone is here.")
    return _with(table, Seat(name, user))


def leave(table: Table, user: int) -> Table:
    return _without(table, _seated(table, user))


def computers(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if seat.level]


def with_computer(table: Table, level: Level) -> Table:
    # Letters, because a score often follows the name.
    names = ("Computer", *(f"Computer {letter}" for letter in "BCDEFGHIJKLM"))
    return _with(table, Seat(next(name for name in names if name not in table.names), level=level))


def with_computers(table: Table, levels: Sequence[Level]) -> Table:
    most = setups(table.rules, table.options)[-1].players
    if len(levels) >= most:
        room = counted(most - 1, "computer")
        raise Refusal(f"With these options there are {most} seats, so there is room for {room} at most.")
    for level in levels:
        table = with_computer(table, level)
    return table


def add_computer(table: Table, user: int, seen: int) -> Table:
    """`seen` is how many computers the button was drawn beside, so that a double tap adds one."""
    _steered_by(table, user)
    if seen != len(computers(table)):
        raise Refusal("The computers here have just changed. Press **Add computer** again for another.")
    return with_computer(table, Level.NORMAL)


def set_computer(table: Table, user: int, name: str, level: Level | None) -> Table:
    """Change a computer's level, or with None remove it."""
    _steered_by(table, user)
    for number, seat in enumerate(table.seats):
        if seat.level and seat.name == name:
            if level is None:
                return _without(table, number)
            return table.with_seat(number, replace(seat, level=level)).changed()
    raise Refusal("That computer has already been removed.")


def choose_team(table: Table, user: int, team: int) -> Table:
    number = _seated(table, user)
    if team >= team_count(table):
        raise Refusal("This game has no such team.")
    if table.seats[number].team == team:
        raise Refusal("You're already on that team.")
    size = len(table.rules.teams(setups(table.rules, table.options)[-1])[0])
    if sum(seat.team == team for seat in table.seats) >= size:
        raise Refusal("That team is full. Choose another.")
    return table.with_seat(number, replace(table.seats[number], team=team)).changed()


def cancel(table: Table, user: int, is_manager: bool) -> Table:
    _gathering(table)
    if user != table.host and not is_manager:
        raise Refusal("Only whoever opened this lobby, or a server manager, can cancel it.")
    return table.closed(Closed.LOBBY_CANCELLED)


def start(table: Table, user: int, moment: Moment) -> Table:
    _steered_by(table, user)
    if reason := obstacle(table):
        raise Refusal(reason)
    return deal(replace(table, seats=_seating(table, moment)))


def deal(table: Table, seed: str | None = None) -> Table:
    table = replace(table, status=Status.PLAYING, seed=seed or secrets.token_hex(16))
    return replace(table, replayed=table.record().replay()).changed()


def deal_alone(table: Table, name: str, seed: str | None = None) -> Table:
    """A solitaire for the host."""
    setups(table.rules, table.options, [1])
    return deal(replace(table, seats=(Seat(name, table.host),)), seed)


def _seating(table: Table, moment: Moment) -> tuple[Seat, ...]:
    """A random order that keeps partners together and passes the turn westward, with the daylight."""
    teams = table.rules.teams(table.rules.setup(len(table.seats), table.options))
    chosen = {seat.team for seat in table.seats} - {None}
    offsets = {
        seat.user: datetime.fromtimestamp(moment.now, prefs.tz).utcoffset() or timedelta()
        for seat in table.seats
        if (prefs := moment.prefs(seat)).zone
    }

    def keeps_teams(order: Sequence[Seat]) -> bool:
        wishes = [{order[number].team for number in team} - {None} for team in teams]
        return all(len(wish) <= 1 for wish in wishes) and sum(map(len, wishes)) == len(chosen)

    def westward(order: Sequence[Seat]) -> float:
        ring = [offsets[seat.user] for seat in order if seat.user in offsets]
        return sum((ring[at - 1] - here).seconds for at, here in enumerate(ring))

    orders = list(filter(keeps_teams, permutations(table.seats)))
    SystemRandom().shuffle(orders)
    return min(orders, key=westward)
