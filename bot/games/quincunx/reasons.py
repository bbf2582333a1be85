"""Why one Quincunx move, Y, is better than another, X."""

from collections.abc import Iterator

from bot.games import openings
from bot.games.card_words import short
from bot.games.presenter import Reason, Scene
from bot.games.quincunx.plays import play_words
from render.language import lazy, tr, trn
from render.text import format_number, signed
from rules.cards import Cards, without
from rules.cells import SIDES, open_after
from rules.game import Move
from rules.quincunx.board import SIDE, Board, Placed, View
from rules.quincunx.game import ANNOUNCE, CALL, PLACE, placed_by, unseen
from rules.quincunx.scoring import BOX, COSTS, FLUSH, STRAIGHT, TRIPLE, score

_DRAW = 8  # roughly what a card is worth to a solitaire that needs it, or costs on the last cell
_LINES = {
    TRIPLE: lazy("three of a kind"),
    STRAIGHT: lazy("a straight"),
    FLUSH: lazy("a flush"),
    BOX: lazy("a flush box"),
}


def reasons(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    board = scene.view.board
    if better.startswith((ANNOUNCE, CALL)):
        announced = board.claim and board.claim.announced
        said = announced if announced is not None else int(worse.split()[-1])
        worth, play = board.revealed().points, play_words(board.plays[-1])
        words = lazy("{play} was worth {worth}, and you announced {total}.")
        if announced is not None:
            words = lazy("{play} was worth {worth}, and they announced {total}.")
        yield Reason(
            abs(worth - said), words(play=play, worth=format_number(worth), total=format_number(said))
        )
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
        return openings.line_made(_LINES[part.kind](), part.cells(placed.cell))
    points = sum(each.points for each in placed.parts if each.neighbour is part.neighbour)
    return tr(
        "{letter} gets {points} for lying beside {card}.",
        letter=letter,
        points=signed(points),
        card=short(part.neighbour),
    )


def _placings(view: View, worse: Move, better: Move) -> Iterator[Reason]:
    board, seat, alone = view.board, view.board.turn, view.board.setup.players == 1
    low, high = (board.placing(seat, *placed_by(move)) for move in (worse, better))
    hand, later = view.hand, board.plays_left(seat) - 1

    def both(cards: Cards) -> tuple[openings.Scores, openings.Scores]:
        return _after(board, worse, cards), _after(board, better, cards)

    # With muggins, what a play scores depends on what is announced for it.
    is_scored = not board.setup.options["muggins"]
    if high.points > low.points:
        yield openings.more_points(low.points, high.points, _chief_part(low, high), is_scored=is_scored)
    if not alone:
        yield openings.left_open(*both(unseen(view)), held=board.hand_sizes[(seat + 1) % board.setup.players])
    if later:
        now = openings.scores(hand, board.open_cells, lambda card, at: board.placing(seat, card, at).points)
        yield from openings.set_up(now, *both(hand), sureness=1 if alone else 0.5)
    card, cost = short(high.card), COSTS[high.card]
    saved, extra_draws = COSTS[high.card] - COSTS[low.card], _DRAW * (high.drew - low.drew)
    if not later:
        yield Reason(
            saved, tr("X kept {card}, which costs {cost}, and you had no play left.", card=card, cost=cost)
        )
        yield Reason(
            -extra_draws,
            trn(
                "X drew {count} card that you could never play.",
                "X drew {count} cards that you could never play.",
                low.drew,
            ),
        )
    elif later < min(len(hand) - 1, 4):
        yield Reason(
            saved / 2,
            tr("X kept {card}, which costs {cost} if it is left in your hand.", card=card, cost=cost),
        )
    if alone and board.draws_needed:
        needed = board.draws_needed
        words = trn(
            "Y draws {count} card, and you were {needed} short of finishing.",
            "Y draws {count} cards, and you were {needed} short of finishing.",
            high.drew,
            needed=needed,
        )
        yield Reason(extra_draws, words)
