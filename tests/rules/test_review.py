"""What a review will and won't call a mistake, and the strong level."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from rules import Record
from rules.cards import card
from rules.computer import Computer, weighted
from rules.registry import GAMES, ruleset
from rules.review import Choice, choices, conclude, first_look, retry, second_look, suspects
from tests.cases import random_game, record_of, spread

DEAL = {"deal": tuple(map(card, ["8MS", "9MS", "1K", "2SY", "NS", "3LY", "6LK", "1V", "3MV", "6MV"]))}
OPENING = Record("thricewise", 2, "test", ("0 pick NS", "1 pick 1V", "1 place 1V d7"), shuffles=DEAL)


class Noisy(Computer):
    """Of two moves, "a" is truly better by `edge`. Each deal's luck is shared, and each move has its own."""

    def __init__(self, edge, noise):
        self.edge, self.noise = edge, noise

    def greedy(self, view):
        return {"a": 0, "b": 0}

    def weigh(self, view, rng, among=(), effort=1):
        deal = rng.gauss(0, 100)
        return {"a": deal + self.edge + rng.gauss(0, self.noise), "b": deal + rng.gauss(0, self.noise)}


def review(made):
    first = [first_look(each) for each in made]
    return conclude(first, [second_look(each) for each in suspects(first)])


def test_noise_is_no_mistake_however_large():
    made = [Choice(number, Noisy(edge=0, noise=9), None, "b") for number in range(300)]
    assert sum(first_look(each).is_mistake for each in made) > 40
    assert sum(second_look(each).is_mistake for each in made) <= 6


def test_a_real_loss_is_found_under_the_luck_of_the_deal():
    found = review([Choice(number, Noisy(edge=number, noise=0.5), None, "b") for number in range(8)])
    assert [each.choice.number for each in found.mistakes] == [7, 6, 5]
    assert found.mistakes[0].cost.points == pytest.approx(7, abs=0.7)
    assert found.as_good[0].choice.number == 0 and len(found.as_good) <= 2


def placing(move):
    return choices(replace(OPENING, moves=(*OPENING.moves, f"0 {move}")), 0)


def test_sixteen_points_passed_up_are_the_one_mistake():
    [mistake] = review(placing("place NS d4")).mistakes
    assert (mistake.choice.number, mistake.better) == (3, "place NS g5") and 8 < mistake.cost.points < 20


def test_sixteen_points_taken_are_the_best_move():
    found = review(placing("place NS g5"))
    assert not found.mistakes and len(found.as_good) == 2 and found.best_move.played == "place NS g5"


def test_trying_the_computers_move_gains_what_the_mistake_cost():
    choice = placing("place NS d4")[-1]
    tried = retry(choice, "place NS g5")
    assert tried.gain == second_look(choice).cost and tried.verdict.is_as_good


def test_a_changed_pick_and_a_move_with_no_alternative_are_not_judged():
    record = replace(OPENING, moves=("0 pick 3LY", "0 pick NS", "1 pick 1V"))
    assert [(each.number, each.played) for each in choices(record, 0)] == [(1, "pick NS")]
    case = ("centrifuge", 3, {"hands": 1})
    positions = random_game(case, 1)
    real = [at for at, each in enumerate(positions) if len(each.legal_moves(0)) > 1]
    assert [each.number for each in choices(record_of(case, 1, positions[-1]), 0)] == real


@pytest.mark.parametrize("name", ["thricewise", "quincunx", "ziggurat"])
def test_strong_plays_the_same_whether_it_is_far_ahead_or_far_behind(name):
    computer, column = ruleset(name).computer, "points" if name == "ziggurat" else "scores"
    for position in spread(random_game((name, 2, {}), 1)[:12], 6):
        view = position.view(position.waiting[0])
        views = [view._replace(board=view.board._replace(**{column: each})) for each in ((9, 0), (0, 9))]
        assert len({computer.choose(each, "strong", Random(1)) for each in views}) == 1


@pytest.mark.parametrize("name", ["thricewise", "quincunx", "centrifuge", "ziggurat"])
def test_strong_looks_ahead_but_only_from_the_greediest_moves(name):
    computer, gave_up = ruleset(name).computer, []
    for position in spread(random_game((name, 2, {}), 1)[:-1], 30):
        view = position.view(position.waiting[0])
        worth = computer.greedy(view)
        chosen = worth[computer.choose(view, "strong", Random(1))]
        assert sum(each > chosen for each in worth.values()) < computer.strong_moves
        gave_up.append(max(worth.values()) - chosen)
    assert any(gave_up)


@pytest.mark.parametrize("weights", [{"a": 1}, {"a": 1, "b": 1, "c": 1}, {"a": 1, "c": 1}])
def test_weights_that_do_not_match_the_measurements_are_refused(weights):
    assert weighted({"b": 10, "a": 1}, {"a": 2, "b": 3}) == 32
    with pytest.raises(KeyError):
        weighted(weights, {"a": 2, "b": 3})


def test_a_centrifuge_standing_counts_the_hand_so_far_and_ends_at_the_score():
    game, positions = GAMES["centrifuge"], random_game(("centrifuge", 3, {"hands": 1}), 2)
    standings = [game.standing(each.state) for each in positions]
    assert standings[-1] == positions[-1].scores and len(set(standings)) > 3
    assert all(earlier <= later for each in zip(*standings, strict=True) for earlier, later in pairwise(each))


@pytest.mark.parametrize("name", ["thricewise", "quincunx", "centrifuge", "ziggurat"])
def test_every_move_that_is_asked_about_is_weighed_however_many_there_are(name):
    position = next(
        each for each in random_game((name, 3, {}), 1)[:-1] if len(each.legal_moves(each.waiting[0])) > 7
    )
    seat = position.waiting[0]
    among = Random(1).sample(position.legal_moves(seat), 8)
    worth = ruleset(name).computer.weigh(position.view(seat), Random(1), among, 0.1)
    assert set(worth) == set(among) and list(worth.values()).count(max(worth.values())) < 4
