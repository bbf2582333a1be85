"""Why one Thricewise move, Y, is better than another, X."""

from collections.abc import Iterator
from functools import partial

from bot.games import openings
from bot.games.card_words import short
from bot.games.presenter import Reason, Scene
from render.card_names import suit_word
from render.language import lazy, tr
from rules.cards import SUITS, Cards, without
from rules.cells import CELL_NAMES
from rules.game import Move
from rules.thricewise.game import PICKED, PLACED, Board, View, unseen
from rules.thricewise.growth import opened
from rules.thricewise.scoring import SET, STRAIGHT, points

_LINES = {SET: lazy("a set"), STRAIGHT: lazy("a straight")}


def reasons(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    return _picks(scene.view, worse, better) if worse in PICKED else _placings(scene, worse, better)


def _chart(board: Board, cards: Cards) -> openings.Scores:
    return openings.scores(cards, board.open_cells, partial(points, board.grid, overlaps=board.overlaps))


def _picks(view: View, worse: Move, better: Move) -> Iterator[Reason]:
    low, high = (openings.widest(_chart(view.board, (PICKED[move],))) for move in (worse, better))
    if high.points:
        said = lazy("{card} had a play worth {points} at {cell}, and {other} none that scored.")
        if low.points:
            said = lazy("{card} had a play worth {points} at {cell}, and {other} at most {most}.")
        card, other, cell = short(PICKED[better]), short(PICKED[worse]), CELL_NAMES[high.cell]
        yield Reason(
            high.points - low.points,
            said(card=card, other=other, cell=cell, points=high.points, most=low.points),
        )


def _placings(scene: Scene[View], worse: Move, better: Move) -> Iterator[Reason]:
    view, board = scene.view, scene.view.board
    seat, *later = board.order

    def after(move: Move, cards: Cards) -> openings.Scores:
        card, cell = PLACED[move]
        grid = {**board.grid, cell: card}
        rest = without(cards, card) if card in cards else cards
        return _chart(board._replace(grid=grid, open_cells=opened(grid, board.open_cells, cell)), rest)

    def both(cards: Cards) -> tuple[openings.Scores, openings.Scores]:
        return after(worse, cards), after(better, cards)

    low, high = (board.placing(seat, *PLACED[move]) for move in (worse, better))
    if high.trios:
        trio = max(high.trios, key=lambda each: each.points)
        kind = tr("a {suit} flush", suit=suit_word(trio.kind)) if trio.kind in SUITS else _LINES[trio.kind]()
        yield openings.more_points(low.points, high.points, openings.line_made(kind, trio.cells))
    yield from openings.set_up(_chart(board, board.face_up[seat]), *both(board.face_up[seat]), sureness=1)
    for rival in later:
        yield openings.left_to(scene.who(rival), *both(board.face_up[rival]))
    if board.turn < board.turns:
        yield from openings.set_up(_chart(board, view.hand), *both(view.hand), sureness=0.6)
        yield openings.left_open(*both(unseen(view)), held=(board.setup.players - 1) * (view.hand_size + 1))
        for rival, deferred in enumerate(board.face_up):
            if rival not in board.order:
                yield openings.left_to(scene.who(rival), *both(deferred))
