"""Why one Ziggurat move, Y, is better than another, X.

Making change leaves choices to come, so a turn can end in several ways. Each move's likely ending picks the
reasons. One is told as a fact only if every ending bears it out.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bot.games.card_words import cards_of
from bot.games.presenter import Reason, Scene
from bot.games.ziggurat.words import (
    COLOUR_NAMES,
    COLOURED,
    POWERS,
    pips_words,
    tower_of,
)
from render.language import lazy, tr, trn
from rules.cards import EXCUSE, Cards
from rules.game import Move, replaced
from rules.ziggurat.combat import blocks
from rules.ziggurat.computer.guessing import imagine
from rules.ziggurat.moves import DRAW, TAKE, legal_moves, read_attack, read_cards
from rules.ziggurat.queue import spent_by
from rules.ziggurat.state import HAND, Attack, Board, Change, Crumble, Hit, State, View
from rules.ziggurat.towers import BLACK, BLUE, GREEN, RED, YELLOW, skyline
from rules.ziggurat.turn import apply

_WORTH = {BLUE: 4, RED: 3.5, BLACK: 3.5, GREEN: 2, YELLOW: 1.5}  # of each power, roughly in points
_PIP, _CARD, _EXCUSE, _OUT = 1, 0.5, 2.5, 20  # roughly in points, to choose among the reasons


class Endings(NamedTuple):
    """How a turn can end: if any attack lands, and before any rival pays for an empty pile."""

    boards: list[Board]
    blockable: bool = False

    @property
    def likely(self) -> Board:
        """Each choice leaves the chooser most powers, or a rival fewest."""
        return self.boards[0]

    def called(self, letter: str) -> str:
        return tr("{letter}, unless blocked,", letter=letter) if self.blockable else letter


def _powers(board: Board, seat: int) -> set[str]:
    return _WORTH.keys() & skyline(board.towers[seat])


def _endings(state: State, seat: int, move: Move) -> Endings:
    """For `seat`, whoever makes this move."""
    state, _ = apply(state, state.board.awaited or 0, move)
    board, task = state.board, state.board.task
    if isinstance(task, Attack):
        return _endings(state, seat, TAKE)._replace(blockable=True)
    if not (isinstance(task, Change) or (isinstance(task, Crumble) and task.seat == seat)):
        return Endings([board])
    owner = task.owner if isinstance(task, Change) else seat
    ways = [_endings(state, seat, each) for each in legal_moves(View(board, task.seat, ()))]
    is_own = task.seat == owner
    ways.sort(key=lambda way: sum(_WORTH[each] for each in _powers(way.likely, owner)), reverse=is_own)
    return Endings([end for way in ways for end in way.boards], ways[0].blockable)


def reasons(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    view, seat = scene.view, scene.view.seat or 0
    start = imagine(view, Random(0))  # no fact below depends on the hidden cards
    before, x, y = _untouched(view.board), _endings(start, seat, worse), _endings(start, seat, better)

    yield from _own_towers(before, x, y, seat, is_unblocked=worse == TAKE)
    for rival in range(view.board.setup.players):
        if rival != seat:
            yield from _their_colours(before, x, y, rival, scene.who(rival))
            yield from _their_pips(before, x, y, rival, scene.who(rival))
            yield from _their_losses(before, x, y, rival, scene.who(rival))
    if better.startswith("attack"):
        yield from _better_hit(scene, x, y, read_attack(view.board, seat, better))
    if better == DRAW:
        drawn, left = HAND - len(view.hand), len(view.hand) - len(_spent(worse))
        if x.blockable and drawn <= view.board.pile_size and _may_hold_a_block(view, worse):
            who = scene.who(read_attack(view.board, seat, worse).owner)
            yield Reason(
                _PIP,
                trn(
                    "{who} could block X, and Y draws {count} card.",
                    "{who} could block X, and Y draws {count} cards.",
                    drawn,
                    who=who,
                ),
            )
        elif left <= 1 and BLACK in _powers(x.likely, seat):
            yield Reason(
                _PIP,
                trn(
                    "X left you {count} card to block with.", "X left you {count} cards to block with.", left
                ),
            )
    elif worse != DRAW:
        if EXCUSE in _spent(worse) and EXCUSE not in _spent(better):
            yield Reason(_EXCUSE, tr("X spent the Excuse, which can stop any attack or make one sure."))
        spare = len(_spent(worse)) - len(_spent(better))
        yield Reason(
            _CARD * spare,
            trn(
                "X spent {cards}: {count} more card than Y.",
                "X spent {cards}: {count} more cards than Y.",
                spare,
                cards=cards_of(_spent(worse)),
            ),
        )


def _untouched(board: Board) -> Board:
    """While change is being made, the tower as it was before the hit."""
    if not isinstance(board.task, Change) or not isinstance(hit := board.recent[-1], Hit):
        return board
    towers = replaced(board.towers[hit.owner], hit.tower, hit.before)
    return board._replace(towers=replaced(board.towers, hit.owner, towers), tasks=())


def _spent(move: Move) -> Cards:
    match move.split():
        case ["attack", *_]:
            return spent_by(move)
        case ["defend" | "remodel", codes, *_]:
            return read_cards(codes)
    return ()


def _may_hold_a_block(view: View, move: Move) -> bool:
    """Whether the cards that are still unseen leave the target's owner any."""
    board, attack = view.board, read_attack(view.board, view.seat or 0, move)
    unseen = tuple(card for card in board.back_of if card not in view.hand + board.discards)
    return any(
        Counter(board.back_of[card] for card in cards) <= Counter(board.backs[attack.owner])
        for cards in blocks(unseen, attack.card, attack.colour, board.tens)
    )


