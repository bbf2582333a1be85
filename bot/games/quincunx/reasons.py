"""Why one Quincunx move, Y, is better than another, X."""

from collections.abc import Iterator

from bot.games import openings
from bot.games.card_words import short
from bot.games.presenter import Reason, Scene
from bot.games.quincunx.narrator import play_words
from render.text import counted, format_number, signed
from rules.cards import Cards, without
from rules.cells import SIDES, open_after
from rules.game import Move
from rules.quincunx.board import SIDE, Board, Placed, View
from rules.quincunx.game import ANNOUNCE, CALL, PLACE, placed_by, unseen
from rules.quincunx.scoring import COSTS, TRIPLE, score

_DRAW = 8  # roughly what a card is worth to a solitaire that needs it, or costs on the last cell


def reasons(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    board = scene.view.board
    if better.startswith((ANNOUNCE, CALL)):
        announced = board.claim and board.claim.announced
        who = "they" if announced is not None else "you"
        said = announced if announced is not None else int(worse.split()[-1])
        worth, play = board.revealed().points, play_words(board.plays[-1])
        words = f"{play} was worth {format_number(worth)}, and {who} announced {format_number(said)}."
        yield Reason(abs(worth - said), words)
    elif worse.startswith(PLACE) and better.startswith(PLACE):
        yield from _placings(scene.view, worse, better)


def _after(board: Board, move: Move, cards: Cards) -> openings.Scores:
    card, cell = placed_by(move)
    grid = {**board.grid, cell: card}
    before = board.open_cells
    cells = open_after(grid, before, cell, SIDES, SIDE) if board.deal.floats else without(before, cell)
    rest = [each for each in cards if each is not card]
    return openings.scores(rest, cells, lambda each, at: score(grid, each, at, board.deal.style)[1])


def _chief_part(low: Placed, high: Placed) -> str:
    """Y's largest gain, or X's largest loss if that is larger."""
    gains = [(part.points, "Y", high, part) for part in high.parts]
    losses = [(-part.points, "X", low, part) for part in low.parts]
    _, letter, placed, part = max(gains + losses, key=lambda each: each[0])
    if not part.neighbour:
        kind = part.kind if part.kind == TRIPLE else f"a {part.kind}"
        return openings.line_made(kind, part.cells(placed.cell))
    points = sum(each.points for each in placed.parts if each.neighbour is part.neighbour)
    return f"{letter} gets {signed(points)} for lying beside {short(part.neighbour)}."


def _placings(view: View, worse: Move, better: Move) -> Iterator[Reason]:
    board, seat, alone = view.board, view.board.turn, view.board.setup.players == 1
    low, high = (board.placing(seat, *placed_by(move)) for move in (worse, better))
    hand, later = view.hand, board.plays_left(seat) - 1

    def both(cards: Cards) -> tuple[openings.Scores, openings.Scores]:
        return _after(board, worse, cards), _after(board, better, cards)

    # With muggins, what a play scores depends on what is announced for it.
    verb = "is worth" if board.setup.options["muggins"] else "scores"
    if high.points > low.points:
        yield openings.more_points(low.points, high.points, _chief_part(low, high), verb=verb)
    if not alone:
        yield openings.left_open(*both(unseen(view)), held=board.hand_sizes[(seat + 1) % board.setup.players])
    if later:
        now = openings.scores(hand, board.open_cells, lambda card, at: board.placing(seat, card, at).points)
        yield from openings.set_up(now, *both(hand), sureness=1 if alone else 0.5)
    kept = f"X kept {short(high.card)}, which costs {COSTS[high.card]}"
    saved, extra_draws = COSTS[high.card] - COSTS[low.card], _DRAW * (high.drew - low.drew)
    if not later:
        yield Reason(saved, f"{kept}, and you had no play left.")
        yield Reason(-extra_draws, f"X drew {counted(low.drew, 'card')} that you could never play.")
    elif later < min(len(hand) - 1, 4):
        yield Reason(saved / 2, f"{kept} if it is left in your hand.")
    if alone and board.draws_needed:
        words = f"Y draws {counted(high.drew, 'card')}, and you were {board.draws_needed} short of finishing."
        yield Reason(extra_draws, words)
