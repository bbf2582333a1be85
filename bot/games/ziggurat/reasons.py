"""Why one Ziggurat move, Y, is better than another, X. An attack is taken to land."""

from collections.abc import Iterator
from random import Random

from bot.games.presenter import Reason, Scene
from bot.games.ziggurat.powers import POWERS
from render.text import counted
from rules.cards import EXCUSE
from rules.game import Move
from rules.ziggurat.computer.guessing import imagine
from rules.ziggurat.moves import DRAW, TAKE, legal_moves, read_attack
from rules.ziggurat.state import HAND, Attack, Board, Change, State, View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, RED, YELLOW, skyline
from rules.ziggurat.turn import apply, may_defend

# Roughly in points, to choose among the reasons.
_POWERS = {BLUE: 4, RED: 3.5, BLACK: 3.5, GREEN: 2, YELLOW: 1.5}
_PIP, _CARD, _EXCUSE, _OUT = 1, 0.5, 1.5, 20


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


def reasons(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    view, before, seat = scene.view, scene.view.board, scene.view.seat or 0
    start = imagine(view, Random(0))  # no fact below depends on the hidden cards
    after_worse, after_better = _landed(start, worse), _landed(start, better)
    low, high, y = after_worse.board, after_better.board, f"Y{_if_it_lands(view, better)}"

    if (gained := high.points[seat] - before.points[seat]) > 0:
        yield Reason(
            high.points[seat] - low.points[seat] + (_PIP if low.points[seat] == before.points[seat] else 0),
            f"{y} would have toppled a tower for {counted(gained, 'point')}.",
        )
    for shade in sorted(_powers(high, seat) - _powers(low, seat)):
        did = f"X cost you your last {shade}" if shade in _powers(before, seat) else f"Y gives you a {shade}"
        yield Reason(_POWERS[shade], f"{did} tower, which {POWERS[shade]}.")
    if before.is_in(seat) and high.is_in(seat) and not low.is_in(seat):
        yield Reason(_OUT, "X put you out of the game.")
    saved = high.pips(seat) - low.pips(seat)
    yield Reason(_PIP * saved, f"Y saves {counted(saved, 'pip')} of your towers.")

    for rival in range(before.setup.players):
        if rival != seat:
            yield from _against(scene, rival, y, low, high)

    if better == DRAW and _if_it_lands(view, worse):
        yield Reason(
            _PIP, f"X could be blocked, and Y draws {counted(HAND - len(view.hand), 'card')} for certain."
        )
    elif (
        better == DRAW
        and worse.startswith("attack")
        and len(view.hand) <= 2
        and BLACK in _powers(before, seat)
    ):
        yield Reason(_PIP, f"X left you {counted(len(after_worse.hands[seat]), 'card')} to block with.")
    if DRAW in (worse, better):
        return
    held_low, held_high = after_worse.hands[seat], after_better.hands[seat]
    if EXCUSE in held_high and EXCUSE not in held_low:
        yield Reason(_EXCUSE, "X spent the Excuse, which can stop any attack or make one sure.")
    spare = len(held_high) - len(held_low)
    yield Reason(_CARD * spare, f"X spent {counted(spare, 'more card')} than Y.")


def _against(scene: Scene[View], rival: int, y: str, low: Board, high: Board) -> Iterator[Reason]:
    before, who = scene.view.board, scene.who(rival)
    if low.is_in(rival) and not high.is_in(rival):
        yield Reason(_OUT, f"{y} would have put {who} out.")
    for shade in sorted(_powers(low, rival) - _powers(high, rival)):
        if shade in _powers(before, rival):
            yield Reason(
                _POWERS[shade], f"{y} would have taken {who}’s last {shade} tower, which {POWERS[shade]}."
            )
        else:
            yield Reason(_POWERS[shade], f"X gave {who} a {shade} tower, which {POWERS[shade]}.")
    for shade, weight in _POWERS.items():
        was, left_low, left_high = (_pips_of(board, rival, shade) for board in (before, low, high))
        if left_high < min(was, left_low) and (left_high or shade not in _powers(before, rival)):
            did = (
                f"left {who} only {counted(left_high, 'pip')} of"
                if left_high
                else f"taken {who}’s last hidden"
            )
            yield Reason(weight / 2, f"{y} would have {did} {shade}, which {POWERS[shade]}.")
    if given := low.points[rival] - high.points[rival]:
        yield Reason(given + _PIP, f"X let the tower fall, which gave {who} {counted(given, 'point')}.")
    dealt_low, dealt_high = (before.pips(rival) - each.pips(rival) for each in (low, high))
    if before.setup.players == 2:
        yield Reason(
            _PIP * (dealt_high - dealt_low),
            f"{y} would have knocked off {counted(dealt_high, 'pip')}, and X {dealt_low or 'none'}.",
        )
