"""What every registered game must do."""

import json
import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules import Record
from rules.computer import Level
from rules.registry import GAMES
from tests.cases import CASES, case_id, random_game, record_of, spread, worked_games
from tests.oracles import oracle

every_case = pytest.mark.parametrize("case", CASES, ids=case_id)


@pytest.mark.parametrize("name", GAMES)
def test_the_worked_games_replay_as_expected(name):
    for data in worked_games(name):
        position, expect = Record.from_json(data).replay(), data["expect"]
        assert list(position.scores) == expect["scores"]
        assert list(position.waiting) == expect["waiting"]
        assert (position.outcome is not None) == expect["over"]
        assert list(position.outcome.winners if position.outcome else ()) == expect["winners"]
        legal = {str(seat): sorted(position.legal_moves(seat)) for seat in position.waiting}
        assert legal == {seat: sorted(moves) for seat, moves in expect["legal"].items()}


@every_case
def test_cards_are_conserved_and_a_waiting_seat_can_move(case):
    for seed in range(3):
        positions = random_game(case, seed)
        deck = Counter(oracle(case[0]).deck(positions[0].setup))
        for position in positions:
            assert Counter(oracle(case[0]).cards(position.state)) == deck
            assert list(position.waiting) == sorted(set(position.waiting))
            assert not position.game.legal_moves(position.view(None))
            for seat in position.waiting:
                moves = position.legal_moves(seat)
                assert len(set(moves)) == len(moves) > 0
                assert position.game.notation.fullmatch(moves[-1].lower())
        assert positions[-1].outcome is not None
        assert not any(positions[-1].legal_moves(seat) for seat in range(case[1]))


@every_case
def test_a_record_replays_through_the_same_states(case):
    positions = random_game(case, 7)
    text = json.dumps(record_of(case, 7, positions[-1]).to_json())
    replayed = list(Record.from_json(json.loads(text)).positions())
    # Compared only now, so a move that changed an earlier state would show.
    for mine, again in zip(positions, replayed, strict=True):
        assert (mine.history, mine.scores) == (again.history, again.scores)
        assert oracle(case[0]).cards(mine.state) == oracle(case[0]).cards(again.state)
    for at in range(0, len(positions), 17):
        fresh = record_of(case, 7, positions[at]).replay()
        assert all(fresh.view(seat) == positions[at].view(seat) for seat in range(case[1]))


@every_case
def test_hidden_cards_change_no_view_and_no_skipped_question(case):
    rng, changed = Random(1), 0
    for position in random_game(case, 2):
        game = position.game
        for viewer in (None, *range(case[1])):
            other = oracle(case[0]).disguise(position.state, viewer, rng)
            changed += other != position.state
            assert game.view(other, viewer) == position.view(viewer)
            assert game.waiting(other) == position.waiting
            assert game.scores(other) == position.scores
            for seat in position.waiting:
                assert game.is_forced(other, seat) == game.is_forced(position.state, seat)
        for seat in position.waiting:
            assert len(position.legal_moves(seat)) == 1 or not game.is_forced(position.state, seat)
    assert changed >= len(position.history)


@every_case
def test_a_world_that_the_computer_imagines_gives_back_its_view(case):
    rng, checked, differed = Random(3), 0, 0
    for position in spread(random_game(case, 4)[:-1], 24):
        game, deck = position.game, Counter(oracle(case[0]).deck(position.setup))
        seat = rng.choice(position.waiting)
        for world in oracle(case[0]).imagined(position.view(seat), rng):
            assert game.view(world, seat) == position.view(seat)
            assert game.waiting(world) == position.waiting
            assert Counter(oracle(case[0]).cards(world)) == deck
            checked += 1
            differed += oracle(case[0]).cards(world) != oracle(case[0]).cards(position.state)
    assert differed >= checked / 2


@every_case
def test_hidden_cards_change_no_suggestion(case):
    rng, positions = Random(5), random_game(case, 6)
    for position in (positions[1], positions[max(len(positions) - 5, 0)]):
        seat = position.waiting[0]
        twin = replace(position, state=oracle(case[0]).disguise(position.state, seat, rng))
        for level in Level:
            move = position.suggest(seat, level, 11)
            assert move in position.legal_moves(seat)
            assert twin.suggest(seat, level, 11) == move


@every_case
def test_hard_can_weigh_any_move_from_a_view_sent_to_another_process(case):
    position = spread(random_game(case, 8), 3)[1]
    seat = position.waiting[0]
    view = pickle.loads(pickle.dumps(position.view(seat)))
    assert view == position.view(seat)
    move = Random(0).choice(position.legal_moves(seat))
    worth = position.rules.computer.weigh(view, Random(0), also=move)
    assert move in worth
    assert set(worth) <= set(position.legal_moves(seat))


@every_case
def test_a_plan_holds_when_made_and_only_ever_makes_legal_moves(case):
    rng, plans = Random(9), []
    for position in random_game(case, 10):
        planner = position.rules.planner
        plans = [(seat, plan) for seat, plan in plans if planner.holds(position.view(seat), plan)]
        for seat, plan in plans:
            if seat in position.waiting:
                assert planner.follow(position.view(seat), plan) in (None, *position.legal_moves(seat))
        for seat in range(case[1]):
            if offers := planner.offers(view := position.view(seat)):
                plan = planner.make(view, rng.choice(offers))
                assert plan.words.startswith("plan ")
                assert planner.holds(view, plan)
                plans = [*plans[-12:], (seat, plan)]
