"""Thricewise's computer, on stacked positions."""

from random import Random

import pytest

from rules.cards import BASIC_DECK, CARDS
from rules.computer import odds_from
from rules.registry import ruleset
from rules.thricewise.computer.clues import clues, wariness
from rules.thricewise.computer.forecast import likely_picks
from rules.thricewise.computer.outlook import Outlook
from rules.thricewise.computer.weights import WEIGHTS
from rules.thricewise.scoring import points
from tests.cases import random_game, spread, stacked

COMPUTER = ruleset("thricewise").computer
DEAL = "8MS 9MS 1K 2SY" + " NS 3LY 6LK" + " 1V 3MV 6MV"


def duel(*moves, deal=DEAL):
    return stacked("thricewise", 2, moves, deal=deal)


def choices(position, seat, level, seeds=5):
    return {position.suggest(seat, level, seed) for seed in range(seeds)}


def test_greedy_is_the_points_on_offer_now():
    assert COMPUTER.greedy(duel().view(0)) == {"pick NS": 16, "pick 3LY": 2, "pick 6LK": 0}
    worth = COMPUTER.greedy(duel("0 pick NS", "1 pick 1V", "1 place 1V d7").view(0))
    assert {move: worth for move, worth in worth.items() if worth} == {
        "place NS g5": 16,
        "place NS d5": 8,
        "place NS d4": 2,
        "place NS g7": 2,
        "place NS f4": 2,
        "place NS f7": 2,
    }


def test_easy_mostly_takes_the_best_cell_and_normal_always():
    position = duel("0 pick NS", "1 pick 1V", "1 place 1V d7")
    assert choices(position, 0, "normal") == choices(position, 0, "hard") == {"place NS g5"}
    assert 60 < [position.suggest(0, "easy", seed) for seed in range(100)].count("place NS g5") < 95


def test_hard_takes_the_cell_that_a_rival_needs():
    position = duel("0 pick NS", "1 pick 1V")
    assert choices(position, 1, "hard") == {"place 1V g5"}
    assert len(choices(position, 1, "normal")) > 1


def test_hard_orders_its_deferred_cards_to_build_a_trio():
    deal = "1M 3LY 9VY 6LK" + " 7SK 8YK 1S" + " 7ML NM 2MK"
    position = duel("0 pick 7SK", "1 pick 7ML", "0 pick 8YK", "1 pick NM", deal=deal)
    for _ in range(2):
        position = position.play(0, position.suggest(0, "hard", 1))
    assert position.scores[0] >= 12  # 6-7-8 of Knots, from a grid with no such pair


def test_hard_picks_a_big_score():
    assert choices(duel(), 0, "hard") == {"pick NS"}


def test_hard_outscores_normal_on_one_deal_from_both_seats():
    lead = 0
    for hard in (0, 1):
        position = duel()
        while position.waiting:
            seat = position.waiting[0]
            position = position.play(seat, position.suggest(seat, "hard" if seat == hard else "normal", 0))
        lead += position.scores[hard] - position.scores[1 - hard]
    assert lead > 10


def test_a_review_of_the_last_card_is_in_exact_points():
    view = duel("0 pick NS", "1 pick 1V", "1 place 1V d7").view(0)
    view = view._replace(board=view.board._replace(turn=view.board.turns))
    assert COMPUTER.weigh(view, Random(0)) == COMPUTER.greedy(view)


def played_out(position, seat):
    """A seat's final lead with best play, by the rules alone, once no pick is left to choose."""
    if not position.waiting:
        return position.scores[seat] - position.scores[1 - seat]
    mover = position.waiting[0]
    leads = [played_out(position.play(mover, move), seat) for move in position.legal_moves(mover)]
    return max(leads) if mover == seat else min(leads)


def test_the_last_two_turns_are_worked_out_exactly():
    checked = 0
    for seed in range(6):
        for position in random_game(("thricewise", 2, {}), seed):
            board = position.state.board
            if board.order and board.turn == board.turns - 1 and len(board.grid) >= 32:
                seat, now = board.order[0], board.scores[board.order[0]] - board.scores[1 - board.order[0]]
                for move, lead in COMPUTER.weigh(position.view(seat), Random(0)).items():
                    assert now + lead == played_out(position.play(seat, move), seat)
                    checked += 1
    assert checked > 20


def test_a_poor_move_is_weighed_on_the_same_scale():
    view = duel("0 pick NS", "1 pick 1V").view(1)
    plain = COMPUTER.weigh(view, Random(0))
    worth = COMPUTER.weigh(view, Random(0), among=["place 1V g5", "place 1V d7"])
    assert worth["place 1V g5"] == pytest.approx(plain["place 1V g5"], abs=1)
    assert 5 < worth["place 1V g5"] - worth["place 1V d7"] < 16


def holdings(view):
    return {seat: odds_from(WEIGHTS["clues"], each) for seat, each in clues(view).items()}


def test_a_rival_who_passed_up_points_probably_lacks_the_card():
    [odds] = holdings(duel("0 pick 3LY", "1 pick 1V").view(1)).values()
    assert odds[CARDS["NS"]] < 0.7 * odds[CARDS["5YK"]]
    [odds] = holdings(duel("0 pick NS", "1 pick 1V").view(1)).values()
    assert odds[CARDS["4MS"]] == pytest.approx(odds[CARDS["5YK"]], abs=0.1)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("g5", "d5", [0.46, 0.92]),  # spoils the 16, at no cost
        ("d7", "g5", [0.46, 0.10]),  # leaves it open
        ("d7", "d5", [0.95, 0.10]),  # and then takes 8 instead
    ],
)
def test_a_rival_is_thought_wary_after_a_block_or_a_sacrifice(first, second, expected):
    turn = ("0 pick NS", "1 pick 1V", f"1 place 1V {first}", f"0 place NS {second}")
    assert wariness(duel(*turn[:2]).view(0).board) == [0.5, 0.5]
    assert wariness(duel(*turn, "0 pick 3LY", "1 pick 6MV").view(0).board) == pytest.approx(
        expected, abs=0.02
    )


def test_the_chances_of_a_pick_are_those_of_the_best_of_a_hand():
    best = dict(zip(BASIC_DECK, [5, 9, 7, 0, 1], strict=False))
    picks = likely_picks(best, dict.fromkeys(best, 1), 3)
    assert [best[card] for card, _ in picks] == [9, 7, 5]
    assert [chance for _, chance in picks] == pytest.approx([0.6, 0.3, 0.1])


@pytest.mark.parametrize("overlaps", [False, True])
def test_the_outlook_agrees_with_the_rules(overlaps):
    for seed in range(3):
        boards = [p.state.board for p in random_game(("thricewise", 2, {}), seed)]
        outlook = Outlook.of(boards[0].grid, overlaps)
        for board in boards:
            for cell in board.grid.keys() - outlook.grid.keys():
                outlook = outlook.after(board.grid[cell], cell)
                assert outlook == Outlook.of(board.grid, overlaps)
                for card in set(BASIC_DECK) - set(board.grid.values()):
                    expected = [points(board.grid, card, each, overlaps) for each in board.open_cells]
                    assert list(outlook.points(card)) == expected


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_hard_moves_from_the_first_turn_to_the_last(players):
    for position in spread(random_game(("thricewise", players, {"overlaps": True}), 3)[:-1], 5):
        seat = position.waiting[0]
        assert position.suggest(seat, "hard", 0) in position.legal_moves(seat)
