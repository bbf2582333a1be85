"""Why one Ziggurat move, Y, is better than another, X. An attack is taken to land."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bot.games.presenter import Reason, Scene
from bot.games.ziggurat.powers import POWERS
from render.text import counted
from rules.cards import EXCUSE
from rules.game import Move, replaced
from rules.ziggurat.computer.guessing import imagine
from rules.ziggurat.moves import DRAW, TAKE, legal_moves, read_attack
from rules.ziggurat.state import HAND, Attack, Board, Change, Hit, State, View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, RED, YELLOW, skyline
from rules.ziggurat.turn import apply, may_defend

# Roughly in points, to choose among the reasons.
_POWERS = {BLUE: 4, RED: 3.5, BLACK: 3.5, GREEN: 2, YELLOW: 1.5}
_PIP, _CARD, _EXCUSE, _OUT = 1, 0.5, 2.5, 20


def _powers(board: Board, seat: int) -> set[str]:
    return _POWERS.keys() & skyline(board.towers[seat])


def _pips_of(board: Board, seat: int, shade: str) -> int:
    """On top of a tower or beneath."""
    return sum(each.size for tower in board.towers[seat] for each in tower if each.colour == shade)


def _landed(state: State, move: Move) -> State:
    """After a move and any change, in the colour that leaves oneself most powers, or a rival fewest."""
    state, _ = apply(state, state.board.awaited or 0, move)
    board, task = state.board, state.board.task
    if isinstance(task, Attack):
        return _landed(state, TAKE)
    if not isinstance(task, Change):
        return state
    ends = [_landed(state, each) for each in legal_moves(View(board, task.seat, ()))]
    choose = max if task.seat == task.owner else min
    return choose(ends, key=lambda end: sum(_POWERS[each] for each in _powers(end.board, task.owner)))


def _if_it_lands(view: View, move: Move) -> str:
    if not move.startswith("attack"):
        return ""
    board = view.board
    attack = read_attack(board, view.seat or 0, move)
    blockable = may_defend(attack, board.towers[attack.owner], board.hand_size(attack.owner))
    return ", unless blocked," if blockable else ""


def _untouched(board: Board) -> Board:
    """While change is being made, the tower as it was before the hit."""
    if not isinstance(board.task, Change) or not isinstance(hit := board.recent[-1], Hit):
        return board
    towers = replaced(board.towers[hit.owner], hit.tower, hit.before)
    return board._replace(towers=replaced(board.towers, hit.owner, towers), tasks=())


class _Boards(NamedTuple):
    before: Board
    low: Board  # after X
    high: Board  # after Y


def reasons(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    view, seat = scene.view, scene.view.seat or 0
    start = imagine(view, Random(0))  # no fact below depends on the hidden cards
    after_worse, after_better = _landed(start, worse), _landed(start, better)
    boards = _Boards(_untouched(view.board), after_worse.board, after_better.board)
    x, y = f"X{_if_it_lands(view, worse)}", f"Y{_if_it_lands(view, better)}"

    yield from _own_towers(boards, seat, y, "let them take" if worse == TAKE else "cost you")
    for rival in range(view.board.setup.players):
        if rival != seat:
            yield from _their_towers(boards, rival, scene.who(rival), x, y)
    held_low, held_high = after_worse.hands[seat], after_better.hands[seat]
    if better == DRAW and _if_it_lands(view, worse):
        yield Reason(_PIP, f"X could be blocked, and Y draws {counted(HAND - len(view.hand), 'card')}.")
    elif better == DRAW and len(held_low) <= 1 and BLACK in _powers(boards.low, seat):
        yield Reason(_PIP, f"X left you {counted(len(held_low), 'card')} to block with.")
    if DRAW not in (worse, better):
        if EXCUSE in held_high and EXCUSE not in held_low:
            yield Reason(_EXCUSE, "X spent the Excuse, which can stop any attack or make one sure.")
        spare = len(held_high) - len(held_low)
        yield Reason(_CARD * spare, f"X spent {counted(spare, 'more card')} than Y.")


def _own_towers(boards: _Boards, seat: int, y: str, lost: str) -> Iterator[Reason]:
    before, low, high = boards
    if (gained := high.points[seat] - low.points[seat]) > 0:
        prize = counted(high.points[seat] - before.points[seat], "point")
        yield Reason(gained + _PIP, f"{y} would have toppled a tower for {prize}.")
    for shade in sorted(_powers(high, seat) - _powers(low, seat)):
        did = f"X {lost} your last {shade}" if shade in _powers(before, seat) else f"Y gives you a {shade}"
        yield Reason(_POWERS[shade], f"{did} tower, which {POWERS[shade]}.")
    if high.is_in(seat) and not low.is_in(seat):
        yield Reason(_OUT, "X put you out of the game.")
    saved = high.pips(seat) - low.pips(seat)
    yield Reason(_PIP * saved, f"Y saves {counted(saved, 'pip')} of your towers.")


def _their_towers(boards: _Boards, rival: int, who: str, x: str, y: str) -> Iterator[Reason]:
    before, low, high = boards
    if low.is_in(rival) and not high.is_in(rival):
        yield Reason(_OUT, f"{y} would have put {who} out.")
    for shade in sorted(_powers(low, rival) - _powers(high, rival)):
        did = (
            f"{y} would have taken {who}’s last" if shade in _powers(before, rival) else f"{x} gives {who} a"
        )
        yield Reason(_POWERS[shade], f"{did} {shade} tower, which {POWERS[shade]}.")
    for shade, weight in _POWERS.items():
        was, left_low, left_high = (_pips_of(board, rival, shade) for board in boards)
        if left_high < min(was, left_low) and (left_high or shade not in _powers(before, rival)):
            did = (
                f"left {who} only {counted(left_high, 'pip')} of"
                if left_high
                else f"taken {who}’s last hidden"
            )
            yield Reason(weight / 2, f"{y} would have {did} {shade}, which {POWERS[shade]}.")
    if given := low.points[rival] - high.points[rival]:
        yield Reason(given + _PIP, f"X let the tower fall, which gave {who} {counted(given, 'point')}.")
    if before.setup.players == 2:
        more = low.pips(rival) - high.pips(rival)
        yield Reason(_PIP * more, f"{y} would have knocked off {counted(more, 'more pip')} than X.")
