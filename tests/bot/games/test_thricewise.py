"""Thricewise's panel where it is fullest."""

from random import Random

import pytest

from bot.play.screens.table import table_screen
from rules.cards import BASIC_DECK
from rules.cells import CELL_NAMES
from rules.thricewise.growth import opened
from tests.bot.longest import assert_within_limits, table_at, walk
from tests.bot.seeded import NOW
from tests.bot.seeded import panel as panel_of
from tests.cases import stacked


@pytest.mark.parametrize("hints", [True, False])
async def test_the_best_of_many_cells_have_buttons_and_the_rest_a_select(server, monkeypatch, hints):
    monkeypatch.setattr("secrets.token_hex", lambda _: "1")
    await server.start(hints=hints)
    for _ in range(40):
        panel = await server.panel(person := server.awaited()[0])
        if "Which card will you place" in panel.text:
            panel = await server.use(person, panel, panel.controls("step")[0])
        table = await server.stored(1)
        board, seat = table.position.view(None).board, table.people[person.id]
        if "Where will you place" in panel.text and len(board.open_cells) > 25:
            points = [board.placing(seat, board.face_up[seat][0], cell).points for cell in board.open_cells]
            if any(points):
                break
        if "Where will you place" in panel.text:
            await spread_out(server, person, panel, board)
        else:
            await server.move(person, panel=panel)
    else:
        pytest.fail("the grid never had more than 25 open cells")
    names = [CELL_NAMES[cell] for cell in board.open_cells]
    assert sorted(label.split()[0] for label, *_ in panel.controls("step")) == sorted(names)
    assert len(panel.options) >= len(names) - 3
    if hints:
        assert panel.labels[0] == f"{names[points.index(max(points))]} +{max(points)}"
    else:
        assert "+" not in "".join(panel.labels)


async def spread_out(server, person, panel, board):
    """Place where it opens the most cells."""
    cell = max(
        board.open_cells, key=lambda each: len(opened({**board.grid, each: None}, board.open_cells, each))
    )
    await server.tap(person, panel, CELL_NAMES[cell])


def test_a_heap_of_deferred_cards_stays_within_the_limits():
    ranks = [[card.code for card in BASIC_DECK if card.value == value] for value in (1, 10, *range(2, 10))]
    aces, crowns, *threes = ranks
    turns = [aces[:3], aces[3:], crowns[:3], crowns[3:], *threes[:5], [each[0] for each in threes[5:]]]
    grid = [code for each in threes[5:] for code in each[1:]]
    hands = [turn[seat] for seat in range(3) for turn in turns[:3]]
    deal = " ".join([*grid, *hands, *(code for turn in turns[3:] for code in turn)])
    picks = [f"{seat} pick {code}" for turn in turns for seat, code in enumerate(turn)]
    table = table_at(stacked("thricewise", 3, picks, deal=deal))
    assert [len(cards) for cards in table.position.view(None).board.face_up] == [10, 10, 10]
    for screen in (
        table_screen(table, NOW),
        *(panel_of(table, seat, path) for seat in (0, 1) for path in walk(table, seat, Random(1))),
    ):
        assert_within_limits(screen)
        assert len(screen.pictures[0].draw()) <= 120_000
