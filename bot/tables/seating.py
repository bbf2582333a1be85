"""Who sits where."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import permutations
from random import SystemRandom

from bot.tables.model import Moment, Seat, Table


def seating(table: Table, moment: Moment) -> tuple[Seat, ...]:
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
