"""Which cards and towers a step picks out in the Ziggurat picture, and what it shows in words."""

from collections.abc import Mapping

from bot.games.card_words import hand_aloud
from bot.games.presenter import Path, Pictures, Scene
from bot.games.ziggurat.prompts import EACH, KEEP
from bot.games.ziggurat.words import COLOUR_NAMES
from bot.text import isolated
from render.language import tr, trc
from render.palette import GOLD, MARKER
from render.ziggurat import picture
from render.ziggurat.picture import Focus, Marked
from render.ziggurat.towers import Plot
from rules.cards import EXCUSE
from rules.game import Move
from rules.planner import PLAN
from rules.ziggurat.combat import DAMAGE
from rules.ziggurat.moves import DRAW, can_hit, read_cards, read_target
from rules.ziggurat.planner import COLOUR, ROUTINE, coming_change
from rules.ziggurat.queue import QUEUE, move_of, queued, spent_by, target_of
from rules.ziggurat.state import Attack, Board, Change, View
from rules.ziggurat.towers import COLOURS, Pyramid, Tower, colour, damaged


class ZigguratPictures(Pictures[View]):
    def draw(self, scene: Scene[View], path: Path = ()) -> bytes:
        return picture.draw(scene.view, scene.look, _focus(scene.view, path), _queue(scene))

    def draw_moves(self, scene: Scene[View], moves: Mapping[str, Move]) -> bytes:
        view = scene.view._replace(board=scene.view.board._replace(recent=()))
        return picture.draw(view, scene.look, Focus(), [_marked(view, *each) for each in moves.items()])

    def alt(self, scene: Scene[View]) -> str:
        board, _, hand = scene.view
        names = map(isolated, scene.look.names)
        towers = " ".join(f"{name}: {_skyline(board, seat)}." for seat, name in enumerate(names))
        key = tr("Each wizard's towers, by number, colour and pips.")
        return f"{key} {towers} {hand_aloud(hand)}".strip()


def _skyline(board: Board, seat: int) -> str:
    if not board.is_in(seat):
        return trc("a wizard", "out")
    standing = [at for at in range(5) if board.height(seat, at)]
    tops = {
        at: "?" if board.owed(seat, at) else COLOUR_NAMES[colour(board.towers[seat][at])] for at in standing
    }
    return ", ".join(f"#{at + 1} {top} {board.height(seat, at)}" for at, top in tops.items())


def _queue(scene: Scene[View]) -> list[Marked]:
    moves = enumerate((move_of(turn.words) for turn in queued(scene.plans)), 1)
    attacks = {str(order): move for order, move in moves if move != DRAW}
    return [
        Marked(order, spent_by(move), target_of(move), note=trc("picture", "plan"))
        for order, move in attacks.items()
    ]


def _marked(view: View, letter: str, move: Move) -> Marked:
    seat = view.seat or 0
    match move.split(), view.board.task:
        case ["attack", *_], _:
            return Marked(letter, spent_by(move), target_of(move))
        case ["remodel", codes, number, _], _:
            return Marked(letter, read_cards(codes), (seat, int(number) - 1))
        case ["defend" | "remodel", codes, *_], _:
            return Marked(letter, read_cards(codes), None)
        case ["crumble", number], _:
            return Marked(letter, (), (seat, int(number) - 1))
        case _, Attack(owner=owner, tower=at) | Change(owner=owner, tower=at):
            return Marked(letter, (), (owner, at))
    return Marked(letter, (), None)


def _focus(view: View, path: Path) -> Focus:
    """The cards and towers that the steps so far have picked out."""
    board, seat, task = view.board, view.seat or 0, view.board.task
    match path:
        case ("plan", shade) if shade in COLOURS and (coming := coming_change(board)) and board.attack:
            change = coming[0]
            return _topped(change.owner, change.tower, board.damage(board.attack).left, change.size, shade)
        case ("plan", key, *given) if key == EACH and len(given) < 5:
            at = len(given)
            return Focus((), {(seat, at): Plot(board.towers[seat][at], board.owed(seat, at), GOLD)})
        case ("queue", code, *rest) if code != DRAW:
            return _attacking(board, seat, code, rest)
        case ("change", shade) if isinstance(task, Change):
            return _topped(task.owner, task.tower, board.towers[task.owner][task.tower], task.size, shade)
        case ("change",) if isinstance(task, Change):
            return Focus(heaps={task.size: board.scrapyard[task.size - 1]})
        case ("crumble", number):
            return Focus((), _hit(board, seat, int(number) - 1, 1))
        case ("take",) if isinstance(task, Attack):
            return Focus((), _hit(board, seat, task.tower, DAMAGE[task.card]))
        case ("remodel", *rest):
            return _remodelling(board, seat, tuple(rest))
        case (codes, *rest) if codes not in (PLAN, QUEUE, COLOUR, ROUTINE, "change", "crumble", DRAW):
            if task:
                return Focus(read_cards(codes), _paying(board, seat, rest))
            return _attacking(board, seat, codes, rest)
    return Focus()


def _hit(board: Board, owner: int, at: int, damage: int) -> dict[tuple[int, int], Plot]:
    left, _, change = damaged(board.towers[owner][at], damage)
    return {(owner, at): Plot(left, change, MARKER, min(damage, board.height(owner, at)))}


def _topped(owner: int, at: int, below: Tower, size: int, shade: str) -> Focus:
    return Focus((), {(owner, at): Plot((*below, Pyramid(size, shade)), ring=GOLD)})


def _remodelling(board: Board, seat: int, path: Path) -> Focus:
    if not path:
        sizes = sorted({tower[-1].size for tower in board.towers[seat] if tower})
        return Focus(discarding=True, heaps={size: board.scrapyard[size - 1] for size in sizes})
    if path[0] == KEEP:
        return Focus(read_cards(path[1]) if path[1:] else (), discarding=True)
    at = int(path[0]) - 1
    below, top = board.towers[seat][at][:-1], board.towers[seat][at][-1]
    focus = _topped(seat, at, below, top.size, path[1] if path[1:] else top.colour)
    if not path[1:]:
        return focus._replace(discarding=True, heaps={top.size: board.scrapyard[top.size - 1]})
    return focus._replace(discarding=True, cards=read_cards(path[2]) if path[2:] else ())


def _paying(board: Board, seat: int, rest: list[str]) -> dict[tuple[int, int], Plot]:
    return _hit(board, seat, int(rest[-1]) - 1, 1) if rest and rest[-1].isdigit() else {}


def _attacking(board: Board, seat: int, code: str, rest: list[str]) -> Focus:
    cards, plots = read_cards(code), _paying(board, seat, rest)
    if not rest:
        targets = can_hit(board, seat, cards[0])
        return Focus(cards, {(owner, at): Plot(board.towers[owner][at], ring=GOLD) for owner, at in targets})
    plots |= _hit(board, *read_target(rest[0]), DAMAGE[cards[0]])
    return Focus((*cards, EXCUSE) if "excuse" in rest else cards, plots)
