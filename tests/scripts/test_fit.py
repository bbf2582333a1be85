"""The fitters, on a few games."""

import importlib

import pytest

from scripts.fit.__main__ import source
from scripts.fit.regression import Moment, holding, temporal
from scripts.fit.training import train


def test_temporal_differences_find_the_lead_to_come():
    # Each step gains 2, and "steps left" counts them.
    moments = [Moment(2 * made, {"steps left": 5 - made, "idle": 0}, strayed=False) for made in range(5)]
    assert temporal(moments, 10, reach=0.5).solve(1e-6) == {"steps left": 2, "idle": 0}
    moments[2:] = [
        moments[2]._replace(strayed=True),
        *(each._replace(lead=each.lead - 99) for each in moments[3:]),
    ]
    assert temporal(moments, 10 - 99, reach=0.5).solve(1e-6)["steps left"] == 2


def test_a_clue_that_marks_the_hand_gets_its_odds():
    clues = {card: {"marked": card == "a"} for card in "abcd"}
    assert holding(clues, ["a"]).solve(1e-6) == {"marked": 4}


@pytest.mark.parametrize("game", ["thricewise", "quincunx", "centrifuge", "ziggurat"])
def test_a_fit_repeats_and_has_the_names_of_the_committed_weights(game):
    course = importlib.import_module(f"scripts.fit.{game}").COURSE._replace(rounds=1, games=1, effort=0.01)
    [weights], [again] = train(course, workers=1), train(course, workers=2)
    committed = importlib.import_module(f"rules.{game}.computer.weights").WEIGHTS
    assert weights == again and any(any(table.values()) for table in weights.values())
    assert all(list(table) == list(committed[name]) for name, table in weights.items())
    written = {}
    exec(source(game, weights), written)
    assert written["WEIGHTS"] == weights
