"""Every round or hand side by side. tests/records/at-once.jsonl has the worked games."""

from itertools import groupby, pairwise

import pytest

from rules import BadRecord, Record
from tests.cases import random_game


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("quincunx", 3, {"blank_slate": True}),
        ("centrifuge", 2, {"hands": 4}),
        ("centrifuge", 4, {"hands": 3, "teams": True}),
    ],
)
def test_each_board_is_that_round_of_the_usual_game(name, players, options):
    side_by_side = random_game((name, players, {**options, "at_once": True}), 5)[-1]
    in_turn = sorted(side_by_side.history, key=lambda played: played.board)
    assert len(list(groupby(played.board for played in side_by_side.history))) > 20
    moves = tuple(f"{played.seat} {side_by_side.split(played.move)[1]}" for played in in_turn)
    no_target = {"target": 50} if name == "centrifuge" else {}
    assert Record(name, players, "5", moves, {**options, **no_target}).replay().scores == side_by_side.scores


def test_a_move_on_one_board_changes_no_decision_on_another():
    positions = random_game(("centrifuge", 3, {"at_once": True}), 1)
    for before, after in pairwise(positions):
        assert [at for at, board in enumerate(after.boards) if board != before.boards[at]] == [after.latest]


def test_a_tie_is_shared_also_in_centrifuge():
    games = (random_game(("centrifuge", 3, {"at_once": True, "hands": 1}), seed)[-1] for seed in range(30))
    tied = next(each for each in games if each.scores.count(max(each.scores)) == 2)
    assert len(tied.outcome.winners) == 2 and len(tied.history) == 30


@pytest.mark.parametrize(
    ("name", "players", "options", "moves", "cause"),
    [
        ("quincunx", 1, {}, [], "two or more players"),
        ("quincunx", 2, {"muggins": True}, [], "at_once and muggins"),
        ("centrifuge", 3, {"target": 10}, [], "there is no target"),
        ("centrifuge", 3, {"hands": 7}, [], "1 to 6"),
        ("thricewise", 2, {}, [], "no option 'at_once'"),
        ("quincunx", 2, {}, ["0 place 1M b2"], "starts with its board"),
        ("quincunx", 2, {}, ["0 on 3 place 1M b2"], "boards run from 1 to 2"),
        ("quincunx", 2, {}, ["0 on 0 place 1M b2"], "no board 0"),
        ("quincunx", 2, {}, ["0 on 2 place 1M b2"], "not seat 0's turn"),
    ],
)
def test_what_is_forbidden_names_its_cause(name, players, options, moves, cause):
    with pytest.raises(BadRecord, match=cause):
        Record(name, players, "1", tuple(moves), {**options, "at_once": True}).replay()


def test_a_move_may_be_spelled_in_any_case_and_spacing():
    position = Record("centrifuge", 2, "1", options={"at_once": True}).replay()
    move = position.legal_moves(1)[0]
    assert position.play(1, "  " + move.swapcase().replace(" ", " \t")).history[-1].move == move
