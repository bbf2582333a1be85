"""Who placed where, and whether it counts."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from bot.limits import Refusal
from bot.tables.daily import day_ends
from bot.tables.model import Entry, MadeBy, Result, Status, Table, Unrated
from bot.text import when
from rules.computer import Level
from rules.position import Position

_REAL_GAME = 3  # moves a seat, on average, before which a resignation leaves the game unrated


class Performance(NamedTuple):
    """How one person played, for their stats."""

    team: int
    may_gain: bool  # not if the stand-in made most of their moves
    best_play: int
    seconds: float | None  # their median time for a move
    versus: Level | None  # the strongest computer that they played against


def places(table: Table) -> tuple[Result, ...]:
    return ranked(table.position, [seat.resigned for seat in table.seats])


def ranked(position: Position, resigned: Sequence[int]) -> tuple[Result, ...]:
    """By score, with those who resigned last, and the first of them lowest. `resigned` is as on each Seat."""
    keys = [
        (0, order) if order else (1, score) for order, score in zip(resigned, position.scores, strict=True)
    ]
    teams = position.game.teams(position.setup)
    team_keys = [max(keys[number] for number in team) for team in teams]
    ranks = [1 + sum(other > key for other in team_keys) for key in keys]
    outcome = position.outcome
    by_rules = outcome is not None and not any(resigned[number] for number in outcome.winners)
    return tuple(
        Result(number, score, rank, number in outcome.winners if outcome and by_rules else rank == 1)
        for number, (score, rank) in enumerate(zip(position.scores, ranks, strict=True))
    )


def _decisions(table: Table) -> list[Entry]:
    """The moves, less those that nobody was waiting for, such as a changed pick."""
    return [entry for entry in table.log if entry.by is not MadeBy.PLAYER or entry.seconds is not None]


def why_unrated(table: Table) -> Unrated | None:
    """What in the game itself keeps it from moving ratings."""
    if table.unrated is Unrated.BY_CHOICE:
        return Unrated.BY_CHOICE
    if len(table.seats) == 1:
        return Unrated.SOLITAIRE
    if any(seat.user is None for seat in table.seats):
        return Unrated.COMPUTER
    if table.position.outcome is None and len(_decisions(table)) < _REAL_GAME * len(table.seats):
        return Unrated.ENDED_EARLY
    return None


def performance(table: Table, number: int) -> Performance:
    position = table.position
    teams = position.game.teams(position.setup)
    team = next(at for at, members in enumerate(teams) if number in members)
    entries = [entry for entry in _decisions(table) if entry.seat == number]
    own = [entry for entry in entries if entry.by in (MadeBy.PLAYER, MadeBy.PLAN)]
    times = [entry.seconds for entry in own if entry.by is MadeBy.PLAYER and entry.seconds is not None]
    plays = [
        points
        for played in position.history
        for event in played.events
        for seat, points in position.game.scored(event)
        if seat == number
    ]
    rivals = [seat for at, seat in enumerate(table.seats) if seat.user is None and at not in teams[team]]
    return Performance(
        team=team,
        may_gain=sum(entry.by is MadeBy.STAND_IN for entry in entries) <= len(own),
        best_play=max(plays, default=0),
        seconds=median(times) if times else None,
        versus=max((seat.level for seat in rivals if seat.level), key=list(Level).index, default=None),
    )


def check_revealed(table: Table, now: float) -> None:
    """The one gate to a game's secrets: refuse unless anyone may see all of it."""
    if table.status is not Status.FINISHED:
        raise Refusal("That is only for games that were played to a result.")
    if table.day and (ends := day_ends(table.day)) > now:
        raise Refusal(f"A daily deal stays hidden until its day is over, {when(ends)}.")
    if table.replayed is None:
        raise Refusal("This game's moves no longer replay, so it can't be shown. Its result still stands.")