def _is_settled(move: Endings, seat: int, shade: str) -> bool:
    """Whether a seat has a power in every ending, or in none."""
    return len({shade in _powers(end, seat) for end in move.boards}) == 1


def _pips_of(board: Board, seat: int, shade: str) -> int:
    """On top of a tower or beneath."""
    return sum(each.size for tower in board.towers[seat] for each in tower if each.colour == shade)


def _own_towers(before: Board, x: Endings, y: Endings, seat: int, is_unblocked: bool) -> Iterator[Reason]:
    low, high = x.likely, y.likely
    for shade in sorted(_powers(high, seat) - _powers(low, seat)):
        if shade not in _powers(before, seat) and _is_settled(y, seat, shade):
            said = lazy("Y gives you a {coloured} tower, which {power}.")
        elif shade not in _powers(before, seat):
            said = lazy("Y could give you a {coloured} tower, which {power}.")
        elif not _is_settled(x, seat, shade):
            said = lazy("X risked your last {coloured} tower, which {power}.")
        elif is_unblocked:
            said = lazy("X let them take your last {coloured} tower, which {power}.")
        else:
            said = lazy("X cost you your last {coloured} tower, which {power}.")
        yield Reason(_WORTH[shade], said(coloured=COLOURED[shade], power=POWERS[shade]))
    if high.is_in(seat) and not any(end.is_in(seat) for end in x.boards):
        yield Reason(_OUT, tr("X put you out of the game."))
    # The tower chosen to pay for an empty pile may be a fourth, which can take the fifth with it.
    if all(len({end.pips(seat) for end in move.boards}) == 1 for move in (x, y)):
        saved = high.pips(seat) - low.pips(seat)
        lowered = {
            at for end in x.boards for at in range(5) if end.height(seat, at) < before.height(seat, at)
        }
        if len(lowered) == 1:  # or the choice of tower is still to come
            yield Reason(
                _PIP * saved,
                trn(
                    "X lowers your tower {number}, and Y saves {count} pip.",
                    "X lowers your tower {number}, and Y saves {count} pips.",
                    saved,
                    number=min(lowered) + 1,
                ),
            )


def _their_colours(before: Board, x: Endings, y: Endings, rival: int, who: str) -> Iterator[Reason]:
    for shade in sorted(_powers(x.likely, rival) - _powers(y.likely, rival)):
        move, letter = (y, "Y") if shade in _powers(before, rival) else (x, "X")
        if move is y and _is_settled(y, rival, shade):
            said = lazy("{move} would have taken {who}’s last {coloured} tower, which {power}.")
        elif move is y:
            said = lazy("{move} could have taken {who}’s last {coloured} tower, which {power}.")
        elif _is_settled(x, rival, shade):
            said = lazy("{move} gives {who} a {coloured} tower, which {power}.")
        else:
            said = lazy("{move} could give {who} a {coloured} tower, which {power}.")
        words = said(move=move.called(letter), who=who, coloured=COLOURED[shade], power=POWERS[shade])
        yield Reason(_WORTH[shade], words)


def _their_pips(before: Board, x: Endings, y: Endings, rival: int, who: str) -> Iterator[Reason]:
    for shade, weight in _WORTH.items():
        was, left_low, left = (_pips_of(board, rival, shade) for board in (before, x.likely, y.likely))
        if left >= min(was, left_low) or (not left and shade in _powers(before, rival)):
            continue
        is_sure = {_pips_of(end, rival, shade) for end in y.boards} == {left}
        if left and is_sure:
            said = lazy("{move} would have left {who} only {pips} of {colour}, which {power}.")
        elif left:
            said = lazy("{move} could have left {who} only {pips} of {colour}, which {power}.")
        elif is_sure:
            said = lazy("{move} would have taken {who}’s last hidden {colour}, which {power}.")
        else:
            said = lazy("{move} could have taken {who}’s last hidden {colour}, which {power}.")
        parts = {"pips": pips_words(left), "colour": COLOUR_NAMES[shade], "power": POWERS[shade]}
        yield Reason(weight / 2, said(move=y.called("Y"), who=who, **parts))


def _their_losses(before: Board, x: Endings, y: Endings, rival: int, who: str) -> Iterator[Reason]:
    low, high = x.likely, y.likely
    if (given := low.points[rival] - high.points[rival]) > 0 and (attack := before.attack):
        yield Reason(
            given + _PIP,
            trn(
                "X let your tower {number} fall, which gave {who} {count} point.",
                "X let your tower {number} fall, which gave {who} {count} points.",
                given,
                number=attack.tower + 1,
                who=who,
            ),
        )
    if low.is_in(rival) and not high.is_in(rival):
        yield Reason(_OUT, tr("{move} would have put {who} out.", move=y.called("Y"), who=who))


def _better_hit(scene: Scene[View], x: Endings, y: Endings, attack: Attack) -> Iterator[Reason]:
    before, low, high, seat, rival = scene.view.board, x.likely, y.likely, attack.seat, attack.owner
    move, tower = y.called("Y"), tower_of(scene, rival, attack.tower, None)
    if (gained := high.points[seat] - low.points[seat]) > 0:
        prize = high.points[seat] - before.points[seat]
        yield Reason(
            gained + _PIP,
            trn(
                "{move} would have toppled {tower} for {count} point.",
                "{move} would have toppled {tower} for {count} points.",
                prize,
                move=move,
                tower=tower,
            ),
        )
    # With tasks left, the rival has still to pay for X's empty pile.
    if before.setup.players == 2 and high.is_in(rival) and not low.tasks:
        more = low.pips(rival) - high.pips(rival)
        yield Reason(
            _PIP * more,
            trn(
                "{move} would have hit {tower}, for {count} more pip than X.",
                "{move} would have hit {tower}, for {count} more pips than X.",
                more,
                move=move,
                tower=tower,
            ),
        )
