"""From lobby to game: when one starts, who sits where, and the deal."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import permutations
from random import SystemRandom

from bot.limits import Refusal
from bot.play.model import lobby, posting
from bot.play.model.origins import Alone
from bot.play.model.pace import Pace
from bot.play.model.seat import Answer, Seat
from bot.play.model.table import Moment, Status, Table
from render.language import tr
from rules.computer import Level


def start(table: Table, user: int, moment: Moment) -> Table:
    lobby.check_steering(table, user)
    if reason := lobby.obstacle(table):
        raise Refusal(reason)
    return _started(table, moment)


def _started(table: Table, moment: Moment) -> Table:
    table = lobby.with_names(replace(table, seats=_seating(table, moment)))
    if len(table.people) == 1:  # computers keep nobody waiting
        table = lobby.as_chosen(table).edit_terms(pace=Pace.NO_CLOCK)
        table = replace(posting.withdrawn(table), origin=Alone())
    return deal(table)


def usual_computers(table: Table) -> int:
    """As many as suit one person, or else the fewest that the options allow."""
    allowed = [setup.players - 1 for setup in lobby.setups(table.rules, table.terms.options)]
    return table.presenter.guide.computers if table.presenter.guide.computers in allowed else allowed[0]


def play_computer(table: Table, user: int, moment: Moment) -> Table:
    """Start a lobby of one at once."""
    lobby.seat_of(table, user)
    if not lobby.is_alone(table):
        raise Refusal(tr("You're no longer alone here. Press **Start** when everyone has joined."))
    return _started(lobby.with_computers(table, [Level.NORMAL] * usual_computers(table)), moment)


def is_complete(table: Table) -> bool:
    """Whether the lobby is full, or all who were invited have joined."""
    if not table.is_lobby or table.invited or len(table.seats) < lobby.SMALLEST:
        return False
    has_guests = any(each.answer is Answer.JOINED for each in table.guests.invitations)
    return has_guests or lobby.free_seats(table) == 0


def has_teams_to_choose(table: Table) -> bool:
    return lobby.team_count(table) > 0 and len(table.people) > 1


def started_if_complete(table: Table, moment: Moment) -> Table:
    """Run when a seat has been taken."""
    is_ready = is_complete(table) and not lobby.obstacle(table) and not has_teams_to_choose(table)
    return _started(table, moment) if is_ready else table


def deal(table: Table, seed: str | None = None) -> Table:
    table = replace(table, status=Status.PLAYING).edit_deal(seed=seed or secrets.token_hex(16))
    return table.replayed().changed()


def deal_alone(table: Table, player: Seat, levels: Sequence[Level], moment: Moment) -> Table:
    """With no lobby to get through: against these computers, or with none as a solitaire."""
    table = replace(table, seats=(player,))
    if levels:
        table = lobby.with_computers(table, levels)
    lobby.setups(table.rules, table.terms.options, [len(table.seats)])
    return _started(table, moment)


def _seating(table: Table, moment: Moment) -> tuple[Seat, ...]:
    """A random order that keeps partners together and passes the turn westward, with the daylight."""
    teams = table.rules.teams(table.rules.setup(len(table.seats), table.terms.options))
    chosen = {seat.team for seat in table.seats} - {None}
    zones = {seat.user: prefs.tz for seat in table.seats if (prefs := moment.prefs(seat)).zone}
    offsets = {user: datetime.fromtimestamp(moment.now, zone).utcoffset() for user, zone in zones.items()}

    def keeps_teams(order: Sequence[Seat]) -> bool:
        wishes = [{order[number].team for number in team} - {None} for team in teams]
        return all(len(wish) <= 1 for wish in wishes) and sum(map(len, wishes)) == len(chosen)

    def westward(order: Sequence[Seat]) -> float:
        ring = [offsets[seat.user] or timedelta() for seat in order if seat.user in offsets]
        return sum((ring[at - 1] - here).seconds for at, here in enumerate(ring))

    orders = list(filter(keeps_teams, permutations(table.seats)))
    SystemRandom().shuffle(orders)
    return min(orders, key=westward)
