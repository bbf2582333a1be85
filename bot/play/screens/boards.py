"""Which board a panel shows, and how a control says so."""

from collections.abc import Callable
from zlib import crc32

from bot.chat.parts import control
from bot.games.presenter import Path
from bot.play.model import plans
from bot.play.model.playing import Decision, Stale, check_seat
from bot.play.model.table import Table

_ON = "on"  # with the board's number, the first two steps of a control in a game played all at once
_RECENT = 12  # moves


def digest(table: Table, decision: Decision) -> int:
    """Of how a decision came about, as far as its player knows, to tell it from one that a restore lost."""
    history = table.position.history[: decision.number]
    known = [played.events for played in history if played.events or played.seat == decision.seat]
    return crc32(repr((len(known), known[-_RECENT:])).encode())


def step_controls(table: Table, decision: Decision) -> Callable[[str, Path], str]:
    """Makes a decision's controls, each from a verb and a path."""
    mark, on = digest(table, decision), (_ON, decision.board) if table.position.setup.at_once else ()
    return lambda verb, path: control(verb, table.id, decision.seat, mark, *on, *path)


def read_steps(table: Table, user: int, seat: int, mark: int, steps: Path) -> tuple[Decision, Path]:
    """Refuses a control unless it is this user's, and was drawn for their decision as it stands."""
    check_seat(table, user, seat)
    board = 0
    if steps[:1] == (_ON,):
        if len(steps) < 2 or steps[1] not in map(str, range(len(table.position.boards))):
            raise Stale
        board, steps = int(steps[1]), steps[2:]
    decision = Decision.current(table.position, seat, board)
    if mark != digest(table, decision):
        raise Stale
    return decision, steps


def in_play(table: Table) -> list[int]:
    return [number for number, board in enumerate(table.position.boards) if board.waiting]


def after(table: Table, board: int) -> int | None:
    """The next board that is still being played, if there is another."""
    others = [each for each in in_play(table) if each != board]
    later = [each for each in others if each > board]
    return min(later or others, default=None)


def most_wanted(table: Table, seat: int) -> int:
    """The board that has waited longest for a player; after the last, each that has a plan to ask for."""
    position, live = table.position, in_play(table)
    if len(live) < 2:
        return live[0] if live else position.latest
    last_moves = {played.board: at for at, played in enumerate(position.history)}
    awaiting = sorted(position.awaiting(seat), key=lambda board: last_moves.get(board, -1))
    if position.latest in awaiting and position.history and position.history[-1].seat == seat:
        return position.latest  # their turn there goes on
    planned = plans.due(table, seat)
    wanted = sorted(awaiting, key=lambda board: board in planned)
    wanted += [board for board in live if plans.next_offer(table, seat, board)]
    return wanted[0] if wanted else max(live, key=lambda board: last_moves.get(board, -1))
