from random import Random

import pytest

from rules.cards import card
from rules.cells import CELLS
from rules.quincunx.computer.chart import Chart, mask_of
from rules.quincunx.game import unseen
from rules.quincunx.scoring import Style, cost, score
from tests.cases import random_game

PLAIN, PAWNS = Style(False, False, True), Style(True, False, True)
FLUSH, SOLITAIRE = Style(False, True, True), Style(False, True, False)


def played(code, spread, style=PLAIN):
    """The parts, points and draws of a card at c3."""
    grid = {CELLS[name]: card(each) for name, each in (pair.split("=") for pair in spread.split())}
    return score(grid, card(code), CELLS["c3"], style)


def bonuses(code, spread, style=PLAIN):
    parts, points, _ = played(code, spread, style)
    assert points == sum(part.points for part in parts)
    return sorted((p.kind, p.points) for p in parts if p.kind not in ("sum", "ace sum", "draw"))


@pytest.mark.parametrize(
    ("code", "neighbour", "points", "draws"),
    [
        ("4MS", "5ML", -9, 0),
        ("1M", "8MS", 9, 0),
        ("8MS", "1M", 9, 0),
        ("1K", "8MS", -9, 0),
        ("1M", "9MS", 0, 0),
        ("5ML", "6MV", 0, 1),
        ("4MS", "8VL", 2, 0),
        ("9MS", "NK", 9, 0),
        ("NM", "NK", 5, 1),
        ("1M", "1K", 3, 0),
        ("1M", "NK", 0, 1),
        ("0", "9MS", 0, 0),
        ("NK", "0", 0, 0),
        ("PMSL", "8MS", 9, 0),
        ("PMSL", "8YK", -9, 0),
        ("PMSL", "1M", 2, 0),
        ("PMSL", "PMYK", 7, 0),
        ("PMSL", "NM", 0, 1),
    ],
)
def test_two_neighbours(code, neighbour, points, draws):
    assert played(code, f"c2={neighbour} a1=9MS", PAWNS)[1:] == (points, draws)


def test_every_side_counts_and_no_corner_does():
    assert played("6MV", "c2=5ML b3=5SV d3=8MS c4=2MK b2=9MS d4=6SY")[1:] == (4 - 8, 2)


STRAIGHT, TRIPLE, PAIR = ("straight", 20), ("three of a kind", 30), ("pair", 5)


@pytest.mark.parametrize(
    ("code", "spread", "style", "expected"),
    [
        ("5ML", "b3=4MS d3=6MV", PLAIN, [STRAIGHT]),
        ("5ML", "b2=6MV a1=7ML", PLAIN, [STRAIGHT]),
        ("5ML", "b3=3MV d3=4MS", PLAIN, []),
        ("5ML", "a3=3MV b3=4MS d3=6MV e3=7ML", PLAIN, [STRAIGHT]),
        ("5ML", "a3=3MV b3=4MS d3=4VL e3=3SK", PLAIN, [STRAIGHT]),
        ("5ML", "a3=3MV b3=4MS c2=4VL c1=3SK", PLAIN, [STRAIGHT, STRAIGHT]),
        ("1M", "b3=NK d3=2SY", PLAIN, []),
        ("1M", "b3=0 d3=2SY", PLAIN, []),
        ("NK", "a3=8MS b3=9MS", PLAIN, [STRAIGHT]),
        ("NK", "a3=8MS b3=9MS", PAWNS, []),
        ("PMSL", "b3=9MS d3=NK", PAWNS, [STRAIGHT]),
        ("PMSL", "b3=2MK a3=3MV", PAWNS, []),
        ("PMSL", "b3=1K d3=1V", PAWNS, []),
        ("PMSL", "b3=PMYK d3=PVLY", PAWNS, [TRIPLE]),
        ("5ML", "b3=5SV d3=5YK", PLAIN, [TRIPLE]),
        ("5ML", "b3=5SV c2=5YK", PLAIN, [PAIR, PAIR]),
        ("5ML", "b2=5SV d4=5YK", PLAIN, [TRIPLE]),
        ("1M", "b3=1S a3=1V c2=1K", PLAIN, [PAIR, TRIPLE]),
        ("1M", "a3=1S b3=1V d3=1K", PLAIN, [TRIPLE]),
        ("5ML", "a3=5SV b3=5YK d3=6MV e3=7ML", PLAIN, [STRAIGHT, TRIPLE]),
        ("5ML", "b2=5SV d4=5YK b4=4VL d2=6SY", SOLITAIRE, []),
        ("1M", "c2=NM a1=9MS e5=2MK a5=8VL e1=PMSL", PAWNS, [("power play", 11)]),
        ("NM", "c2=1M a1=9MS", PLAIN, [("power play", 9)]),
        ("NM", "b2=1M a1=9MS", PLAIN, []),
        ("9MS", "a3=4MS b3=6MV d3=PMSL e3=2MK", FLUSH, [("flush", 10)]),
        ("9MS", "a3=4MS b3=2MK d3=6MV", PLAIN, []),
        ("9MS", "a3=4MS b3=0 d3=6MV e3=2MK", FLUSH, []),
        ("9MS", "a1=4MS b2=2MK d4=6MV", SOLITAIRE, [("flush", 10)]),
        ("9MS", "b2=4MS c2=8MS b3=PMSL", FLUSH, [("flush box", 10)]),
        ("9MS", "b2=4MS c2=2MK b3=6MV d2=1M d3=3MV", FLUSH, [("flush box", 10)] * 2),
    ],
)
def test_bonuses(code, spread, style, expected):
    assert bonuses(code, spread, style) == expected


def test_what_cards_cost_in_hand():
    assert [cost([card(code)]) for code in ("1M", "2MK", "9MS", "NM", "PMSL", "0")] == [15, 2, 9, 10, 10, 0]


@pytest.mark.parametrize(
    ("players", "names"), [(2, ""), (1, "flush"), (3, "pawns excuse flush"), (4, "blank_slate flush")]
)
def test_the_searchs_chart_agrees_with_the_rules(players, names):
    options = {"rounds": 1, **dict.fromkeys(names.split(), True)}
    for seed in range(3):
        positions = random_game(("quincunx", players, options), seed)
        first = positions[0].state.board
        chart = Chart(first.deal)
        for cell, lying in first.grid.items():
            chart.place(lying, cell)
        for position in positions[1:-1]:
            board = position.state.board
            chart = chart.copy()
            chart.place(board.plays[-1].card, board.plays[-1].cell)
            assert tuple(chart.open_cells) == board.open_cells
            cards = unseen(position.view(None))
            true = {
                (each, cell): score(board.grid, each, cell, board.deal.style)[1:]
                for each in cards
                for cell in board.open_cells
            }
            assert {play: chart.worth(*play) for play in true} == true
            hand = Random(seed).sample(cards, 3)
            tops = [max(true[each, cell][0] for cell in board.open_cells) for each in hand]
            assert chart.tops(hand) == tops
            assert true[chart.best(mask_of(hand))][0] == max(tops)
