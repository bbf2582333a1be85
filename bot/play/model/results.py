"""Who placed where, and whether it counts."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from bot.play.model.table import Entry, MadeBy, Result, Table, Unrated
from rules.computer import Level
from rules.position import Position

_REAL_GAME = 3  # moves a seat, on average, before which a resignation leaves the game unrated
_ENOUGH = 10  # own moves, after which someone who resigns has taken part, however long the game was


class Performance(NamedTuple):
    """How one person played, for their rating and stats."""

    team: int
    resigned: bool
    best_play: int
    seconds: float | None  # their median time for a move
    versus: Level | None  # the strongest computer that they played against


def places(table: Table) -> tuple[Result, ...]:
    placed = ranked(table.position, [seat.resigned for seat in table.seats])
    return tuple(each._replace(took_part=_took_part(table, each.seat)) for each in placed)


def ranked(position: Position, resigned: Sequence[int]) -> tuple[Result, ...]:
    """By score, with those who resigned sharing last place. `resigned` is as on each Seat."""
    scores = position.stopped().scores
    keys = [(0, 0) if order else (1, score) for order, score in zip(resigned, scores, strict=True)]
    teams = position.game.teams(position.setup)
    team_keys = [max(keys[number] for number in team) for team in teams]
    ranks = [1 + sum(other > key for other in team_keys) for key in keys]
    outcome = position.outcome
    by_rules = outcome is not None and not any(resigned[number] for number in outcome.winners)
    return tuple(
        Result(number, score, rank, number in outcome.winners if outcome and by_rules else rank == 1)
        for number, (score, rank) in enumerate(zip(scores, ranks, strict=True))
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
    if any(seat.owner is None for seat in table.seats):
        return Unrated.COMPUTER
    if 2 * sum(entry.by is MadeBy.TIME_UP for entry in table.log) > len(table.log):
        return Unrated.PLAYED_OUT
    if table.position.outcome is None and len(_decisions(table)) < _REAL_GAME * len(table.seats):
        return Unrated.ENDED_EARLY
    return None


def _has_more_to_play(position: Position, seat: int, moves: int) -> bool:
    """Whether a seat would have had more than so many moves, had computers played the game on."""
    while position.waiting and moves >= 0:
        mover = position.waiting[0]
        position = position.play(mover, position.suggest(mover, Level.NORMAL, seed=0))
        if mover == seat:
            moves -= 1
    return moves < 0


def _took_part(table: Table, number: int) -> bool:
    made_by = [entry.by for entry in _decisions(table) if entry.seat == number]
    own = sum(by in (MadeBy.PLAYER, MadeBy.PLAN) for by in made_by)
    if table.seats[number].resigned and own < _ENOUGH and _has_more_to_play(table.position, number, own):
        return False
    if own == 0 and MadeBy.TIME_UP in made_by:
        return False
    return own >= sum(by in (MadeBy.STAND_IN, MadeBy.COMPUTER) for by in made_by)


def _best_play(table: Table, number: int) -> int:
    """Of those that the seat's player made, and no computer for them."""
    best, is_own = 0, True
    for entry, played in zip(table.log, table.position.history, strict=True):
        if entry.seat == number and entry.by is not MadeBy.FORCED:
            is_own = entry.by in (MadeBy.PLAYER, MadeBy.PLAN)
        scored = (each for event in played.events for each in table.rules.scored(event))
        best = max([best, *(points for seat, points in scored if seat == number and is_own)])
    return best


def performance(table: Table, number: int) -> Performance:
    teams = table.rules.teams(table.position.setup)
    team = next(at for at, members in enumerate(teams) if number in members)
    own = (entry for entry in table.log if entry.seat == number and entry.by is MadeBy.PLAYER)
    times = [entry.seconds for entry in own if entry.seconds is not None]
    rivals = [seat for at, seat in enumerate(table.seats) if seat.owner is None and at not in teams[team]]
    versus = max((seat.level for seat in rivals if seat.level), key=list(Level).index, default=None)
    resigned, seconds = bool(table.seats[number].resigned), median(times) if times else None
    return Performance(team, resigned, _best_play(table, number), seconds, versus)


def is_between_people(table: Table) -> bool:
    return sum(seat.owner is not None for seat in table.seats) > 1
