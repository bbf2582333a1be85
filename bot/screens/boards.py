"""Which board a panel shows, and how a control says so."""

from bot.games.presenter import Path
from bot.screens.controls import control
from bot.tables import plans
from bot.tables.model import Table
from bot.tables.play import Decision, Stale

_ON = "on"  # with the board's number, the first two steps of a control in a game played all at once


def step_control(verb: str, table: Table, decision: Decision, path: Path) -> str:
    on = (_ON, decision.board) if table.position.setup.at_once else ()
    return control(verb, table.id, decision.seat, decision.number + table.renumbered, *on, *path)


def read_steps(table: Table, seat: int, number: int, steps: Path) -> tuple[Decision, Path]:
    # Since a restore, a number in the old series could be from the moves that were lost.
    if len(table.log) != table.restored_moves or number >= table.renumbered:
        number -= table.renumbered
    if steps[:1] != (_ON,):
        return Decision(seat, number), steps
    known = [str(board) for board in range(len(table.position.boards))]
    if len(steps) < 2 or steps[1] not in known:
        raise Stale
    return Decision(seat, number, int(steps[1])), steps[2:]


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
