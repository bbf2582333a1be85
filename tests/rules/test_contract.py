"""What every registered game must do."""

import json
import pickle
from collections import Counter
from itertools import product
from random import Random

import pytest
from cachetools import cached

from rules import Record
from rules.computer import Level
from rules.planner import NoPlans
from rules.registry import GAMES, ruleset
from tests.cases import CASES, SEED, case_id, disguised, game_of, random_game, record_of, spread, worked_games
from tests.oracles import oracle

every_case = pytest.mark.parametrize("case", CASES, ids=case_id)


def cards_by_board(case, position):
    return [oracle(case[0]).cards(board.state) for board in position.boards]


def views(position, viewer):
    return [position.view(viewer, board) for board in range(len(position.boards))]


@pytest.mark.parametrize("name", [*GAMES, "at-once"])
def test_the_worked_games_replay_as_expected(name):
    assert worked_games(name)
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
    for positions in (game_of(case), random_game(case, 0)):
        deck = Counter(oracle(case[0]).deck(positions[0].setup))
        for position in positions:
            assert all(Counter(cards) == deck for cards in cards_by_board(case, position))
            assert list(position.waiting) == sorted(set(position.waiting))
            assert not position.game.legal_moves(position.view(None))
            for seat in position.waiting:
                moves = position.legal_moves(seat)
                assert len(set(moves)) == len(moves) > 0
                assert position.game.notation.fullmatch(position.split(moves[-1])[1].lower())
        assert positions[-1].outcome is not None
        assert not any(positions[-1].legal_moves(seat) for seat in range(case[1]))


@every_case
def test_a_record_replays_through_the_same_states(case):
    positions = game_of(case)
    text = json.dumps(record_of(case, SEED, positions[-1]).to_json())
    replayed = list(Record.from_json(json.loads(text)).positions())
    # Compared only now, so a move that changed an earlier state would show.
    for mine, again in zip(positions, replayed, strict=True):
        assert (mine.history, mine.scores) == (again.history, again.scores)
        assert cards_by_board(case, mine) == cards_by_board(case, again)
    for at in spread(range(len(positions)), 5):
        fresh = record_of(case, SEED, positions[at]).replay()
        assert all(views(fresh, seat) == views(positions[at], seat) for seat in range(case[1]))


@every_case
def test_hidden_cards_change_no_view_and_no_skipped_question(case):
    rng, changed = Random(1), 0
    for position in game_of(case):
        game, state = position.game, position.state  # no other board has changed
        waiting = game.waiting(state)
        for viewer in (None, *range(case[1])):
            other = oracle(case[0]).disguise(state, viewer, rng)
            changed += other != state
            assert game.view(other, viewer) == position.view(viewer)
            assert game.waiting(other) == waiting == position.boards[position.latest].waiting
            assert game.scores(other) == game.scores(state)
            for seat in waiting:
                assert game.is_forced(other, seat) == game.is_forced(state, seat)
        for seat in waiting:
            assert len(game.legal_moves(position.view(seat))) == 1 or not game.is_forced(state, seat)
    assert changed >= len(position.history)


@every_case
def test_a_world_that_the_computer_imagines_gives_back_its_view(case):
    rng, checked, differed = Random(3), 0, 0
    for position in spread(game_of(case)[:-1], 10):
        game, deck = position.game, Counter(oracle(case[0]).deck(position.setup))
        seat = rng.choice(position.waiting)
        number = rng.choice(position.awaiting(seat))
        view, board = position.view(seat, number), position.boards[number]
        for world in oracle(case[0]).imagined(view, rng):
            assert game.view(world, seat) == view
            assert game.waiting(world) == board.waiting
            assert Counter(oracle(case[0]).cards(world)) == deck
            checked += 1
            differed += oracle(case[0]).cards(world) != oracle(case[0]).cards(board.state)
    assert differed >= checked / 2 > 0


@every_case
def test_hidden_cards_change_no_suggestion(case):
    rng, positions = Random(5), game_of(case)
    quick = product(spread(positions[:-1], 10), [level for level in Level if not level.searches])
    # A search is slow, so a game's cases take these in turn.
    ends = positions[1], positions[max(len(positions) - 5, 0)]
    slow = list(product(ends, [level for level in Level if level.searches]))
    turn = CASES.index(case) % len(slow) if case in CASES else 0
    for position, level in (*quick, slow[turn]):
        seat = position.waiting[0]
        move = position.suggest(seat, level, 11)
        assert move in position.legal_moves(seat)
        assert disguised(case[0], position, seat, rng).suggest(seat, level, 11) == move


@every_case
def test_hard_can_weigh_any_move_from_a_view_sent_to_another_process(case):
    position = spread(game_of(case), 3)[1]
    seat = position.waiting[0]
    board = position.awaiting(seat)[0]
    view = pickle.loads(pickle.dumps(position.view(seat, board)))
    assert view == position.view(seat, board)
    move = Random(0).choice(position.game.legal_moves(view))
    worth = position.rules.computer.weigh(view, Random(0), among=[move])
    assert move in worth
    assert {position.on(board, each) for each in worth} <= set(position.legal_moves(seat))


@cached({}, key=repr)
def planned_game(case):
    """Each position of a random game, with each seat's plans on the board that has just changed."""
    rng, kept, found = Random(10), {}, []
    for position in game_of(case):
        planner = position.rules.planner
        for seat in range(case[1]):
            view = position.view(seat)
            plans = planner.revised(view, kept.get((seat, position.latest), ())).plans
            if offers := planner.offers(view, plans):
                kind = rng.choice(sorted({words.split()[1] for words in offers}))
                plan = planner.make(view, rng.choice([w for w in offers if w.split()[1] == kind]), plans)
                plans = planner.revised(
                    view, (*(each for each in plans if each.slot != plan.slot), plan)
                ).plans
                assert plan.words.startswith("plan ") and plan in plans, "a plan holds when it is made"
            kept[seat, position.latest] = plans
            found.append((position, seat, plans))
    return found


def has_plans(case):
    """Nobody waits in a solitaire, and with muggins a queued play would cost a call."""
    name, players, options = case
    return players > 1 and not options.get("muggins") and not isinstance(ruleset(name).planner, NoPlans)


@every_case
def test_a_plan_only_ever_makes_legal_moves(case):
    made = 0
    for position, seat, plans in planned_game(case):
        if position.latest in position.awaiting(seat):
            legal = position.game.legal_moves(view := position.view(seat))
            moves = {position.rules.planner.follow(view, plan, plans) for plan in plans} - {None}
            assert moves <= set(legal)
            made += len(moves)
    assert bool(made) == has_plans(case)


@every_case
def test_no_plan_gives_a_hand_away_by_its_speed_or_by_a_question(case):
    """Others know at most that there is a plan, so each is tried with the hands that they can't rule out."""
    rng, compared = Random(12), 0
    for position, seat, plans in planned_game(case):
        if position.latest not in position.awaiting(seat):
            continue
        planner, view = position.rules.planner, position.view(seat)
        other = position.game.view(oracle(case[0]).disguise(position.state, None, rng), seat)
        for plan in plans:
            move, move_otherwise = planner.follow(view, plan), planner.follow(other, plan)
            if plan.standing and plan.slot != "only":  # which shares its pause with any queued card
                assert (move is None) == (move_otherwise is None)
            assert move == move_otherwise or planner.pauses(plan)
            compared += move is not None and other != view
    assert bool(compared) == has_plans(case)
