"""When a computer moves, and where its random numbers come from."""

import secrets
from random import Random

from bot.play.model.table import Moment, Table
from bot.times import MINUTE
from rules.computer import Level
from rules.game import Move
from rules.position import Position

_COURTESY, _LONGEST_COURTESY = MINUTE, 3 * MINUTE


def move(position: Position, seat: int, level: Level, seed: str) -> Move:
    """With a seed, it depends on nothing but what the seat knows and how often it has moved."""
    made = sum(played.seat == seat for played in position.history)
    luck = Random(f"{seed} {seat} {made}").getrandbits(64) if seed else secrets.randbits(64)
    return position.suggest(seat, level, luck)


def may_answer(table: Table, moment: Moment) -> list[int]:
    """The people at the table who could still answer the latest move out of turn, as by calling muggins."""
    position = table.position
    if not position.history or not position.history[-1].events:
        return []
    present = (seat for user, seat in table.people.items() if moment.is_present(user))
    not_passed = (seat for seat in present if table.seats[seat].continued_at < len(table.log))
    return [seat for seat in not_passed if seat not in table.waiting and position.legal_moves(seat)]


def ready_at(table: Table, number: int, moment: Moment) -> float:
    """Now, unless that would take someone's chance to answer. They have a minute from each tap."""
    if not (watching := may_answer(table, moment)):
        return moment.now
    wait = table.seats[number].wait
    since = wait.since if wait else moment.now
    tapped = max(moment.seen[table.seats[seat].user or 0] for seat in watching)
    return min(max(since, tapped) + _COURTESY, since + _LONGEST_COURTESY)
