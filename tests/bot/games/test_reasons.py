"""The reasons that a review gives: which is chosen, and that it comes from the player's view alone."""

from random import Random

import pytest

from bot.games.boards import scene_on
from bot.games.registry import presenter_for
from render.widgets import Look
from tests.bot.seeded import NAMES
from tests.cases import CASES, case_id, disguised, game_of, spread, stacked
from tests.rules.ziggurat_oracle import arranged

DEAL = "8MS 9MS 1K 2SY NS 3LY 6LK 1V 3MV 6MV"


def scene_for(position, seat, board=None):
    return scene_on(position, seat, Look(NAMES[: position.setup.players]), board)


def reason(position, worse, better, gap=1):
    said = presenter_for(position.game).reason(scene_for(position, position.waiting[0]), worse, better, gap)
    return said.replace("**", "")


def test_thricewise():
    picking = stacked("thricewise", 2, deal=DEAL)
    assert (
        reason(picking, "pick 3LY", "pick NS") == "Crown ☀️ had a play worth 16 at g5, and 3 🍂🐉 at most 2."
    )
    first = picking.play(0, "pick NS").play(1, "pick 1V")
    assert reason(first, "place 1V d7", "place 1V g5") == (
        "After X, 🔺 Alice’s Crown ☀️ could score 16 at g5; after Y, at most 8."
    )
    last = first.play(1, "place 1V d7")
    assert (
        reason(last, "place NS d5", "place NS g5")
        == "Y scores 16, and X 8. Y makes a straight from e5 to g5."
    )
    assert reason(last, "place NS d5", "place NS g5", gap=50) == ""  # too small a part of it


@pytest.mark.parametrize(
    ("towers", "hand", "worse", "better", "expected"),
    [
        (
            ["red6 blue6", "blue3 orange6"],
            "7VY 6SY",
            "attack 6SY 1.2",
            "attack 7VY 1.1",
            "Y would have taken 🟦 Bartholomew’s last blue tower, which attacks with 6 to 9.",
        ),
        (
            ["red6", "orange1 orange6 black6"],
            "1S",
            "attack 1S 1.2",
            "attack 1S 1.1",
            "Y, unless blocked, would have toppled 🟦 Bartholomew’s tower 1 for 3 points.",
        ),
        (["red6", "orange1"], "1S", "draw", "attack 1S 1.1", "Y would have put 🟦 Bartholomew out."),
        (["red6", "orange6"], "1S 0", "attack 1S 1.1 excuse", "attack 1S 1.1", "X spent the Excuse"),
    ],
)
def test_ziggurat(towers, hand, worse, better, expected):
    assert reason(arranged(towers, [hand, "2MK"]), worse, better).startswith(expected)


def test_in_making_change_a_tower_counts_as_it_was_before_the_hit():
    changing = arranged(["red6 blue6 green6", "blue6 orange6"], ["7VY", "2MK"]).play(0, "attack 7VY 1.1")
    assert "Y would have taken 🟦 Bartholomew’s last blue" in reason(changing, "change blue", "change green")


@pytest.mark.parametrize("case", CASES, ids=case_id)
def test_hidden_cards_change_no_reason_and_no_picture_of_two_moves(case):
    rng, game = Random(1), game_of(case)[:-1]
    presenter = presenter_for(game[0].game)
    for at, position in enumerate(spread(game, 5)):
        seat = position.waiting[0]
        board = position.awaiting(seat)[0]
        if len(moves := position.game.legal_moves(position.view(seat, board))) > 1:
            pair = rng.sample(moves, 2)
            real, twin = (
                scene_for(each, seat, board) for each in (position, disguised(case[0], position, seat, rng))
            )
            assert list(presenter.reasons(real, *pair)) == list(presenter.reasons(twin, *pair))
            if at == 2:
                marks = dict(zip("XY", pair, strict=True))
                assert presenter.pictures.draw_moves(real, marks) == presenter.pictures.draw_moves(
                    twin, marks
                )
